"""The threads on which requests wait for the database, so that the event loop never does."""

import asyncio
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from teeter.service.errors import too_many

_T = TypeVar("_T")

THREADS = 8
MOST_WAITING = 1000
LONGEST_WAIT_SECONDS = 5.0
RETRY_SECONDS = 2
# A move takes the GIL back about ten times. Beside a busy thread, Python's usual 5 ms would each time be a wait.
SWITCH_SECONDS = 0.0005


class RequestThreads:
    """Runs blocking calls in the order of arrival. Use it from the event loop only."""

    def __init__(self, what: str) -> None:
        self._refused = f"{what} are waiting"
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix=what)
        self._unfinished = 0

    async def run(self, function: Callable[[], _T]) -> _T:
        """Raises Refused, without calling the function, if too many calls wait or this one has waited too long."""
        if self._unfinished >= THREADS + MOST_WAITING:
            raise too_many(self._refused, RETRY_SECONDS)
        self._unfinished += 1
        try:
            deadline = time.monotonic() + LONGEST_WAIT_SECONDS
            return await asyncio.get_running_loop().run_in_executor(self._pool, self._before, deadline, function)
        finally:
            self._unfinished -= 1

    def stop(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _before(self, deadline: float, function: Callable[[], _T]) -> _T:
        if time.monotonic() > deadline:
            raise too_many(self._refused, RETRY_SECONDS)
        return function()


def switch_threads_often() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
