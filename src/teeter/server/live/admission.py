"""The limits on the number of sockets. None goes by address, since a whole school may share one."""

import asyncio
import sys
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from teeter.service.tables import Holder

SOCKETS = 20_000
WATCHERS_AT_A_TABLE = 1000
SOCKETS_OF_A_TOKEN = 32
GREETING_SECONDS = 60


class NoRoom(Exception):
    pass


def most_sockets() -> int:
    """A quarter of the files that the process may open is left for requests and the database."""
    if sys.platform == "win32":
        return SOCKETS
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return SOCKETS if files == resource.RLIM_INFINITY else min(SOCKETS, files * 3 // 4)


class Admission:
    """For the event loop only. A socket passes through its three methods in order, and any may end it."""

    def __init__(self) -> None:
        self._most = most_sockets()
        self._open = self._watchers = 0
        # The sockets that have not greeted yet, oldest first.
        self._silent: dict[asyncio.Timeout, None] = {}
        self._at_tables: Counter[tuple[str, Holder | None]] = Counter()

    @contextmanager
    def opened(self) -> Iterator[None]:
        """In a full house, a newcomer takes the place of the oldest silent socket. With none, it raises NoRoom."""
        if self._open >= self._most:
            if (oldest := next((each for each in self._silent if not each.expired()), None)) is None:
                raise NoRoom
            del self._silent[oldest]
            oldest.reschedule(0)
        self._open += 1
        try:
            yield
        finally:
            self._open -= 1

    @asynccontextmanager
    async def greeting(self) -> AsyncIterator[None]:
        """Raises TimeoutError."""
        async with asyncio.timeout(GREETING_SECONDS) as patience:
            self._silent[patience] = None
            try:
                yield
            finally:
                self._silent.pop(patience, None)

    @contextmanager
    def at_table(self, table_id: str, holder: Holder | None) -> Iterator[None]:
        """Raises NoRoom. Watchers get half of all places at most, so that they cannot keep players out."""
        key, watching = (table_id, holder), holder is None
        most_here = WATCHERS_AT_A_TABLE if watching else SOCKETS_OF_A_TOKEN
        if self._at_tables[key] >= most_here or (watching and self._watchers >= self._most // 2):
            raise NoRoom
        self._at_tables[key] += 1
        self._watchers += watching
        try:
            yield
        finally:
            self._watchers -= watching
            self._at_tables[key] -= 1
            if not self._at_tables[key]:
                del self._at_tables[key]
