import httpx
import pytest

from teeter.learn.puzzles import make, read_name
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
