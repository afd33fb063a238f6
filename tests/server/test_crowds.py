"""Many sockets on one process: what they cost, who is let in, and what the clock does when there are none."""

import asyncio
import json
import sys
import time
from collections import Counter

import pytest
from starlette.websockets import WebSocketState

import teeter
from teeter.server import state
from teeter.server.db.engine import open_database
from teeter.server.db.store import SqlStore
from teeter.server.live import admission, presence, send_queue, sockets
from teeter.server.live.relay import Relay
from teeter.server.live.send_queue import SendQueue
from teeter.service.tables import Clock, Seat, Table
from tests.server.client import PATIENCE, stacko

FULL = (1013, "too-many-sockets")


class Socket:
    """A page's socket, as the server sees it."""

    application_state = WebSocketState.CONNECTED

    def __init__(self, running, table_id, token=None, *, silent=False):
        self.heard, self.closed, self._said = [], None, asyncio.Queue()
        if not silent:
            self._said.put_nowait({"type": "websocket.receive", "text": json.dumps({"token": token, "events": True})})
        self.receive = self._said.get
        self._task = asyncio.create_task(sockets.watch(self, table_id, running.hub, running.events))

    async def accept(self):
        pass

    async def send_text(self, text):
        self.heard.append(json.loads(text))

    async def close(self, *why):
        self.closed = why

    async def leave(self):
        self._said.put_nowait({"type": "websocket.disconnect"})
        await self._task

    async def refusal(self):
        await until(lambda: self.heard or self.closed)
        return self.closed

    def last(self, key):
        return next((message[key] for message in reversed(self.heard) if key in message), None)


async def until(ready):
    while not ready():  # noqa: ASYNC110
        await asyncio.sleep(0.001)


@pytest.fixture
def run(tmp_path):
    async def tell(story):
        with open_database(str(tmp_path / "teeter.db")) as engine:
            running = state.ServerState(SqlStore(engine), Relay())
            async with asyncio.timeout(PATIENCE), running.running():
                await story(running)

    return lambda story: asyncio.run(tell(story))


def add(running, **more):
    snapshot, token = running.tables.saved.add(Table(teeter.load(stacko()), (Seat("Ada", 0), Seat("Bo", 0)), **more))
    return snapshot.id, token


def test_a_watcher_costs_the_same_in_any_crowd(run):
    def cost(running, size):
        """The messages and the lines of Python for each watcher who comes, leaves and comes back."""
        snapshot, counts = running.tables.saved.get(add(running)[0])[0], Counter()

        def count(frame, event, _):
            counts[event] += 1
            counts["messages"] += event == "call" and frame.f_code is SendQueue.put.__code__
            return count

        before = sys.gettrace()
        sys.settrace(count)
        try:
            for _ in range(2):
                visits = [running.hub.subscribe(snapshot, SendQueue(None, True)) for _ in range(size)]
                for visit in visits:
                    visit.__enter__()
                for visit in visits:
                    visit.__exit__(None, None, None)
        finally:
            sys.settrace(before)
        return counts["messages"] / size, counts["line"] / size

    async def story(running):
        (_, few_lines), (messages, lines) = cost(running, 200), cost(running, 1000)
        assert 4 <= messages < 16
        assert lines < 1.2 * few_lines

    run(story)


def test_players_hear_first_and_a_crowd_a_few_at_a_time(run):
    async def story(running):
        table_id, token = add(running)
        player, crowd = Socket(running, table_id, token), [Socket(running, table_id) for _ in range(200)]
        await until(
            lambda: player.last("watchers") == 200 and all((each.last("watchers") or 0) > 180 for each in crowd)
        )
        running.tables.move(table_id, token, {"version": 0, "move": "1b-a"})
        await asyncio.sleep(0)
        assert player.last("version") == 1
        told = 0
        while told < len(crowd):
            before, told = told, sum(each.last("version") for each in crowd)
            assert told - before <= send_queue.WAKES_IN_A_TURN
            await asyncio.sleep(0)

    run(story)


def test_watchers_and_silent_sockets_keep_no_player_out(run, monkeypatch):
    for name, limit in {"SOCKETS": 6, "WATCHERS_AT_A_TABLE": 2, "SOCKETS_OF_A_TOKEN": 2}.items():
        monkeypatch.setattr(admission, name, limit)

    async def story(running):
        async def refusals(count, *who):
            return [await Socket(running, *who).refusal() for _ in range(count)]

        one, two = add(running), add(running)
        assert await refusals(3, one[0]) == [None, None, FULL]
        assert await refusals(2, two[0]) == [None, FULL]
        assert await refusals(3, *one) == [None, None, FULL]
        silent = Socket(running, two[0], silent=True)
        last = Socket(running, *two)
        assert (await last.refusal(), await silent.refusal()) == (None, (4408, "no-greeting"))
        assert await refusals(1, *two) == [FULL]
        await last.leave()
        assert await refusals(1, *two) == [None]

    run(story)


@pytest.mark.skipif("sys.platform == 'win32'", reason="Windows has no limit on open files to read")
@pytest.mark.parametrize(("files", "most"), [(1024, 768), (13_334, 10_000), (2**20, 20_000)])
def test_sockets_leave_files_for_requests(monkeypatch, files, most):
    monkeypatch.setattr("resource.getrlimit", lambda _: (files, files))
    assert admission.most_sockets() == most


def test_the_clock_waits_at_an_empty_table_for_a_socket_or_a_reader(run, monkeypatch):
    monkeypatch.setattr(presence, "RECONNECT_SECONDS", 0)

    async def story(running):
        table_id, token = add(running, clock=Clock(600, deadline=time.time() - 1))

        def table():
            return running.tables.saved.get(table_id)[0].table

        await until(lambda: table().clock == Clock(600))
        for holder in (token, None):
            socket = Socket(running, table_id, holder)
            await until(lambda socket=socket: ((socket.last("clock") or {}).get("left_ms") or 0) > 500_000)
            await socket.leave()
            await until(lambda: table().clock == Clock(600))
        running.tables.view(table_id, None)
        await until(lambda: table().clock.deadline)
        assert table().game.moves == []

    run(story)


def test_sockets_start_again_if_the_database_goes_back_under_them(run, monkeypatch):
    monkeypatch.setattr(state, "CHECK_SECONDS", 0.01)

    async def story(running):
        table_id, token = add(running, revision=5)
        socket = Socket(running, table_id, token)
        await socket.refusal()
        now, _ = running.tables.saved.get(table_id)
        running.tables.saved.swap(now, Table(now.table.game, now.table.seats, revision=2))
        await until(lambda: socket.closed == (1012, "went-back"))
        again = Socket(running, table_id, token)
        assert (await again.refusal(), again.last("revision")) == (None, 2)

    run(story)
