"""How verbs ask for searches, and the cache of their results."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, TypeVar, cast

from cachetools import LRUCache

_T = TypeVar("_T")

RETRY_SECONDS = 5
# How often work is checked for being still wanted.
CHECK_SECONDS = 0.25
# A search outlives its last asker by this long. So a page whose request was cut can ask again, and lose nothing.
GRACE_SECONDS = 5.0

Kind = Literal["quick-bot", "hint", "puzzle", "strong-bot", "review", "plan", "unwatched-bot", "print"]
Compiled = Literal["angles-rules", "angles-search", "stacko-search"]


class Job(NamedTuple):
    """The queue that a search belongs in, and the compiled code that it needs."""

    kind: Kind
    needs: Compiled | None = None


def compiled_for(game: str, search: bool) -> Compiled | None:
    """What the compiled search of a game needs, or else what its rules alone need."""
    if game == "angles":
        return "angles-search" if search else "angles-rules"
    return "stacko-search" if search else None


class Workers(Protocol):
    """How a host runs the work that must not hold up its event loop."""

    async def search(self, job: Job, function: Callable[..., _T], *arguments: object) -> _T:
        """Runs a pure function that may take seconds. It, its arguments and its result can be pickled.

        Raises Refused if the queue is full or the work is cut off. Cancelling it drops the work.
        """

    async def call(self, function: Callable[..., _T], *arguments: object) -> _T:
        """Runs a function that blocks for a moment, such as a read from the store."""


class Unwanted(Exception):
    """The work was dropped, since its result was no longer wanted."""


async def as_long_as(wanted: Callable[[], bool], work: Awaitable[_T]) -> _T:
    """The work's result. If it stops being wanted first, this cancels it and raises Unwanted."""
    task = asyncio.ensure_future(work)
    try:
        while not (await asyncio.wait([task], timeout=CHECK_SECONDS))[0]:
            if not wanted():
                raise Unwanted
        return task.result()
    finally:
        task.cancel()


@dataclass
class _Demand:
    """Whether anybody is waiting for a search, or was a moment ago."""

    askers: int = 0
    until: float = 0.0

    def lasts(self) -> bool:
        return self.askers > 0 or time.monotonic() < self.until


class SearchCache:
    """The results of searches. Use it from the event loop only."""

    def __init__(self, workers: Workers, size: int) -> None:
        self._workers = workers
        self.results: LRUCache[Hashable, Any] = LRUCache(size)
        self._searches: dict[Hashable, tuple[asyncio.Task[Any], _Demand]] = {}

    async def get(
        self,
        job: Job,
        function: Callable[..., _T],
        *arguments: object,
        key: Hashable = None,
        wanted: Callable[[], bool] = lambda: True,
    ) -> _T:
        """The function's result, cached under `key` or else under its arguments. Equal requests share one search.

        Raises Unwanted once the `wanted` of the request that began the search is false.
        """
        key = key or (function, arguments)
        if key in self.results:
            return cast(_T, self.results[key])

        async def search() -> _T:
            try:
                work = self._workers.search(job, function, *arguments)
                self.results[key] = result = await as_long_as(lambda: demand.lasts() and wanted(), work)
                return result
            finally:
                del self._searches[job, key]

        # A search is shared only within its queue, so that a hint never waits in the queue of reviews.
        if (job, key) not in self._searches:
            self._searches[job, key] = asyncio.create_task(search()), _Demand()
            # Its error may come when no asker is left, which asyncio would log.
            self._searches[job, key][0].add_done_callback(lambda task: task.cancelled() or task.exception())
        task, demand = self._searches[job, key]
        demand.askers += 1
        try:
            await asyncio.wait([task])
            return cast(_T, task.result())
        finally:
            demand.askers -= 1
            demand.until = time.monotonic() + GRACE_SECONDS

    def stop(self) -> None:
        for task, _ in self._searches.values():
            task.cancel()
