"""Lets SQLite's writers go one at a time, in the order of arrival.

SQLite makes the others poll with growing sleeps. A plain lock would let a long job take turn after turn.
"""

import sqlite3
import threading
from collections import deque

import sqlalchemy as sa

# As long as Python's driver waits for another program's lock.
WAIT_SECONDS = 5.0


class Turns:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._threads: deque[int] = deque()

    def __enter__(self) -> None:
        thread = threading.get_ident()
        with self._changed:
            self._threads.append(thread)
            if not self._changed.wait_for(lambda: self._threads[0] == thread, WAIT_SECONDS):
                self._threads.remove(thread)
                raise sa.exc.OperationalError(None, None, sqlite3.OperationalError("database is locked"))

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._threads.popleft()
            self._changed.notify_all()
