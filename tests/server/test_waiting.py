"""Requests wait in line for threads and for SQLite, and no line grows without limit."""

import asyncio
import gc
import threading
import weakref

import pytest
import sqlalchemy as sa

from teeter.server import garbage
from teeter.server.db import turns
from teeter.server.http import threads
from teeter.service.errors import Refused
from tests.servers import wait_until


def outcomes(count):
    """What becomes of calls that all arrive while the first ones are stuck."""

    async def run():
        pool, stuck = threads.RequestThreads("writes"), threading.Event()
        calls = [asyncio.create_task(pool.run(stuck.wait)) for _ in range(count)]
        await asyncio.sleep(0)
        at_once = [call.done() for call in calls]
        stuck.set()
        results = await asyncio.gather(*calls, return_exceptions=True)
        pool.stop()
        return at_once, results

    return asyncio.run(run())


def test_a_call_past_the_limit_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(threads, "MOST_WAITING", 3)
    at_once, (*served, refused) = outcomes(threads.THREADS + 4)
    assert at_once == [False] * len(served) + [True]
    assert served == [True] * len(served)
    assert (refused.reason, refused.retry_after) == ("too-many-requests", 2)


def test_a_call_that_waited_too_long_is_not_carried_out(monkeypatch):
    monkeypatch.setattr(threads, "LONGEST_WAIT_SECONDS", -1)
    assert [type(result) for result in outcomes(2)[1]] == [Refused, Refused]


def test_a_long_job_lets_a_waiting_writer_go_between_its_steps():
    turn, order = turns.Turns(), []

    def move():
        with turn:
            order.append("move")

    mover = threading.Thread(target=move)
    with turn:
        mover.start()
        wait_until(lambda: len(turn._queue) == 2, "the move to wait")
    with turn:
        order.append("second step")
    mover.join()
    assert order == ["move", "second step"]


def test_a_writer_who_gives_up_leaves_the_line(monkeypatch):
    monkeypatch.setattr(turns, "WAIT_SECONDS", 0)
    turn = turns.Turns()

    async def second_writer():
        await asyncio.to_thread(turn.__enter__)

    with turn, pytest.raises(sa.exc.OperationalError, match="locked"):
        asyncio.run(second_writer())
    with turn:
        assert len(turn._queue) == 1


class Circle:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("idle_share", "collected"), [(float("inf"), True), (0, False)])
def test_old_garbage_is_collected_only_when_the_server_is_idle(monkeypatch, idle_share, collected):
    monkeypatch.setattr(garbage, "LOOK_SECONDS", 0.001)
    monkeypatch.setattr(garbage, "IDLE_SHARE", idle_share)

    async def run():
        job = asyncio.create_task(garbage.collect_garbage())
        await asyncio.sleep(0)
        circles = [Circle() for _ in range(2 * garbage.IDLE_GROWTH)]
        gc.collect()
        first = weakref.ref(circles[0])
        del circles
        await asyncio.sleep(0.02)
        job.cancel()
        return first() is None

    try:
        assert asyncio.run(run()) == collected
    finally:
        gc.unfreeze()


def test_a_server_that_is_never_idle_still_collects():
    assert garbage.is_due(garbage.BUSY_GROWTH + 1, busy_share=1)
