"""The service's Store on SQLite or PostgreSQL, with the queries that only the server's background jobs need."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from teeter.core import Json
from teeter.server.db import prepared
from teeter.server.db.classes import SqlClassRows
from teeter.server.db.schema import classes, games, moves, pupils, receipts, tables, tokens
from teeter.server.db.turns import Turns
from teeter.service import keys
from teeter.service.store import TableWrite

# Background jobs take only this many tables at a time, so that they do not hold up play.
_DUE_AT_ONCE = 200
_DELETED_AT_ONCE = 10
# A write that succeeded shows for this long that the database is well.
_WELL_SECONDS = 1.0

# Every move runs these, and building a statement takes longer than running it.
_ID = sa.bindparam("table_id_", type_=sa.String)
_REVISIONS = sa.select(tables.c.id, tables.c.revision).where(tables.c.id.in_(sa.bindparam("ids", expanding=True)))
_DUE = (
    sa.select(tables.c.id).where(tables.c.due_at <= sa.bindparam("now")).order_by(tables.c.due_at).limit(_DUE_AT_ONCE)
)
_REVISION_AND_HOLDER = sa.select(
    tables.c.revision,
    sa.select(tokens.c.holder)
    .where(tokens.c.table_id == _ID, tokens.c.digest == sa.bindparam("digest"))
    .scalar_subquery(),
).where(tables.c.id == _ID)
_SWAP = tables.update().where(tables.c.id == _ID, tables.c.revision == sa.bindparam("expected"))
_ADD_RECEIPT, _ADD_MOVE = receipts.insert(), moves.insert()


class SqlStore:
    """Any thread may use it."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._turn_to_write = Turns() if engine.dialect.name == "sqlite" else nullcontext()
        self._well_until = 0.0

    def write_table(self, table_id: str, write: TableWrite) -> bool:
        row = write.row | {"changed_at": datetime.now(UTC)}
        try:
            with self._writing() as connection:
                # The row comes first. That locks it, and a rival that waited for the lock then matches nothing.
                if write.expected is None:
                    connection.execute(tables.insert(), row | {"id": table_id})
                elif not prepared.run(connection, _SWAP, row | {"table_id_": table_id, "expected": write.expected}):
                    return False
                _write_beside_the_row(connection, table_id, write)
        except sa.exc.IntegrityError:
            if write.expected is not None or self.table_with_code(write.row["code"]) is None:
                raise
            return False
        return True

    def look_up(self, table_id: str, token_digest: str | None) -> tuple[int, int | None] | None:
        found = self._rows(_REVISION_AND_HOLDER, table_id_=table_id, digest=token_digest)
        return (found[0][0], found[0][1]) if found else None

    def table_row(self, table_id: str) -> Json | None:
        return next((row._asdict() for row in self._rows(tables.select().where(tables.c.id == table_id))), None)

    def game(self, table_id: str, number: int) -> Json | None:
        heads = self._column(sa.select(games.c.head).where(_the_game(table_id, number)))
        played = self._column(sa.select(moves.c.move).where(_its_moves(table_id, number)).order_by(moves.c.ply))
        return {**heads[0], "moves": played} if heads else None

    def motions(self, table_id: str, number: int, plies: range) -> list[str | None]:
        wanted = _its_moves(table_id, number), moves.c.ply.between(plies[0], plies[-1])
        return self._column(sa.select(moves.c.motion).where(*wanted).order_by(moves.c.ply))

    def has_receipt(self, table_id: str, version: int, digest: str) -> bool:
        wanted = receipts.c.table_id == table_id, receipts.c.version == version, receipts.c.digest == digest
        return bool(self._rows(sa.select(receipts.c.revision).where(*wanted)))

    def take_lease(self, table_id: str, revision: int, holder: int, runner: str, seconds: float) -> bool:
        now = datetime.now(UTC)
        free = tables.c.lease_until.is_(None) | (tables.c.lease_until <= now) | _leased_to(holder, runner)
        lease = {"lease_holder": holder, "lease_runner": runner, "lease_until": now + timedelta(seconds=seconds)}
        with self._writing() as connection:
            return (
                connection.execute(_SWAP.where(free), lease | {"table_id_": table_id, "expected": revision}).rowcount
                > 0
            )

    def last_held_lease(self, table_id: str, holder: int, runner: str) -> bool:
        return bool(self._rows(sa.select(tables.c.id).where(tables.c.id == table_id, _leased_to(holder, runner))))

    def table_with_code(self, code: str) -> str | None:
        return next(iter(self._column(sa.select(tables.c.id).where(tables.c.code == code))), None)

    def add_class(self, row: Json) -> bool:
        try:
            with self._writing() as connection:
                connection.execute(classes.insert(), row | {"changed_at": datetime.now(UTC)})
        except sa.exc.IntegrityError:
            if self.class_with_code(row["code"]) is None:
                raise
            return False
        return True

    def class_with_code(self, code: str) -> str | None:
        return next(iter(self._column(sa.select(classes.c.id).where(classes.c.code == code))), None)

    def class_with_card(self, card_digest: str) -> str | None:
        return next(iter(self._column(sa.select(pupils.c.class_id).where(pupils.c.card_digest == card_digest))), None)

    @contextmanager
    def open_class(self, class_id: str, *, writing: bool) -> Iterator[SqlClassRows | None]:
        with self._writing() if writing else self._engine.connect() as connection:
            if writing:  # This locks the class's row, so that its writers take turns, whatever their process.
                change = classes.update().values(revision=classes.c.revision + 1, changed_at=datetime.now(UTC))
                connection.execute(change.where(classes.c.id == class_id))
            row = connection.execute(classes.select().where(classes.c.id == class_id)).first()
            yield SqlClassRows(connection, row._asdict()) if row else None

    def check_writable(self) -> None:
        """A full disk still gives reads, so this adds a table and deletes it again."""
        if time.monotonic() >= self._well_until:
            table_id = keys.new_id()
            row = {"id": table_id, "code": table_id[:8], "seats": [], "changed_at": datetime.now(UTC)}
            row |= {"version": 0, "revision": 0, "game_number": 0, "taken_back": False, "hints": False}
            with self._writing() as connection:
                connection.execute(tables.insert(), row)
                connection.execute(tables.delete().where(tables.c.id == table_id))

    def revisions(self, table_ids: Sequence[str]) -> dict[str, int]:
        return {row[0]: row[1] for row in self._rows(_REVISIONS, ids=table_ids)}

    def due(self, now: float) -> list[str]:
        """The tables whose clock has run out, or whose bot should have moved by now."""
        return self._column(_DUE, now=now)

    def classes_with_pupils_removed(self, before: float) -> list[str]:
        return self._column(sa.select(pupils.c.class_id).where(pupils.c.removed_at <= int(before)).distinct())

    def delete_old_tables(self, unchanged_since: datetime) -> int:
        """Deletes a few, and says how many."""
        old = tables.c.changed_at < unchanged_since
        # Finding them reads every table, so that is done before the turn to write.
        if not (found := self._column(sa.select(tables.c.id).where(old).limit(_DELETED_AT_ONCE))):
            return 0
        with self._writing() as connection:
            return connection.execute(tables.delete().where(old, tables.c.id.in_(found))).rowcount

    def delete_old_class(self, unchanged_since: datetime) -> int:
        """Deletes one if there is one, a pupil at a time, and says how many."""
        old = sa.select(classes.c.id).where(classes.c.changed_at < unchanged_since)
        for class_id in self._column(old.limit(1)):
            still_old = old.where(classes.c.id == class_id).correlate(None)
            for number in self._column(sa.select(pupils.c.number).where(pupils.c.class_id == class_id)):
                with self._writing() as connection:
                    connection.execute(
                        pupils.delete().where(pupils.c.class_id.in_(still_old), pupils.c.number == number)
                    )
            with self._writing() as connection:
                return connection.execute(classes.delete().where(classes.c.id.in_(still_old))).rowcount
        return 0

    def _rows(self, query: sa.Executable, **values: object) -> Sequence[sa.Row[*tuple[Any, ...]]]:
        with self._engine.connect() as connection:
            return connection.execute(query, values).all()

    def _column(self, query: sa.Executable, **values: object) -> list[Any]:
        return [row[0] for row in self._rows(query, **values)]

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        try:
            with self._turn_to_write, self._engine.begin() as connection:
                yield connection
        except sa.exc.SQLAlchemyError:
            self._well_until = 0.0
            raise
        self._well_until = time.monotonic() + _WELL_SECONDS


