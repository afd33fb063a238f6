"""Hands puzzles' searches to the thinker, and remembers what they found."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from teeter.core.worker import WorkerLost
from teeter.server.problems import Refused
from teeter.server.rate import too_many
from teeter.server.thinker import Thinker

_T = TypeVar("_T")

ANSWERS_IN_MEMORY = 2_000
WAITING = 100
RETRY_SECONDS = 5


class PuzzleDesk:
    """Use it from the event loop only."""

    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        # Least recently used first.
        self._known: OrderedDict[Hashable, Any] = OrderedDict()
        self._waiting: dict[Hashable, asyncio.Task[Any]] = {}
        # All puzzles together keep only one search in the thinker's queue, so that a bot's turn waits for no more.
        self._searching = asyncio.Semaphore()

    async def ask(self, function: Callable[..., _T], *arguments: object) -> _T:
        """The value of a pure function of hashable arguments. Everyone who asks for it meanwhile waits for the same search."""
        key = function, arguments
        if key in self._known:
            self._known.move_to_end(key)
            return cast(_T, self._known[key])
        if key not in self._waiting:
            if len(self._waiting) >= WAITING:
                raise too_many(RETRY_SECONDS, "puzzles are being worked out")
            self._waiting[key] = asyncio.create_task(self._search(function, arguments))
        return cast(_T, await asyncio.shield(self._waiting[key]))

    async def _search(self, function: Callable[..., _T], arguments: tuple[object, ...]) -> _T:
        try:
            async with self._searching:
                answer = await self._thinker.run(function, *arguments)
        except WorkerLost:
            raise Refused("search-lost", "The search was cut off. Ask again.", {"Retry-After": "2"}) from None
        finally:
            del self._waiting[function, arguments]
        self._known[function, arguments] = answer
        if len(self._known) > ANSWERS_IN_MEMORY:
            self._known.popitem(last=False)
        return answer
