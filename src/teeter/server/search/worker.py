"""Runs searches in a process of their own, so that neither they nor their compiler hold up the server."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from teeter.bots import search
from teeter.core.worker import Worker, WorkerLost
from teeter.records.games import GAMES
from teeter.service.errors import Refused

_T = TypeVar("_T")

IDLE_SECONDS = 600.0


class SearchWorker:
    """The service's Workers on a server. Searches run one at a time, since each uses every core."""

    def __init__(self) -> None:
        self._worker = Worker()
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="search")
        self._waiting = 0
        self._needed_until = 0.0

    async def call(self, function: Callable[..., _T], *arguments: object) -> _T:
        return await asyncio.to_thread(function, *arguments)

    async def search(self, function: Callable[..., _T], *arguments: object) -> _T:
        """Raises Refused if the process dies. The next search starts another."""
        try:
            return await self._in_the_process(function, *arguments)
        finally:
            self._needed_until = time.monotonic() + IDLE_SECONDS

    async def warm_up(self) -> None:
        """Fills the compiler's cache before anybody waits for it."""
        for game in sorted(GAMES, reverse=True):
            await self._in_the_process(search.warm_up, game)
        self.stop_if_idle()

    def stop_if_idle(self) -> None:
        """Gives the process's memory back, unless it has been needed lately."""
        if not self._waiting and time.monotonic() >= self._needed_until:
            self._worker.stop()

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._worker.stop()

    async def _in_the_process(self, function: Callable[..., _T], *arguments: object) -> _T:
        self._waiting += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, lambda: self._worker.call(function, *arguments))
        except WorkerLost:
            raise Refused("search-lost", "The search was cut off. Ask again.", retry_after=2) from None
        finally:
            self._waiting -= 1
