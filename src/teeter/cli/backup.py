"""`teeter backup` and `teeter restore`. Their imports are inside the commands, as they are slow to load."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from teeter.cli.common import fail, say
from teeter.core.errors import printable

if TYPE_CHECKING:
    from teeter.server.db.backup import Contents

Database = Annotated[
    str | None,
    typer.Option(
        metavar="FILE", help="The SQLite file, as given to `teeter serve`.", show_default="in your data folder"
    ),
]

_PG_DUMP = "pg_dump --format=custom --file=backup.dump URL"
_PG_RESTORE = "pg_restore --clean --if-exists --single-transaction --no-owner --dbname=URL backup.dump"


def backup(
    target: Annotated[str, typer.Argument(metavar="PATH", help="A new file, or a folder to make one in.")] = ".",
    db: Database = None,
) -> None:
    """Copy all games and classes into one file. People can go on playing."""
    from teeter.server.db.backup import back_up

    if target.endswith(("/", os.sep)) and not os.path.isdir(target):  # noqa: PTH112 (`Path.is_dir` can raise)
        fail(f"There is no folder {printable(target)}.")
    with _database(db, f"Back PostgreSQL up with its own tool: {_PG_DUMP}") as database:
        file, contents = back_up(database, Path(target))
    say(printable(f"Backed up {_counted(contents)} from {database} to {file}."))


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False, help="A backup.")], db: Database = None
) -> None:
    """Put a backup in the database's place, and keep what was there. Stop the server first."""
    from teeter.server.db.backup import restore

    with _database(
        db, f"Stop every Teeter process, and restore PostgreSQL with its own tool: {_PG_RESTORE}"
    ) as database:
        kept, contents = restore(file, database)
    say(printable(f"Restored {_counted(contents)} to {database}."))
    if kept:
        say(printable(f"What was there before is now {kept}."))


@contextmanager
def _database(location: str | None, advice_for_postgres: str) -> Iterator[Path]:
    from teeter.server.db.backup import BackupError, sqlite_file

    try:
        yield sqlite_file(location) or fail(f"This command is for SQLite. {advice_for_postgres}")
    except BackupError as error:
        fail(printable(str(error)))


def _counted(contents: "Contents") -> str:
    tables, classes = contents.tables, contents.classes
    return f"{tables:,} {'game' if tables == 1 else 'games'} and {classes:,} {'class' if classes == 1 else 'classes'}"
