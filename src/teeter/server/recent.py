"""The tables in use, kept so that a request need not replay its game."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable

from teeter.server.views import Snapshot

TABLES_IN_MEMORY = 4096
IDLE_SECONDS = 300.0


class Recent:
    """An entry may be out of date: only the database can say. Any thread may use it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        # With the time of their last use, least recent first.
        self._snapshots: OrderedDict[str, tuple[Snapshot, float]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, table_id: str) -> Snapshot | None:
        found = self._snapshots.get(table_id)
        return found[0] if found else None

    def keep(self, snapshot: Snapshot) -> Snapshot:
        with self._lock:
            self._snapshots[snapshot.id] = snapshot, self._clock()
            self._snapshots.move_to_end(snapshot.id)
            if len(self._snapshots) > TABLES_IN_MEMORY:
                self._snapshots.popitem(last=False)
        return snapshot

    def forget_idle(self) -> None:
        with self._lock:
            long_ago = self._clock() - IDLE_SECONDS
            while self._snapshots and next(iter(self._snapshots.values()))[1] < long_ago:
                self._snapshots.popitem(last=False)
