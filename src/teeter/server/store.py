"""Reads and writes tables. The database is the only truth: every write is a compare-and-swap on the revision."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

import teeter
from teeter.core import Game, Json
from teeter.play import HOST, Clock, Holder, Seat, Table, Takeback
from teeter.server import game_rows
from teeter.server.problems import Refused
from teeter.server.schema import receipts, tables, tokens
from teeter.stacko import UNTOUCHED, Turn

# A bot's turn is left this long to the process that brought it about, so that the others do not think as well.
HEAD_START_SECONDS = 2.0
# Sweeping and deleting take this many tables at a time, so that neither holds up play.
_BATCH = 200

# Every move runs these, and building a statement takes longer than running it.
_ID = sa.bindparam("table_id_", type_=sa.String)
_REVISION = sa.select(tables.c.revision).where(tables.c.id == _ID)
_REVISIONS = sa.select(tables.c.id, tables.c.revision).where(tables.c.id.in_(sa.bindparam("ids", expanding=True)))
_DUE = sa.select(tables.c.id).where(tables.c.due_at <= sa.bindparam("now")).order_by(tables.c.due_at).limit(_BATCH)
_REVISION_AND_HOLDER = sa.select(
    tables.c.revision,
    sa.select(tokens.c.holder)
    .where(tokens.c.table_id == _ID, tokens.c.digest == sa.bindparam("digest"))
    .scalar_subquery(),
).where(tables.c.id == _ID)
_SWAP = tables.update().where(tables.c.id == _ID, tables.c.revision == sa.bindparam("expected"))
_ADD_RECEIPT = receipts.insert()


def no_such_table() -> Refused:
    return Refused("no-such-table", "There is no such table.")


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self.embedded = engine.dialect.name == "sqlite"
        # SQLite has one writer at a time, and makes the others poll with growing sleeps. A lock wakes them at once.
        self._turn_to_write = threading.Lock() if self.embedded else nullcontext()

    def ping(self) -> None:
        with self._engine.connect() as connection:
            connection.execute(sa.select(tables.c.id).limit(1)).all()

    def create(self, table_id: str, table: Table, token_digest: str) -> bool:
        """Stores a new table with its host's token, unless another table has its code."""
        try:
            with self.writing() as connection:
                fixed = {"id": table_id, "code": table.code, "hints": table.hints}
                connection.execute(tables.insert(), fixed | _columns(table))
                connection.execute(tokens.insert(), {"table_id": table_id, "digest": token_digest, "holder": HOST})
                game_rows.add_game(connection, table_id, table)
        except sa.exc.IntegrityError:
            if self.table_with_code(table.code) is None:
                raise
            return False
        return True

    def swap(
        self,
        table_id: str,
        before: Table,
        after: Table,
        receipt: str | None = None,
        token: tuple[str, Holder] | None = None,
    ) -> bool:
        """Stores `after`, and a new token's digest, if the table is still at the revision of `before`."""
        row = {"table_id_": table_id, "expected": before.revision, **_columns(after, before)}
        with self.writing() as connection:
            # This comes first: it locks the table's row, and a rival that waited for the lock then matches nothing.
            if connection.execute(_SWAP, row).rowcount == 0:
                return False
            if receipt is not None:
                at = {"table_id": table_id, "version": before.version, "revision": before.revision}
                connection.execute(_ADD_RECEIPT, {**at, "digest": receipt})
            if token is not None:
                connection.execute(tokens.insert(), {"table_id": table_id, "digest": token[0], "holder": token[1]})
            if after.game_number == before.game_number:
                game_rows.update_game(connection, table_id, before, after)
            else:
                game_rows.add_game(connection, table_id, after)
            return True

    def look_up(self, table_id: str, token_digest: str | None) -> tuple[int, int | None] | None:
        """The table's revision and the token's holder, if there is such a table."""
        with self._engine.connect() as connection:
            row = connection.execute(_REVISION_AND_HOLDER, {"table_id_": table_id, "digest": token_digest}).first()
        return None if row is None else (row[0], row[1])

    def load(self, table_id: str) -> Table:
        """Of all its game's motion, the table holds only the latest poses, so that its cost does not grow."""
        row, record = self._read(table_id, lambda connection, now: game_rows.read_posed(connection, table_id, now))
        return Table(
            teeter.load(record),
            tuple(Seat(**seat) for seat in row.seats),
            row.version,
            row.game_number,
            _read_turn(row.turn),
            row.revision,
            row.code,
            row.clock and Clock(**row.clock),
            row.takeback and Takeback(**row.takeback | {"agreed": tuple(row.takeback["agreed"])}),
            row.taken_back,
            row.hints,
        )

    def load_at(self, table_id: str, version: int, ply: int) -> Game | None:
        """The game after `ply` moves, with that move's poses. None if the table has left `version`."""
        row, record = self._read(table_id, lambda connection, now: game_rows.read_posed(connection, table_id, now, ply))
        return teeter.load(record | {"end": None}) if row.version == version else None

    def record(self, table_id: str, game_number: int) -> dict[str, Any]:
        """The whole record, with every motion."""
        return self._read(table_id, lambda connection, _: game_rows.read_whole(connection, table_id, game_number))[1]

    def motion(self, table_id: str, game_number: int, ply: int) -> str | None:
        with self._engine.connect() as connection:
            return game_rows.read_motion(connection, table_id, game_number, ply)

    def take_lease(self, table_id: str, revision: int, holder: int, runner: str, seconds: float) -> bool:
        """Gives or renews the lease, unless another runner's is fresh or the table has left `revision`."""
        now = datetime.now(UTC)
        free = tables.c.lease_until.is_(None) | (tables.c.lease_until <= now) | _leased_to(holder, runner)
        lease = {"lease_holder": holder, "lease_runner": runner, "lease_until": now + timedelta(seconds=seconds)}
        with self.writing() as connection:
            row = {"table_id_": table_id, "expected": revision, **lease}
            return connection.execute(_SWAP.where(free), row).rowcount > 0

    def last_held_lease(self, table_id: str, holder: int, runner: str) -> bool:
        query = sa.select(tables.c.id).where(tables.c.id == table_id, _leased_to(holder, runner))
        with self._engine.connect() as connection:
            return connection.scalar(query) is not None

    def has_receipt(self, table_id: str, version: int, receipt: str) -> bool:
        at = receipts.c.table_id == table_id, receipts.c.version == version
        with self._engine.connect() as connection:
            return connection.scalar(sa.select(sa.exists().where(*at, receipts.c.digest == receipt))) is True

    def table_with_code(self, code: str) -> str | None:
        with self._engine.connect() as connection:
            table_id: str | None = connection.scalar(sa.select(tables.c.id).where(tables.c.code == code))
        return table_id

    def revisions(self, table_ids: Sequence[str]) -> dict[str, int]:
        with self._engine.connect() as connection:
            return {row[0]: row[1] for row in connection.execute(_REVISIONS, {"ids": table_ids}).all()}

    def due(self, now: float) -> list[str]:
        """The tables whose clock has run out, or whose bot should have moved by now."""
        with self._engine.connect() as connection:
            return list(connection.scalars(_DUE, {"now": now}))

    def delete_some(self, unchanged_since: datetime) -> int:
        """Deletes a batch of old tables, with all their games, and says how many."""
        old = tables.c.changed_at < unchanged_since
        # A locked row is being played, or deleted by another process.
        batch = sa.select(tables.c.id).where(old).limit(_BATCH).with_for_update(skip_locked=True).correlate(None)
        with self.writing() as connection:
            return connection.execute(tables.delete().where(old, tables.c.id.in_(batch))).rowcount

    def _read(self, table_id: str, read: Callable[[sa.Connection, int], Json]) -> tuple[sa.Row[Any], Json]:
        """The table's row, and what `read` makes of its game number, both at one revision."""
        with self._engine.connect() as connection:
            while True:
                try:
                    row = connection.execute(tables.select().where(tables.c.id == table_id)).one()
                    record = read(connection, row.game_number)
                except sa.exc.NoResultFound:
                    raise no_such_table() from None
                # The reads share no snapshot, but they agree if no write came between them.
                if connection.scalar(_REVISION, {"table_id_": table_id}) == row.revision:
                    return row, record

    def reading(self) -> sa.Connection:
        return self._engine.connect()

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with self._turn_to_write, self._engine.begin() as connection:
            yield connection


