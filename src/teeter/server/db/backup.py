"""Backs an SQLite database up, and restores it. Each new file is made aside, and takes its name only when whole."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from json import JSONDecodeError
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from teeter.server.db.engine import UnusableDatabase, cause_of, database_url, open_database
from teeter.server.db.schema import metadata
from teeter.server.db.sharing import connect_to_existing, is_open_elsewhere

# SQLite finds the files that belong to a database by these endings to its name.
_ENDINGS = ("", "-wal", "-shm", "-journal")
_SAME_DATABASE = "If the server has a --db, give the same one"


class BackupError(Exception):
    """The message says what is wrong, and with which file."""


@dataclass(frozen=True)
class Contents:
    tables: int
    classes: int


def sqlite_file(location: str | None) -> Path | None:
    """The file that `--db` names, or None if it names a PostgreSQL database."""
    try:
        url = database_url(location)
    except UnusableDatabase as error:
        raise BackupError(str(error)) from None
    if url.get_backend_name() != "sqlite":
        return None
    if not url.database or url.database == ":memory:" or "uri" in url.query:
        raise BackupError("Give --db the plain path of an SQLite file.")
    return Path(url.database)


def back_up(database: Path, target: Path) -> tuple[Path, Contents]:
    """`target` is a new file, or a folder in which to make one. Gives the file that was made."""
    with _explained(f"Cannot back up {database}"):
        if not database.exists():
            raise ValueError(f"there is no such file. {_SAME_DATABASE}")
        contents = _check(database)
        if contents == Contents(0, 0):
            raise ValueError(f"it holds no table and no class. {_SAME_DATABASE}")
    with _explained(f"Cannot write {target}"):
        if target.is_dir():
            target = _free_name(target / "teeter.db")
        elif os.path.lexists(target):
            raise BackupError(f"{target} already exists. Give a new name, or a folder.")
        with _scratch_beside(target) as copy:
            _copy(database, copy)
            _put_in_place(copy, target)
    return target, contents


def restore(backup: Path, database: Path) -> tuple[Path | None, Contents]:
    """Gives the new name of the database that was replaced, if there was one."""
    with _explained(f"Cannot restore {backup}"):
        contents = _check(backup)
    with _explained(f"Cannot replace {database}"):
        database = Path(os.path.realpath(database))
        if database.is_dir():
            raise ValueError("it is a folder")
        if database.exists() and database.samefile(backup):
            raise ValueError("it is the backup itself")
        database.parent.mkdir(parents=True, exist_ok=True)
        with _scratch_beside(database) as copy:
            _copy(backup, copy)
            with _explained(f"Cannot restore {backup}"):
                _try_to_open(copy)
            if is_open_elsewhere(database):
                raise ValueError("a Teeter server or another program has it open. Stop that first")
            _copy_permissions(database, copy)
            kept = _move_aside(database)
            _put_in_place(copy, database)
    return kept, contents


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BackupError(f"{failure}: {(error.strerror or str(error)).lower()}.") from None
    except UnusableDatabase as error:
        raise BackupError(f"{failure}: {error.cause}.") from None
    except (ValueError, sqlite3.Error, sa.exc.SQLAlchemyError) as error:
        damaged = getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")
        damaged |= isinstance(error, UnicodeDecodeError | JSONDecodeError)
        raise BackupError(f"{failure}: {'it is damaged' if damaged else cause_of(error)}.") from None


@contextmanager
def _scratch_beside(file: Path) -> Iterator[Path]:
    """A path on the same disk, so that renaming it is one step."""
    with TemporaryDirectory(prefix=".teeter-unfinished-", dir=file.parent) as folder:
        yield Path(folder, "copy").absolute()


def _check(source: Path) -> Contents:
    if source.is_dir():
        raise ValueError("it is a folder")
    if not source.stat().st_size:
        raise ValueError("it is empty")
    with closing(connect_to_existing(source)) as original:
        if not {"alembic_version", "tables"} <= _table_names(original):
            raise ValueError("it is not a Teeter database")
        # SQLite would fill a page that was cut short with zeros, and find nothing wrong.
        cut_short = source.stat().st_size % original.execute("PRAGMA page_size").fetchone()[0]
        if cut_short or original.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise ValueError("it is damaged")
        return Contents(_count(original, "tables"), _count(original, "classes"))


def _copy(source: Path, copy: Path) -> None:
    """Copies one moment of a database, which may be in use. What has been erased from it is left out."""
    with closing(connect_to_existing(source)) as original:
        original.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(copy)])
    copy.chmod(0o600)
    with copy.open("r+b") as written:
        os.fsync(written.fileno())


def _table_names(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _count(database: sqlite3.Connection, table: str) -> int:
    return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] if table in _table_names(database) else 0


def _try_to_open(copy: Path) -> None:
    """Only a second copy is upgraded, so that an older release can still use its own backup once it is restored."""
    trial = shutil.copy(copy, copy.with_name("trial"))
    with open_database(str(trial)) as engine, engine.connect() as connection:
        # The integrity check does not look inside a value. Reading it finds broken text and JSON.
        for table in metadata.tables.values():
            for _row in connection.execute(table.select()):
                pass


def _copy_permissions(database: Path, copy: Path) -> None:
    """If root restores a database, the server's own user must still be able to write it."""
    if database.exists():
        shutil.copymode(database, copy)
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = (database if database.exists() else database.parent).stat()
        os.chown(copy, owner.st_uid, owner.st_gid)


def _move_aside(database: Path) -> Path | None:
    """The files are renamed and not read, since they may be damaged."""
    kept = _free_name(database.with_stem(f"{database.stem}-replaced"))
    endings = [ending for ending in _ENDINGS if Path(f"{database}{ending}").exists()]
    for ending in endings:
        Path(f"{database}{ending}").rename(f"{kept}{ending}")
    return Path(f"{kept}{endings[0]}") if endings else None


def _free_name(file: Path) -> Path:
    """The file's name with the time added, and a number too if that name is taken."""
    stem = f"{file.stem}-{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (file.with_stem(stem if number == 1 else f"{stem}-{number}") for number in count(1))
    return next(name for name in names if not any(os.path.lexists(f"{name}{ending}") for ending in _ENDINGS))


def _put_in_place(copy: Path, target: Path) -> None:
    if os.path.lexists(target):
        raise ValueError("another program has just made that file")
    copy.rename(target)
    # Windows and some network disks cannot sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
