"""Opens the database and brings its schema up to date, or says in one sentence why it cannot."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path

from teeter.server import CannotStart


class UnusableDatabase(CannotStart):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"Cannot use the database {name}: {cause}.")


@contextmanager
def open_database(location: str | None) -> Iterator[sa.Engine]:
    """`location` is a URL, the path of an SQLite file, or None for the file in the user's data folder."""
    url = database_url(location)
    try:
        engine = _sqlite_engine(url) if _is_sqlite(url) else sa.create_engine(url, hide_parameters=True)
    except ImportError as error:
        raise UnusableDatabase(_name(url), f"its driver, {error.name}, is not installed") from None
    except (OSError, ValueError, sa.exc.SQLAlchemyError) as error:
        raise UnusableDatabase(_name(url), cause_of(error)) from None
    try:
        _migrate(engine)
        yield engine
    finally:
        engine.dispose()


def database_url(location: str | None) -> sa.URL:
    location = location or str(user_data_path("teeter", appauthor=False) / "teeter.db")
    try:
        if "://" in location:
            return sa.make_url(location)
        return sa.URL.create("sqlite", database=str(Path(location).expanduser()))
    except (ValueError, RuntimeError, sa.exc.ArgumentError):
        # The text is not repeated, since it may hold a password.
        raise UnusableDatabase("given with --db", "it is neither a URL nor a path") from None


def cause_of(error: Exception) -> str:
    """The driver's or the system's own words, without SQL or a second line."""
    if isinstance(error, OSError) and error.strerror:
        return f"its folder cannot be made ({error.strerror.lower()})"
    text = str(error.orig if isinstance(error, sa.exc.DBAPIError) else error)
    return text.strip().partition("\n")[0].rstrip(".")


def _is_sqlite(url: sa.URL) -> bool:
    return url.get_backend_name() == "sqlite"


def _name(url: sa.URL) -> str:
    return url.database if _is_sqlite(url) and url.database else url.render_as_string(hide_password=True)


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    if url.database in (None, "", ":memory:"):
        # Each connection to memory is a database of its own, so threads take turns on one.
        one = {"poolclass": sa.QueuePool, "pool_size": 1, "max_overflow": 0}
        engine = sa.create_engine(url, hide_parameters=True, connect_args={"check_same_thread": False}, **one)
    else:
        if "uri" not in url.query:
            Path(url.database).parent.mkdir(parents=True, exist_ok=True)
        engine = sa.create_engine(url, hide_parameters=True, pool_size=10)
    sa.event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # FULL, because an answered move must outlive a power cut as well as a crash.
    for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")


def _migrate(engine: sa.Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    try:
        with engine.begin() as connection:
            if _is_sqlite(engine.url):
                # Python's driver opens no transaction for CREATE TABLE, and half a migration is worse than none.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
                raise UnusableDatabase(_name(engine.url), "a newer Teeter or another program wrote it")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            # A database that can only be read should fail now, and not at the first move.
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    except sa.exc.SQLAlchemyError as error:
        raise UnusableDatabase(_name(engine.url), cause_of(error)) from None
