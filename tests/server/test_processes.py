"""Several processes on one database, and what one of them leaves behind."""

import asyncio
import json
import time
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pytest
from starlette.websockets import WebSocketState

import teeter
from teeter.server import state
from teeter.server.db.store import SqlStore
from teeter.server.live import sockets
from teeter.server.live.relay import Relay
from teeter.server.live.send_queue import BACKLOG
from teeter.server.tasks import TableTasks
from teeter.service.tables import Clock, Seat, Table
from teeter.service.tables.saved import SavedTables
from tests.server.client import HOST_AND_OPEN, PATIENCE, Sitting, ok, receive_until, refusal, say, stacko
from tests.servers import ServerProcess


class Page:
    """A socket whose reader can stall, as the server sees one."""

    application_state = WebSocketState.CONNECTED

    def __init__(self, running, table_id):
        self.reading, self.views, self.closed = asyncio.Event(), asyncio.Queue(), asyncio.Future()
        self.reading.set()
        self._said = asyncio.Queue()
        self._said.put_nowait({"type": "websocket.receive", "text": "null"})
        self.receive = self._said.get
        self._task = asyncio.create_task(sockets.watch(self, table_id, running.hub, running.events))

    async def accept(self):
        pass

    async def send_text(self, text):
        await self.reading.wait()
        self.views.put_nowait(json.loads(text))

    async def close(self, code, _reason):
        self.closed.set_result(code)

    async def sees(self, **wanted):
        while not wanted.items() <= (view := await self.views.get()).items():
            pass
        return view


@pytest.fixture
def run(engine, monkeypatch):
    """Runs a story beside one process's services, with the tables of another process that tells it nothing."""
    monkeypatch.setattr(state, "CHECK_SECONDS", 0.05)
    monkeypatch.setattr("teeter.service.tables.rows.HEAD_START_SECONDS", 0.05)

    async def tell(story, retention):
        running = state.ServerState(SqlStore(engine), Relay(), retention)
        async with asyncio.timeout(PATIENCE), running.running():
            await story(running, SavedTables(SqlStore(engine)))

    return lambda story, retention=None: asyncio.run(tell(story, retention))


def table(*seats, **more):
    return Table(teeter.load(stacko()), seats or (Seat("Ada", 0), Seat("Bo", 0)), **more)


def test_a_move_that_nobody_told_of_is_shown_and_answered_by_the_bot(run):
    async def story(running, silent):
        start, _ = silent.add(table(Seat("Ada", 0), Seat("Bo", bot="easy")))
        page = Page(running, start.id)
        await page.sees(version=0)
        silent.swap(start, start.table.play(0, "1b-a"))
        await page.sees(movers=[0, 1], version=2)
        silent.swap(now := silent.get(start.id)[0], now.table.resign(0))
        await page.sees(over=True, version=3)

    run(story)


def test_a_table_that_is_woken_after_the_stop_starts_no_task():
    tasks = TableTasks(asyncio.sleep)
    tasks.stop()
    tasks.wake("table")  # Starting a task would fail, as no event loop is running.


def test_a_clock_that_another_process_started_runs_out(run):
    async def story(running, silent):
        start, _ = silent.add(table())
        page = Page(running, start.id)
        await page.sees(version=0)
        silent.swap(start, start.table.revised(clock=Clock(600, deadline=time.time() + 0.2)))
        assert (await page.sees(movers=[0]))["clock"]["left_ms"] > 500_000

    run(story)


def test_a_stalled_watcher_holds_nobody_up_and_catches_up(run):
    async def story(running, _):
        now, _ = running.tables.saved.add(table())
        quick, stalled = Page(running, now.id), Page(running, now.id)
        await quick.sees(revision=0), await stalled.sees(revision=0)
        stalled.reading.clear()
        for revision in range(1, 101):
            running.announce(now := running.tables.saved.swap(now, now.table.revised()))
            await quick.sees(revision=revision)
        stalled.reading.set()
        seen = [(await stalled.views.get())["revision"] for _ in range(1 + BACKLOG["view"])]
        assert seen == [1, *range(101 - BACKLOG["view"], 101)]

    run(story)


def test_old_tables_are_deleted_only_with_a_retention_time(run, engine):
    start, _ = SavedTables(SqlStore(engine)).add(table())
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE tables SET changed_at = '2001-01-01 00:00:00.000000'")

    async def kept(running, _):
        await Page(running, start.id).sees(version=0)
        await asyncio.sleep(0.2)
        assert running.store.revisions([start.id]) == {start.id: 0}

    async def deleted(running, other):
        page = Page(running, other.add(table())[0].id)
        await page.sees(version=0)
        assert await page.closed == 4404
        assert running.store.revisions([start.id]) == {}

    run(kept)
    run(kept, timedelta.max)
    run(deleted, timedelta(seconds=0.9))


def test_two_processes_share_views_presence_and_events_until_one_is_killed(postgres, tmp_path):
    database = postgres.new_database()
    with ExitStack() as stack:

        def start(name):
            server = stack.enter_context(ServerProcess(tmp_path / name, database=database))
            return server, stack.enter_context(httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False))

        doomed, there = start("one")
        table = Sitting(there, record=stacko(), seats=HOST_AND_OPEN)
        host_socket = stack.enter_context(table.events())
        # Started later, so it has to ask who is there.
        survivor, here = start("other")
        guest = table.through(here).guest()
        socket = stack.enter_context(guest.events())
        for each in (socket, host_socket):
            receive_until(each, event="presence", seats=[0, 1], host=True)
        assert refusal(guest.post("seats/0", bot="easy")) == (403, "not-host")
        say(host_socket, "hand", ply=0, data=[1 / 3] * 450)
        assert receive_until(socket, event="hand")["data"] == pytest.approx([1 / 3] * 450)
        say(socket, "reaction", name="wow")
        receive_until(host_socket, event="reaction", seat=1)
        table.play("1b-a")
        receive_until(socket, moves=["1b-a"])
        guest.play("2b-b")

        doomed.kill()
        receive_until(socket, event="presence", seats=[1], host=False)
        ok(guest.post("seats/0", bot="easy"))
        receive_until(socket, movers=[0, 1, 0])
    assert "Traceback" not in doomed.errors + survivor.errors
