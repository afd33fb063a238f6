"""Which queue a search joins, and when it is dropped."""

import asyncio
from dataclasses import dataclass

import pytest

import teeter
from teeter.server.routes.waiting import while_connected
from teeter.server.search.bot_turns import BotTurns
from teeter.service import coach, searches
from teeter.service.errors import Refused
from teeter.service.memory import MemoryStore
from teeter.service.searches import Job, SearchCache
from teeter.service.tables import Tables
from tests.server.client import PATIENCE, stacko

PUZZLE = Job("puzzle")


@dataclass
class Begun:
    job: Job
    result: asyncio.Future

    async def is_dropped(self):
        await asyncio.wait([self.result])
        return self.result.cancelled()


class Host:
    """Tables, with workers whose searches end only when the test gives them a result."""

    def __init__(self):
        self.tables, self.begun, self.changes = Tables(MemoryStore(), self), asyncio.Queue(), asyncio.Queue()
        self._loop = asyncio.get_running_loop()

    async def search(self, job, *_call):
        self.begun.put_nowait(begun := Begun(job, asyncio.Future()))
        return await begun.result

    async def call(self, function, *arguments):
        return function(*arguments)

    def announce(self, snapshot):
        self._loop.call_soon_threadsafe(self.changes.put_nowait, snapshot.table.game.moves)

    def heard_from(self, *_who):
        pass

    def present(self, _table_id):
        return [0]

    def sit(self, other, record=None):
        made = self.tables.create({"record": record or stacko("1b-a"), "seats": [{"name": "Ada"}, other]})
        return made["id"], made["token"]


@pytest.fixture
def tell(monkeypatch):
    monkeypatch.setattr(searches, "CHECK_SECONDS", 0.001)

    async def telling(story):
        async with asyncio.timeout(PATIENCE):
            await story(Host())

    return lambda story: asyncio.run(telling(story))


def test_equal_requests_share_a_search_that_outlives_a_cut_but_not_its_last_asker(tell, monkeypatch):
    async def story(host):
        cache = SearchCache(host, size=2)
        cut = asyncio.create_task(cache.get(PUZZLE, abs, -1))
        shared = await host.begun.get()
        cut.cancel()
        await asyncio.sleep(0.02)
        again = asyncio.gather(cache.get(PUZZLE, abs, -1), cache.get(PUZZLE, abs, -1))
        await asyncio.sleep(0)
        shared.result.set_result(1)
        assert (await again, await cache.get(PUZZLE, abs, -1), host.begun.qsize()) == ([1, 1], 1, 0)

        class Client:
            receive = (messages := asyncio.Queue()).get

        monkeypatch.setattr(searches, "GRACE_SECONDS", 0)
        request = asyncio.create_task(while_connected(Client, cache.get(PUZZLE, abs, -2)))
        lonely = await host.begun.get()
        Client.messages.put_nowait({"type": "http.disconnect"})
        assert await lonely.is_dropped()
        assert isinstance(request.exception(), Refused)

    tell(story)


@pytest.mark.parametrize(
    ("level", "job"), [("medium", Job("quick-bot")), ("expert", Job("strong-bot", "stacko-search"))]
)
def test_a_bot_changes_queue_as_people_come_and_go_and_moves_with_nobody_there(tell, level, job):
    async def story(host):
        table_id, _ = host.sit({"bot": level})
        watched = {table_id}
        bots = BotTurns(host.tables, host, watched.__contains__)
        bots.wake(table_id)
        for expected in job, job._replace(kind="unwatched-bot"), job:
            search = await host.begun.get()
            assert search.job == expected
            watched ^= {table_id}
            assert await search.is_dropped()
        move = teeter.load(stacko("1b-a")).legal_moves()[-1]
        (await host.begun.get()).result.set_result(move)
        assert [await host.changes.get(), await host.changes.get()] == [["1b-a"], ["1b-a", move]]
        bots.stop()

    tell(story)


@pytest.mark.parametrize(("verb", "more"), [(Tables.resign, {}), (Tables.take_back, {"revision": 0})])
def test_a_bots_search_is_dropped_when_the_table_moves_on(tell, verb, more):
    async def story(host):
        table_id, token = host.sit({"bot": "hard"})
        bots = BotTurns(host.tables, host, lambda _: True)
        bots.wake(table_id)
        search = await host.begun.get()
        verb(host.tables, table_id, token, {"version": 0, **more})
        assert await search.is_dropped()
        bots.stop()

    tell(story)


def test_a_hint_is_dropped_by_a_resignation_and_a_review_when_nobody_asks(tell, monkeypatch):
    async def story(host):
        table_id, token = host.sit({"bot": "easy"}, stacko())
        advisor = coach.Coach(host.tables, host)
        hint = asyncio.create_task(advisor.hint(table_id, token, {"version": 0}))
        search = await host.begun.get()
        host.tables.resign(table_id, token, {"version": 0})
        assert (search.job.kind, await search.is_dropped()) == ("hint", True)
        with pytest.raises(Refused, match="at version 1"):
            await hint

        assert not (await advisor.review(table_id))["done"]
        search = await host.begun.get()
        monkeypatch.setattr(coach, "REVIEW_SECONDS", 0)
        assert (search.job.kind, await search.is_dropped()) == ("review", True)

    tell(story)
