"""Keeps the store in memory equal to the browser's database, which other tabs write to as well."""

import json
from collections.abc import Awaitable
from typing import Protocol, TypeVar

from teeter.service.errors import Refused
from teeter.service.memory import MemoryStore, Writes
from teeter.service.messages import to_json

_T = TypeVar("_T")


class Database(Protocol):
    """Text by key. A root is a key such as `table/ID`. It stands for itself and for every key under it."""

    def read(self, root: str, known: str) -> Awaitable[str]:
        """The root's entries as a JSON object, or the empty string if the root's own text is still `known`."""

    def write(self, root: str, expected: str, writes: str) -> Awaitable[bool]:
        """Stores a JSON object of entries, all or none, if the root's own text is still `expected`. Null deletes."""


class Mirror:
    """A MemoryStore that holds one root at a time. Its writes count only once `commit` has stored them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._uncommitted: dict[str, str | None] = {}
        self.store = MemoryStore(self._uncommitted.update)
        # The root in memory and its text in the database. None if memory must be read again.
        self._loaded: tuple[str, str] | None = None

    async def refresh(self, root: str) -> bool:
        """Brings memory up to date with the database. False if it already was."""
        known = self._loaded[1] if self._loaded and self._loaded[0] == root and not self._uncommitted else ""
        if not (found := await _explained(self._database.read(root, known))):
            return False
        entries: Writes = json.loads(found)
        self.clear()
        self.store.load(entries)
        self._loaded = root, entries.get(root) or ""
        return True

    def clear(self) -> None:
        self.store.clear()
        self._uncommitted.clear()
        self._loaded = None

    async def commit(self) -> bool:
        """False if another tab wrote first. Then, as after an error, the next `refresh` undoes the writes."""
        if not self._uncommitted:
            return True
        root = min(self._uncommitted, key=len)
        expected = self._loaded[1] if self._loaded else ""
        if not await _explained(self._database.write(root, expected, to_json(self._uncommitted))):
            return False
        self._loaded = root, self._uncommitted[root] or ""
        self._uncommitted.clear()
        return True


async def _explained(call: Awaitable[_T]) -> _T:
    try:
        return await call
    except Exception as error:  # The browser's own errors, which are told apart by name.
        if getattr(error, "name", None) == "QuotaExceededError":
            raise Refused("storage-full", "This device has no room left.", retry_after=1) from None
        raise Refused("storage-failed", "This browser cannot use its storage.", retry_after=1) from None
