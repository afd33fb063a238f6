"""Lets SQLite's writers go one at a time, in the order of arrival.

SQLite makes the others poll with growing sleeps. A plain lock would let a long job take turn after turn.
"""

import sqlite3
import threading
from collections import deque

import sqlalchemy as sa

# A writer may then wait 5 seconds more for another program's lock. After 8 in all, the page would blame the network.
WAIT_SECONDS = 2.5


class Turns:
    """Each writer waits on a lock of its own, so that the end of a turn wakes only the next one."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._queue: deque[threading.Lock] = deque()

    def __enter__(self) -> None:
        own = threading.Lock()
        own.acquire()
        with self._guard:
            self._queue.append(own)
            if self._queue[0] is own:
                return
        if not own.acquire(timeout=WAIT_SECONDS):
            with self._guard:
                if self._queue[0] is not own:
                    self._queue.remove(own)
                    raise sa.exc.OperationalError(None, None, sqlite3.OperationalError("database is locked"))

    def __exit__(self, *_: object) -> None:
        with self._guard:
            self._queue.popleft()
            if self._queue:
                self._queue[0].release()
