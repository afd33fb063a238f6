"""Runs searches in a process of their own, so that neither they nor their compiler hold up the server."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from teeter.bots import search
from teeter.core.worker import Worker
from teeter.records.games import GAMES

_T = TypeVar("_T")

IDLE_SECONDS = 600.0


class Thinker:
    """One search at a time, in the order asked, since each uses every core. Use it from the event loop only."""

    def __init__(self) -> None:
        self._worker = Worker()
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="thinker")
        self._waiting = 0
        self._needed_until = 0.0

    async def run(self, function: Callable[..., _T], *arguments: object) -> _T:
        """Raises WorkerLost if the process dies. The next call starts another."""
        try:
            return await self._call(function, *arguments)
        finally:
            self._needed_until = time.monotonic() + IDLE_SECONDS

    async def prepare(self) -> None:
        """Fills the compiler's cache before anybody waits for it."""
        for game in sorted(GAMES, reverse=True):
            await self._call(search.warm_up, game)
        self.rest()

    def rest(self) -> None:
        """Gives the process's memory back, unless it has been needed lately."""
        if not self._waiting and time.monotonic() >= self._needed_until:
            self._worker.stop()

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._worker.stop()

    async def _call(self, function: Callable[..., _T], *arguments: object) -> _T:
        self._waiting += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, lambda: self._worker.call(function, *arguments))
        finally:
            self._waiting -= 1
