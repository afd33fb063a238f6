"""The queues of searches and of files to print. The work is done in other processes, which have their own GIL."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar, cast

from teeter.bots import search
from teeter.core.worker import Worker, WorkerLost
from teeter.jit.threads import thread_count
from teeter.records.games import GAMES
from teeter.server.search.process import SharedProcess
from teeter.service.errors import too_many
from teeter.service.searches import RETRY_SECONDS, Job, Kind

_T = TypeVar("_T")


@dataclass
class Queue:
    """Work of one kind, which begins in the order of its arrival."""

    subject: str
    process: SharedProcess
    weight: int | None  # Each search's share of the cores. With None, it is too short to be kept waiting for a core.
    at_once: int  # How many may have begun. Each of those holds its memory, even while it gives way.
    limit: int  # How many may have begun or be waiting.
    length: int = 0

    def __post_init__(self) -> None:
        self.places = asyncio.Semaphore(self.at_once)


class SearchWorker:
    """The service's Workers on a server."""

    def __init__(self) -> None:
        searching, printing = SharedProcess(niceness=5, idle_seconds=600), SharedProcess(niceness=10, idle_seconds=60)
        self._processes, cores = (searching, printing), thread_count()
        # `medium`, most puzzles and printing are plain Python, which more cores do not help.
        self.queues: dict[Kind, Queue] = {
            "quick-bot": Queue("bots are thinking", searching, weight=None, at_once=2, limit=500),
            "hint": Queue("hints are being worked out", searching, weight=32, at_once=cores + 1, limit=100),
            "puzzle": Queue("puzzles are being worked out", searching, weight=16, at_once=2, limit=100),
            "strong-bot": Queue("bots are thinking", searching, weight=4, at_once=cores, limit=500),
            "review": Queue("games are being reviewed", searching, weight=1, at_once=(cores + 1) // 2, limit=100),
            "plan": Queue("plans are being worked out", searching, weight=1, at_once=1, limit=50),
            "unwatched-bot": Queue("bots are thinking", searching, weight=1, at_once=1, limit=50),
            "print": Queue("files are being made", printing, weight=1, at_once=1, limit=50),
        }

    async def call(self, function: Callable[..., _T], *arguments: object) -> _T:
        return await asyncio.to_thread(function, *arguments)

    async def search(self, job: Job, function: Callable[..., _T], *arguments: object) -> _T:
        queue = self.queues[job.kind]
        if queue.length >= queue.limit:
            raise too_many(queue.subject, RETRY_SECONDS)
        queue.length += 1
        try:
            async with queue.places:
                return cast(_T, await queue.process.run(queue.weight, job.needs, function, *arguments))
        finally:
            queue.length -= 1

    async def warm_up(self) -> None:
        """Fills the compiler's cache before anybody waits for it."""
        compiler = Worker()
        try:
            with suppress(WorkerLost):
                for game in sorted(GAMES, reverse=True):
                    await asyncio.to_thread(compiler.call, search.warm_up, game)
        finally:
            compiler.stop()

    def stop_if_idle(self) -> None:
        for process in self._processes:
            process.stop_if_idle()

    def stop(self) -> None:
        for process in self._processes:
            process.stop()