def _write_beside_the_row(connection: sa.Connection, table_id: str, write: TableWrite) -> None:
    number, its = write.row["game_number"], {"table_id": table_id}
    if write.receipt:
        version, digest = write.receipt
        receipt = {**its, "version": version, "revision": write.expected, "digest": digest}
        prepared.run(connection, _ADD_RECEIPT, receipt)
    if write.token:
        connection.execute(tokens.insert(), {**its, "digest": write.token[0], "holder": write.token[1]})
    if write.new_game:
        connection.execute(games.insert(), {**its, "number": number, "head": write.head})
    elif write.head:
        connection.execute(games.update().where(_the_game(table_id, number)), {"head": write.head})
    if write.drops_moves:
        connection.execute(moves.delete().where(_its_moves(table_id, number), moves.c.ply > write.kept))
    for ply, (move, motion) in enumerate(write.moves, write.kept + 1):
        prepared.run(connection, _ADD_MOVE, {**its, "game_number": number, "ply": ply, "move": move, "motion": motion})


def _the_game(table_id: str, number: int) -> sa.ColumnElement[bool]:
    return (games.c.table_id == table_id) & (games.c.number == number)


def _its_moves(table_id: str, number: int) -> sa.ColumnElement[bool]:
    return (moves.c.table_id == table_id) & (moves.c.game_number == number)


def _leased_to(holder: int, runner: str) -> sa.ColumnElement[bool]:
    return (tables.c.lease_holder == holder) & (tables.c.lease_runner == runner)
