"""Finds out whether another program has an SQLite file open, by SQLite's own locks, which end with their process."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote


def connect_to_existing(file: Path, timeout: float = 5.0) -> sqlite3.Connection:
    """A plain `connect` would make an empty database at a wrong path."""
    # `as_uri` would give a Windows share as a host, which SQLite refuses.
    return sqlite3.connect(f"file:{quote(os.fsencode(file.absolute()), safe='')}?mode=rw", timeout=timeout, uri=True)


def is_open_elsewhere(file: Path) -> bool:
    """With a write-ahead log, every connection holds a shared lock until it closes, even while it is idle."""
    # SQLite would delete the log of an empty file.
    if not file.exists() or not file.stat().st_size:
        return False
    try:
        with closing(connect_to_existing(file, timeout=0)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False
