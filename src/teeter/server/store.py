"""Reads and writes tables. The database is the only truth: every write is a compare-and-swap on the version."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

import teeter
from teeter.core import Game, Json
from teeter.play import Seat, Table
from teeter.server.schema import games, moves, receipts, tables, tokens
from teeter.stacko import UNTOUCHED, HandsGame, Turn

# Every move runs these, and building a statement takes longer than running it.
_ID = sa.bindparam("table_id_", type_=sa.String)
_VERSION = sa.select(tables.c.version).where(tables.c.id == _ID)
_VERSION_AND_HOLDER = sa.select(
    tables.c.version,
    sa.select(tokens.c.holder)
    .where(tokens.c.table_id == _ID, tokens.c.digest == sa.bindparam("digest"))
    .scalar_subquery(),
).where(tables.c.id == _ID)
_SWAP = tables.update().where(tables.c.id == _ID, tables.c.version == sa.bindparam("expected"))
_ADD_MOVES = moves.insert()
_ADD_RECEIPT = receipts.insert()


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        # SQLite has one writer at a time, and makes the others poll with growing sleeps. A lock wakes them at once.
        self._turn_to_write = threading.Lock() if engine.dialect.name == "sqlite" else nullcontext()

    def ping(self) -> None:
        with self._engine.connect() as connection:
            connection.execute(sa.select(tables.c.id).limit(1)).all()

    def create(self, table_id: str, table: Table, holder: int, token_digest: str) -> None:
        with self._writing() as connection:
            connection.execute(tables.insert(), {"id": table_id, **_columns(table)})
            connection.execute(tokens.insert(), {"table_id": table_id, "digest": token_digest, "holder": holder})
            _add_game(connection, table_id, table)

    def swap(self, table_id: str, before: Table, after: Table, receipt: str | None = None) -> bool:
        """Stores `after` if the table is still at the version of `before`, and says whether it was."""
        with self._writing() as connection:
            row = {"table_id_": table_id, "expected": before.version, **_columns(after)}
            if connection.execute(_SWAP, row).rowcount == 0:
                return False
            if receipt is not None:
                connection.execute(_ADD_RECEIPT, {"table_id": table_id, "version": before.version, "digest": receipt})
            if after.game_number == before.game_number:
                _update_game(connection, table_id, before, after)
            else:
                _add_game(connection, table_id, after)
            return True

    def look_up(self, table_id: str, token_digest: str | None) -> tuple[int, int | None] | None:
        """The table's version and the token's holder, if there is such a table."""
        with self._engine.connect() as connection:
            row = connection.execute(_VERSION_AND_HOLDER, {"table_id_": table_id, "digest": token_digest}).first()
        return None if row is None else (row[0], row[1])

    def load(self, table_id: str) -> Table:
        """Of all its game's motion, the table holds only the latest poses, so that its cost does not grow."""
        row, record = self._read(table_id, lambda connection, now: _read_posed(connection, table_id, now))
        seats = tuple(Seat(**seat) for seat in row.seats)
        return Table(teeter.load(record), seats, row.version, row.game_number, _read_turn(row.turn))

    def load_at(self, table_id: str, version: int, ply: int) -> Game | None:
        """The game after `ply` moves, with that move's poses. None if the table has left `version`."""
        row, record = self._read(table_id, lambda connection, now: _read_posed(connection, table_id, now, ply))
        return teeter.load(record | {"end": None}) if row.version == version else None

    def record(self, table_id: str, game_number: int) -> dict[str, Any]:
        """The whole record, with every motion."""
        return self._read(table_id, lambda connection, _: _read_whole(connection, table_id, game_number))[1]

    def motion(self, table_id: str, game_number: int, ply: int) -> str | None:
        with self._engine.connect() as connection:
            return _read_motion(connection, table_id, game_number, ply)

    def take_lease(self, table_id: str, version: int, holder: int, runner: str, seconds: float) -> bool:
        """Gives or renews the lease, unless another runner's is fresh or the table has left `version`."""
        now = datetime.now(UTC)
        free = tables.c.lease_until.is_(None) | (tables.c.lease_until <= now) | _leased_to(holder, runner)
        lease = {"lease_holder": holder, "lease_runner": runner, "lease_until": now + timedelta(seconds=seconds)}
        with self._writing() as connection:
            row = {"table_id_": table_id, "expected": version, **lease}
            return connection.execute(_SWAP.where(free), row).rowcount > 0

    def last_held_lease(self, table_id: str, holder: int, runner: str) -> bool:
        query = sa.select(tables.c.id).where(tables.c.id == table_id, _leased_to(holder, runner))
        with self._engine.connect() as connection:
            return connection.scalar(query) is not None

    def receipt(self, table_id: str, version: int) -> str | None:
        query = sa.select(receipts.c.digest).where(receipts.c.table_id == table_id, receipts.c.version == version)
        with self._engine.connect() as connection:
            digest: str | None = connection.scalar(query)
        return digest

    def waiting_for_bots(self) -> list[str]:
        with self._engine.connect() as connection:
            return list(connection.scalars(sa.select(tables.c.id).where(tables.c.bot_to_move == sa.true())))

    def _read(self, table_id: str, read: Callable[[sa.Connection, int], Json]) -> tuple[sa.Row[Any], Json]:
        """The table's row, and what `read` makes of its game number, both at one version."""
        with self._engine.connect() as connection:
            while True:
                row = connection.execute(tables.select().where(tables.c.id == table_id)).one()
                record = read(connection, row.game_number)
                # The reads share no snapshot, but they agree if no write came between them.
                if connection.scalar(_VERSION, {"table_id_": table_id}) == row.version:
                    return row, record

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        with self._turn_to_write, self._engine.begin() as connection:
            yield connection


