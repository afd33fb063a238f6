"""The queues of searches and of files to print. The work is done in other processes, which have their own GIL."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

from teeter.angles.tower import uses_plain_kernel
from teeter.jit.threads import thread_count
from teeter.server.compiling.compiler import Compiler
from teeter.server.compiling.kernel import on_this_kernel
from teeter.server.search.process import SharedProcess
from teeter.service.errors import too_many
from teeter.service.searches import RETRY_SECONDS, Compiled, Job, Kind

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

    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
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
            # This comes before taking a place, so that other work can pass a search that waits for the compiler.
            needs = await self._compiled(job.needs)
            async with queue.places:
                return cast(_T, await queue.process.run(queue.weight, needs, on_this_kernel(function), *arguments))
        finally:
            queue.length -= 1

    def stop_if_idle(self) -> None:
        for process in self._processes:
            process.stop_if_idle()

    def stop(self) -> None:
        for process in self._processes:
            process.stop()

    async def _compiled(self, needs: Compiled | None) -> Compiled | None:
        """The code for the process to load, once it is in the cache. The rules alone need not wait for that."""
        if needs == "angles-rules":
            return None if uses_plain_kernel() else needs
        if needs:
            await self._compiler.ready(needs.removesuffix("-search"))
        return needs
