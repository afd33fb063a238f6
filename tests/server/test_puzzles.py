import asyncio
import os

import httpx
import pytest

from teeter.learn.puzzles import make, read_name
from teeter.server.search.worker import SearchWorker
from teeter.service.errors import Refused
from teeter.service.searches import SearchCache
from tests.server.client import ok, refusal


@pytest.fixture
def http(server):
    """Puzzles use no database, so one kind will do."""
    with httpx.Client(base_url=f"{server.url}/api/puzzles", timeout=120, trust_env=False) as client:
        yield client


@pytest.mark.parametrize("name", ["tower-easy-7", "stacko-2-7", "angles-2-7", "daily-2026-12-24"])
def test_the_solution_solves_the_puzzle(http, name):
    puzzle = ok(http.get(name))
    assert puzzle["position"]["moves"] == make(read_name(name)).game.moves
    line = ok(http.post(f"{name}/solution", json={}))["moves"]
    steps = [ok(http.post(f"{name}/moves", json={"moves": line[: made + 1]})) for made in range(len(line))]
    assert [step["status"] for step in steps] == ["playing"] * (puzzle["goal"] - 1) + ["solved"]
    assert steps[-1]["positions"][-1]["winners"] == [puzzle["position"]["to_move"]]


def test_bad_requests_are_refused_with_their_reason(http):
    def play(name, *moves, route="moves"):
        return refusal(http.post(f"{name}/{route}", json={"moves": moves}))

    assert refusal(http.get("daily-2026-13-01")) == play("tower-harder-1") == (404, "no-such-puzzle")
    assert play("tower-easy-7", "nonsense") == play("stacko-2-7", "é", route="solution") == (422, "bad-move")
    assert play("stacko-2-7", "90a-a") == (422, "no-block")
    assert play("stacko-2-7", *["1a-a"] * 13) == (422, "bad-request")


class Held:
    """Workers that search only once they are allowed to."""

    def __init__(self):
        self.let, self.calls = asyncio.Event(), 0

    async def search(self, function, *arguments):
        await self.let.wait()
        self.calls += 1
        return function(*arguments)


def test_searches_are_shared_remembered_and_bounded(monkeypatch):
    monkeypatch.setattr("teeter.service.searches.MOST_WAITING", 2)

    async def scene():
        workers = Held()
        cache = SearchCache(workers, "puzzles", size=2)
        asking = asyncio.gather(*(cache.get(abs, number) for number in (-1, -2, -1)))
        await asyncio.sleep(0)
        with pytest.raises(Refused, match="Too many puzzles"):
            await cache.get(abs, -3)
        workers.let.set()
        assert (await asking, await cache.get(abs, -1), workers.calls) == ([1, 2, 1], 1, 2)
        assert ([await cache.get(abs, number) for number in (-3, -1, -2)], workers.calls) == ([3, 1, 2], 4)
        with pytest.raises(Refused, match="cut off"):
            await SearchCache(SearchWorker(), "puzzles", size=2).get(os._exit, 1)

    asyncio.run(scene())
