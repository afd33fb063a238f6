"""How verbs ask for searches, and the cache of their results."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar, cast

from cachetools import LRUCache

from teeter.service.errors import too_many

_T = TypeVar("_T")

MOST_WAITING = 100
RETRY_SECONDS = 5


class Workers(Protocol):
    """How a host runs the work that must not hold up its event loop."""

    async def search(self, function: Callable[..., _T], *arguments: object) -> _T:
        """Runs a pure function that may take seconds. It, its arguments and its result can be pickled."""

    async def call(self, function: Callable[..., _T], *arguments: object) -> _T:
        """Runs a function that blocks for a moment, such as a read from the store."""


class SearchCache:
    """The results of one kind of search. Use it from the event loop only."""

    def __init__(self, workers: Workers, subject: str, size: int) -> None:
        self._workers, self._subject = workers, subject
        self.results: LRUCache[Hashable, Any] = LRUCache(size)
        self._waiting: dict[Hashable, asyncio.Task[Any]] = {}
        # Each cache keeps only one search in the workers' queue, so that a bot's turn waits for no more than that.
        self._searching = asyncio.Semaphore()

    async def get(self, function: Callable[..., _T], *arguments: object, key: Hashable = None) -> _T:
        """The function's result, cached under `key` or else under its arguments. Equal requests share one search."""
        key = key or (function, arguments)
        if key in self.results:
            return cast(_T, self.results[key])
        if key not in self._waiting:
            if len(self._waiting) >= MOST_WAITING:
                raise too_many(f"{self._subject} are being worked out", RETRY_SECONDS)
            self._waiting[key] = asyncio.create_task(self._search(key, function, arguments))
        return cast(_T, await asyncio.shield(self._waiting[key]))

    def stop(self) -> None:
        for task in self._waiting.values():
            task.cancel()

    async def _search(self, key: Hashable, function: Callable[..., _T], arguments: tuple[object, ...]) -> _T:
        try:
            async with self._searching:
                result = await self._workers.search(function, *arguments)
        finally:
            del self._waiting[key]
        self.results[key] = result
        return result
