"""Opens the database and brings its schema up to date, or says in one sentence why it cannot."""

import logging
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path

from teeter.server import CannotStart
from teeter.server.db.sharing import is_open_elsewhere
from teeter.server.db.sqlite import sqlite_engine, watching_files

log = logging.getLogger("uvicorn.error")

# So that a database which has gone silent gives an error within seconds. The URL's own settings win.
_POSTGRES_SETTINGS = {
    "application_name": "teeter",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
# Classes of SQLSTATE that are about the connection, the server or its rights. The others' texts may quote a value.
_IMPERSONAL_STATES = ("08", "25", "28", "3D", "3F", "40", "42501", "42P01", "42P07", "53", "55", "57", "58")
_READ_ONLY = "25006"
_MIGRATION_LOCK = int.from_bytes(b"teeter")


class UnusableDatabase(CannotStart):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"Cannot use the database {name}: {cause}.")
        self.cause = cause


@contextmanager
def open_database(location: str | None) -> Iterator[sa.Engine]:
    """`location` is a URL, the path of an SQLite file, or None for the file in the user's data folder."""
    url = database_url(location)
    with ExitStack() as opened:
        try:
            engine = sqlite_engine(url) if _is_sqlite(url) else _postgres_engine(url)
            opened.callback(engine.dispose)
            _migrate(engine)
            if _is_sqlite(url):
                _warn_if_shared(engine)
                opened.enter_context(watching_files(engine))
        except ImportError:
            advice = "its driver is not installed. Install Teeter's `postgres` extra, or: pip install 'psycopg[binary]'"
            raise UnusableDatabase(_name(url), advice) from None
        except (OSError, ValueError, sa.exc.SQLAlchemyError) as error:
            raise UnusableDatabase(_name(url), cause_of(error)) from None
        yield engine


def database_url(location: str | None) -> sa.URL:
    """No complaint repeats the text, since it may hold a password."""
    location = location or str(user_data_path("teeter", appauthor=False) / "teeter.db")
    try:
        if "://" in location:
            return _known_url(location.strip())
        if re.search(r"^postgres(ql)?:|\b(password|dbname|host) *=|\w:[^/\\]*@", location):
            raise _bad_location("write it as postgresql://USER:PASSWORD@HOST/NAME")
        return sa.URL.create("sqlite", database=str(Path(location).expanduser()))
    except (ValueError, RuntimeError, sa.exc.ArgumentError):
        raise _bad_location("it is neither a URL nor a path") from None


def cause_of(error: Exception) -> str:
    """The driver's or the system's own words, without SQL, a second line or anything that was being stored."""
    if isinstance(error, OSError) and error.strerror:
        return f"its folder cannot be made ({error.strerror.lower()})"
    if isinstance(error, sa.exc.StatementError) and not isinstance(error, sa.exc.DBAPIError):
        return f"a value could not be stored ({type(error.orig).__name__})"
    cause = error.orig if isinstance(error, sa.exc.DBAPIError) else error
    if (state := getattr(cause, "sqlstate", None)) and not state.startswith(_IMPERSONAL_STATES):
        return f"{type(cause).__name__} (SQLSTATE {state})"
    return " ".join(str(cause).strip().partition("\n")[0].split()).partition(" with text ")[0].rstrip(".")


def _bad_location(cause: str) -> UnusableDatabase:
    return UnusableDatabase("given with --db", cause)


def _known_url(text: str) -> sa.URL:
    url = sa.make_url(text)
    if _is_sqlite(url):
        return url
    if url.get_backend_name().lower() not in ("postgres", "postgresql"):
        raise _bad_location("its URL must start with sqlite:// or postgresql://")
    # The rest of such a password would be taken for the host, and be shown.
    if text.partition("://")[2].partition(":")[2].count("@") > 1 or (url.password and "?" in (url.username or "")):
        raise _bad_location("write an @ in its password as %40")
    return url.set(drivername="postgresql+psycopg")


def _is_sqlite(url: sa.URL) -> bool:
    return url.get_backend_name() == "sqlite"


def _name(url: sa.URL) -> str:
    if _is_sqlite(url) and url.database:
        return url.database
    # The query can hold a password too.
    return sa.URL.create(
        url.get_backend_name(), url.username, None, url.host, url.port, url.database
    ).render_as_string()


def _warn_if_shared(engine: sa.Engine) -> None:
    with engine.connect() as connection:
        file = connection.exec_driver_sql("SELECT file FROM pragma_database_list WHERE name = 'main'").scalar()
    if not file:
        return
    engine.dispose()  # Our own connections would count too.
    if is_open_elsewhere(Path(file)):
        log.warning(
            "Another Teeter server, or another program, has %s open. Two servers on one SQLite file show each other's "
            "moves late. Stop one, give it another --db, or use PostgreSQL.",
            file,
        )


def _postgres_engine(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url.set(query={**_POSTGRES_SETTINGS, **url.query}),
        hide_parameters=True,
        # A write that waited for a row must then see its rival's change. At a stricter level it would fail instead.
        isolation_level="READ COMMITTED",
        pool_size=10,
        max_overflow=0,
        pool_timeout=10,
        # After the database restarts, no request should have to fail just to find that out.
        pool_pre_ping=True,
    )
    sa.event.listen(engine, "connect", _configure_postgres)
    sa.event.listen(engine, "handle_error", _reconnect_if_read_only)
    return engine


def _reconnect_if_read_only(context: sa.engine.ExceptionContext) -> None:
    """After a full disk or a failover, only a new connection may be able to write again."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True


def _configure_postgres(connection: Any, _record: object) -> None:
    # A frozen process must not hold a table's row for ever, nor make the others wait for ever.
    connection.execute("SET idle_in_transaction_session_timeout = '10s'")
    connection.execute("SET statement_timeout = '15s'")
    if connection.execute("SHOW synchronous_commit").fetchone()[0] == "off":
        connection.execute("SET synchronous_commit = on")
    connection.commit()


def _migrate(engine: sa.Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with engine.begin() as connection:
        _migrate_alone(connection)
        if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
            raise UnusableDatabase(_name(engine.url), "a newer Teeter or another program wrote it")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        # A database that can only be read should fail now, and not at the first move.
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def _migrate_alone(connection: sa.Connection) -> None:
    """Of several processes that start at once, one migrates, and the others then find nothing to do."""
    if _is_sqlite(connection.engine.url):
        # Python's driver opens no transaction for CREATE TABLE, and half a migration is worse than none.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.literal(_MIGRATION_LOCK, sa.BigInteger))))