def _columns(table: Table, before: Table | None = None) -> dict[str, Any]:
    """The table's row, less what is known to be stored already."""
    columns: dict[str, Any] = {
        "version": table.version,
        "revision": table.revision,
        "game_number": table.game_number,
        "taken_back": table.taken_back,
        "changed_at": datetime.now(UTC),
    }
    # Writing this column rewrites its index, even with the same value.
    if before is None or any(each.server_to_move or each.clock for each in (before, table)):
        soon = time.time() + HEAD_START_SECONDS
        columns["due_at"] = soon if table.server_to_move else table.clock and table.clock.deadline
    if before is None or table.seats != before.seats:
        columns["seats"] = [asdict(seat) for seat in table.seats]
    if before is None or (table.turn, table.clock, table.takeback) != (before.turn, before.clock, before.takeback):
        columns["turn"] = None if table.turn == UNTOUCHED else table.turn._asdict()
        columns["clock"] = table.clock and asdict(table.clock)
        columns["takeback"] = table.takeback and asdict(table.takeback)
    return columns


def _read_turn(stored: Json | None) -> Turn:
    if stored is None:
        return UNTOUCHED
    return Turn(stored["poses"] and tuple(map(tuple, stored["poses"])), stored["drawn"], stored["toppled"])


def _leased_to(holder: int, runner: str) -> sa.ColumnElement[bool]:
    return (tables.c.lease_holder == holder) & (tables.c.lease_runner == runner)
