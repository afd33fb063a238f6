import os
import time

import pytest

import teeter
from teeter.core.worker import Worker, WorkerLost, WorkerPool, WorkerTimeout
from tests.servers import wait_until


@pytest.fixture
def worker():
    started = Worker()
    yield started
    started.stop()


def test_calls_share_one_other_process_whatever_they_print(worker):
    first = worker.call(os.getpid)
    assert worker.call(print, "noise") is None
    assert worker.call(os.getpid) == first != os.getpid()


def test_an_error_comes_back_as_itself(worker):
    with pytest.raises(teeter.BadArgument, match="chess"):
        worker.call(teeter.new, "chess")
    with pytest.raises(EOFError):
        worker.call(input)


def test_a_dead_or_late_process_is_replaced(worker):
    with pytest.raises(WorkerLost) as lost:
        worker.call(os._exit, 1)
    assert not isinstance(lost.value, WorkerTimeout)
    with pytest.raises(WorkerTimeout):
        worker.call(time.sleep, 600, seconds=0.05)
    assert worker.call(abs, -3) == 3


def test_closing_a_pool_ends_its_calls():
    pool = WorkerPool(1)
    assert pool.submit(abs, -1).result() == 1
    running, queued = pool.submit(time.sleep, 600), pool.submit(abs, -2)
    wait_until(running.running, "the call")
    time.sleep(0.2)
    pool.close()
    assert isinstance(running.exception(30), WorkerLost)
    assert queued.cancelled()
