"""Hands one kind of question to the thinker, and remembers the answers."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from teeter.core.worker import WorkerLost
from teeter.server.problems import search_lost
from teeter.server.rate import too_many
from teeter.server.thinker import Thinker

_T = TypeVar("_T")

WAITING = 100
RETRY_SECONDS = 5


class Desk:
    """Use it from the event loop only."""

    def __init__(self, thinker: Thinker, subject: str, memory: int) -> None:
        self._thinker, self._subject, self._memory = thinker, subject, memory
        # Least recently used first.
        self._known: OrderedDict[Hashable, Any] = OrderedDict()
        self._waiting: dict[Hashable, asyncio.Task[Any]] = {}
        # A desk keeps only one search in the thinker's queue, so that a bot's turn waits for no more.
        self._searching = asyncio.Semaphore()

    def known(self, key: Hashable) -> Any:
        """The answer that was found under this key, or None."""
        return self._known.get(key)

    async def ask(self, function: Callable[..., _T], *arguments: object, key: Hashable = None) -> _T:
        """The value of a pure function, known by `key` or else by its arguments. Equal questions share a search."""
        key = key or (function, arguments)
        if key in self._known:
            self._known.move_to_end(key)
            return cast(_T, self._known[key])
        if key not in self._waiting:
            if len(self._waiting) >= WAITING:
                raise too_many(RETRY_SECONDS, f"{self._subject} are being worked out")
            self._waiting[key] = asyncio.create_task(self._search(key, function, arguments))
        return cast(_T, await asyncio.shield(self._waiting[key]))

    def stop(self) -> None:
        for task in self._waiting.values():
            task.cancel()

    async def _search(self, key: Hashable, function: Callable[..., _T], arguments: tuple[object, ...]) -> _T:
        try:
            async with self._searching:
                answer = await self._thinker.run(function, *arguments)
        except WorkerLost:
            raise search_lost() from None
        finally:
            del self._waiting[key]
        self._known[key] = answer
        if len(self._known) > self._memory:
            self._known.popitem(last=False)
        return answer
