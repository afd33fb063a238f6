"""SQLite, set up so that an answered move is on disk and stays there."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

# Writes look at the files every time; reads only this often.
LOOK_SECONDS = 0.5


def sqlite_engine(url: sa.URL) -> sa.Engine:
    if url.database in (None, "", ":memory:"):
        # Each connection to memory is a database of its own, so threads take turns on one.
        one = {"poolclass": sa.QueuePool, "pool_size": 1, "max_overflow": 0}
        engine = sa.create_engine(url, hide_parameters=True, connect_args={"check_same_thread": False}, **one)
    else:
        if "uri" not in url.query:
            Path(url.database).parent.mkdir(parents=True, exist_ok=True)
            _check_not_away(Path(url.database))
        # A connection forgets the pages that it has read when another writes, so the latest one is used again.
        engine = sa.create_engine(url, hide_parameters=True, pool_size=10, pool_use_lifo=True)
        sa.event.listen(engine, "handle_error", _reopen_if_read_only)
    sa.event.listen(engine, "connect", _configure)
    return engine


def _check_not_away(file: Path) -> None:
    """A new database would discard the old one's write-ahead log, which may hold its latest moves."""
    log = Path(f"{file}-wal")
    if not file.exists() and log.exists() and log.stat().st_size:
        raise ValueError(f"it is missing, but its log is there. Move it back, or delete {log.name} to start empty")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    _use_write_ahead_log(connection)
    # FULL, because an answered move must outlive a power cut as well as a crash. On macOS, that also takes fullfsync.
    for setting in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """On a new or restored file, this turns a read lock into a write lock. SQLite never waits for that, so we do."""
    deadline = time.monotonic() + connection.execute("PRAGMA busy_timeout").fetchone()[0] / 1000
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() >= deadline:
                raise
        time.sleep(0.01)


def _reopen_if_read_only(context: sa.engine.ExceptionContext) -> None:
    """A connection made while the file was unwritable would stay read-only for good."""
    if getattr(context.original_exception, "sqlite_errorname", "").startswith("SQLITE_READONLY"):
        context.is_disconnect = True


@contextmanager
def watching_files(engine: sa.Engine) -> Iterator[None]:
    """SQLite goes on writing to a file that has been deleted, and those writes vanish. This makes them fail instead."""
    with engine.connect() as connection:
        file = connection.exec_driver_sql("SELECT file FROM pragma_database_list WHERE name = 'main'").scalar()
    if not file:
        yield
        return
    # While one connection stays open, SQLite itself never removes the files beside the database.
    with closing(sqlite3.connect(file, check_same_thread=False)) as keeper:
        keeper.execute("PRAGMA schema_version").fetchall()
        files = _Files(file, keeper)
        # Connecting would make a new, empty file in place of a lost one.
        sa.event.listen(engine, "do_connect", lambda *_: files.check())
        sa.event.listen(engine, "checkout", lambda *_: files.check_now_and_then())
        sa.event.listen(engine, "commit", files.check_before_commit)
        try:
            yield
        finally:
            # SQLite does this itself on closing, but not for a file that has been moved.
            files.save_the_log()


class _Files:
    def __init__(self, database: str, keeper: sqlite3.Connection) -> None:
        self._opened = {path: _identity(path) for path in (Path(database + end) for end in ("", "-wal", "-shm"))}
        self._keeper = keeper
        self._keeper_lock = threading.Lock()
        self._good_until = 0.0

    def check(self) -> None:
        for path, opened in self._opened.items():
            if _identity(path) != opened:
                self._good_until = 0.0
                self.save_the_log()
                cause = f"{path.name} was moved, deleted or replaced: move it back, or restart Teeter"
                raise sa.exc.OperationalError(None, None, sqlite3.OperationalError(cause))
        self._good_until = time.monotonic() + LOOK_SECONDS

    def check_now_and_then(self) -> None:
        if time.monotonic() >= self._good_until:
            self.check()

    def check_before_commit(self, connection: sa.Connection) -> None:
        try:
            self.check()
        except sa.exc.OperationalError:
            connection.connection.rollback()
            raise

    def save_the_log(self) -> None:
        """The latest moves are in the write-ahead log alone, which may now be parted from its database."""
        with self._keeper_lock, suppress(sqlite3.Error):
            self._keeper.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino
