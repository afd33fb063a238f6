"""The tables in use, kept so that a request need not replay its game."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from teeter.play import Holder
from teeter.server.views import Snapshot

TABLES_IN_MEMORY = 4096
IDLE_SECONDS = 300.0


class _Entry(NamedTuple):
    snapshot: Snapshot
    used_at: float
    # By the digest of their token. A token never changes hands.
    holders: dict[str, Holder]


class Recent:
    """An entry may be out of date: only the database can say. Any thread may use it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        # Least recently used first.
        self._entries: OrderedDict[str, _Entry] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, table_id: str) -> Snapshot | None:
        entry = self._entries.get(table_id)
        return entry.snapshot if entry else None

    def get_held(self, table_id: str, token_digest: str) -> tuple[Snapshot, Holder] | None:
        entry = self._entries.get(table_id)
        return (entry.snapshot, entry.holders[token_digest]) if entry and token_digest in entry.holders else None

    def keep(self, snapshot: Snapshot, token_digest: str | None = None, holder: Holder | None = None) -> Snapshot:
        with self._lock:
            holders = self._entries[snapshot.id].holders if snapshot.id in self._entries else {}
            if token_digest is not None and holder is not None:
                holders[token_digest] = holder
            self._entries[snapshot.id] = _Entry(snapshot, self._clock(), holders)
            self._entries.move_to_end(snapshot.id)
            if len(self._entries) > TABLES_IN_MEMORY:
                self._entries.popitem(last=False)
        return snapshot

    def forget_idle(self) -> None:
        with self._lock:
            long_ago = self._clock() - IDLE_SECONDS
            while self._entries and next(iter(self._entries.values())).used_at < long_ago:
                self._entries.popitem(last=False)
