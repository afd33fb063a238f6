"""Statements that every move runs. SQLAlchemy's own way to run one takes several times as long as the database does."""

from collections.abc import Callable
from functools import cache
from typing import Any

import sqlalchemy as sa

from teeter.core import Json

_Convert = Callable[[Any], Any]


def run(connection: sa.Connection, statement: sa.Insert | sa.Update, values: Json) -> int:
    """Like `connection.execute`, for a statement that is made only once. It returns the number of rows changed."""
    dialect = connection.dialect
    text, converters = _compiled(statement, dialect, tuple(values))
    stored = [convert(values[name]) if convert else values[name] for name, convert in converters.items()]
    parameters: Any = stored if dialect.positional else dict(zip(converters, stored, strict=True))
    try:
        cursor = connection.connection.cursor()
        cursor.execute(text, parameters)
    except dialect.loaded_dbapi.Error as error:
        # The connection may be cut, or be one that can only read.
        connection.invalidate()
        raise sa.exc.DBAPIError.instance(None, None, error, dialect.loaded_dbapi.Error, dialect=dialect) from None
    return cursor.rowcount


@cache
def _compiled(
    statement: sa.Insert | sa.Update, dialect: sa.Dialect, names: tuple[str, ...]
) -> tuple[str, dict[str, _Convert | None]]:
    """The SQL, and for each parameter in order, what turns a value into the driver's."""
    compiled = statement.compile(dialect=dialect, column_keys=list(names))
    types = {name: compiled.binds[name].type.dialect_impl(dialect) for name in compiled.positiontup or names}
    return str(compiled), {name: kind.bind_processor(dialect) for name, kind in types.items()}
