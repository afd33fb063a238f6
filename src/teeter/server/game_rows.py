"""A game as rows: its head, and one row for each move. The store calls these inside its own transactions."""

import json
from typing import Any

import sqlalchemy as sa

from teeter.core import Json
from teeter.play import Table
from teeter.server.schema import games, moves
from teeter.stacko import HandsGame

_ADD_MOVES = moves.insert()


def _head(table: Table) -> dict[str, Any]:
    return {**table.game.record(), "moves": [], **({"motion": []} if table.by_hand else {})}


def _the_game(table_id: str, number: int) -> sa.ColumnElement[bool]:
    return (games.c.table_id == table_id) & (games.c.number == number)


def _its_moves(table_id: str, number: int) -> sa.ColumnElement[bool]:
    return (moves.c.table_id == table_id) & (moves.c.game_number == number)


def add_game(connection: sa.Connection, table_id: str, table: Table) -> None:
    connection.execute(games.insert(), {"table_id": table_id, "number": table.game_number, "head": _head(table)})
    _add_moves(connection, table_id, table, stored=0)


def update_game(connection: sa.Connection, table_id: str, before: Table, after: Table) -> None:
    """One change adds moves, takes some off the end, sets or lifts a resignation, or names a player."""
    stored, kept = len(before.game.moves), len(after.game.moves)
    _add_moves(connection, table_id, after, stored)
    if kept < stored:
        connection.execute(moves.delete().where(_its_moves(table_id, after.game_number), moves.c.ply > kept))
    if (after.game.end, after.game.players) != (before.game.end, before.game.players):
        connection.execute(games.update().where(_the_game(table_id, after.game_number)), {"head": _head(after)})


def _add_moves(connection: sa.Connection, table_id: str, table: Table, stored: int) -> None:
    motion = table.game._motion_text if isinstance(table.game, HandsGame) else lambda _ply: None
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


def read_whole(connection: sa.Connection, table_id: str, number: int) -> Json:
    record = _read_record(connection, table_id, number)
    if "motion" in record:
        stored = connection.scalars(sa.select(moves.c.motion).where(_its_moves(table_id, number)).order_by(moves.c.ply))
        record["motion"] = [json.loads(text or "null") for text in stored]
    return record


def read_posed(connection: sa.Connection, table_id: str, number: int, ply: int | None = None) -> Json:
    """The record up to `ply`, with no motion but the poses of its last move."""
    record = _read_record(connection, table_id, number)
    record["moves"] = played = record["moves"][:ply]
    if "motion" in record and played:
        last = read_motion(connection, table_id, number, len(played))
        record["motion"] = [None] * (len(played) - 1) + [last and {"poses": json.loads(last)["poses"]}]
    return record


def read_motion(connection: sa.Connection, table_id: str, number: int, ply: int) -> str | None:
    text: str | None = connection.scalar(
        sa.select(moves.c.motion).where(_its_moves(table_id, number), moves.c.ply == ply)
    )
    return text