def _columns(table: Table) -> dict[str, Any]:
    return {
        "version": table.version,
        "game_number": table.game_number,
        "seats": [asdict(seat) for seat in table.seats],
        "bot_to_move": table.server_to_move,
        "turn": None if table.turn == UNTOUCHED else table.turn._asdict(),
        "changed_at": datetime.now(UTC),
    }


def _read_turn(stored: Json | None) -> Turn:
    if stored is None:
        return UNTOUCHED
    return Turn(stored["poses"] and tuple(map(tuple, stored["poses"])), stored["drawn"], stored["toppled"])


def _leased_to(holder: int, runner: str) -> sa.ColumnElement[bool]:
    return (tables.c.lease_holder == holder) & (tables.c.lease_runner == runner)


def _head(table: Table) -> dict[str, Any]:
    return {**table.game.record(), "moves": [], **({"motion": []} if table.by_hand else {})}


def _the_game(table_id: str, number: int) -> sa.ColumnElement[bool]:
    return (games.c.table_id == table_id) & (games.c.number == number)


def _its_moves(table_id: str, number: int) -> sa.ColumnElement[bool]:
    return (moves.c.table_id == table_id) & (moves.c.game_number == number)


def _add_game(connection: sa.Connection, table_id: str, table: Table) -> None:
    connection.execute(games.insert(), {"table_id": table_id, "number": table.game_number, "head": _head(table)})
    _add_moves(connection, table_id, table, stored=0)


def _update_game(connection: sa.Connection, table_id: str, before: Table, after: Table) -> None:
    """One change adds moves, takes some off the end, or sets or lifts a resignation."""
    stored, kept = len(before.game.moves), len(after.game.moves)
    _add_moves(connection, table_id, after, stored)
    if kept < stored:
        connection.execute(moves.delete().where(_its_moves(table_id, after.game_number), moves.c.ply > kept))
    if after.game.end != before.game.end:
        connection.execute(games.update().where(_the_game(table_id, after.game_number)), {"head": _head(after)})


def _add_moves(connection: sa.Connection, table_id: str, table: Table, stored: int) -> None:
    motion = table.game.motion_text if isinstance(table.game, HandsGame) else lambda _ply: None
    rows = [
        {"table_id": table_id, "game_number": table.game_number, "ply": ply, "move": move, "motion": motion(ply)}
        for ply, move in enumerate(table.game.moves[stored:], stored + 1)
    ]
    if rows:
        connection.execute(_ADD_MOVES, rows)


def _read_record(connection: sa.Connection, table_id: str, number: int) -> dict[str, Any]:
    head = connection.execute(sa.select(games.c.head).where(_the_game(table_id, number))).scalar_one()
    played = connection.scalars(sa.select(moves.c.move).where(_its_moves(table_id, number)).order_by(moves.c.ply))
    return {**head, "moves": list(played)}


def _read_whole(connection: sa.Connection, table_id: str, number: int) -> Json:
    record = _read_record(connection, table_id, number)
    if "motion" in record:
        stored = connection.scalars(sa.select(moves.c.motion).where(_its_moves(table_id, number)).order_by(moves.c.ply))
        record["motion"] = [json.loads(text or "null") for text in stored]
    return record


def _read_posed(connection: sa.Connection, table_id: str, number: int, ply: int | None = None) -> Json:
    """The record up to `ply`, with no motion but the poses of its last move."""
    record = _read_record(connection, table_id, number)
    record["moves"] = played = record["moves"][:ply]
    if "motion" in record and played:
        last = _read_motion(connection, table_id, number, len(played))
        record["motion"] = [None] * (len(played) - 1) + [last and {"poses": json.loads(last)["poses"]}]
    return record


def _read_motion(connection: sa.Connection, table_id: str, number: int, ply: int) -> str | None:
    text: str | None = connection.scalar(
        sa.select(moves.c.motion).where(_its_moves(table_id, number), moves.c.ply == ply)
    )
    return text
