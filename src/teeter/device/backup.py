"""Checks one table from a backup, and works out what restoring it changes. It stores nothing."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from teeter.core import Game, Json, TeeterError
from teeter.records import load_stored
from teeter.service import keys
from teeter.service.errors import Refused
from teeter.service.memory import MemoryStore
from teeter.service.messages import checked
from teeter.service.tables import HOST, Seat, Snapshot, Table, rows
from teeter.service.tables.creating import new_table
from teeter.service.tables.requests import TableRequest
from teeter.service.tables.saved import SavedTables
from teeter.stacko import UNTOUCHED, HandsGame, Turn

# A table's rows as JSON text, by the keys that MemoryStore gives them.
Rows = dict[str, str]

# The page counts versions with numbers that are exact only up to a limit.
_MOST_CHANGES = 2**31


def merge(body: Json, token: str, check_playable: Callable[[Snapshot], None]) -> Json:
    """`body` has the table's `id` and `rows`, and by their ids the device's tables that may be copies of it, `held`.

    The answer has the `id` to store it under, its `summary`, and its `rows`, or None if the device has all of its play.
    """
    table_id = body["id"]
    try:
        if not (table_id.startswith(token) and table_id.isascii() and table_id.isalnum() and len(table_id) <= 64):
            raise ValueError("Its id is not that of a table on a device.")
        table, earlier = _rebuilt(*_read(table_id, body["rows"]))
        check_playable(snapshot := Snapshot(table_id, table))
    except Exception as error:  # The rows can be any JSON, and an error that escapes would stop the worker.
        raise Refused("bad-backup", f"A game in the backup is damaged: {error}") from None
    summary = {
        "game": table.game.record()["game"],
        "seats": [{"name": seat.name, "bot": seat.bot, "open": seat.open} for seat in table.seats],
        "players": json.loads(snapshot.view(None))["players"],
        "moves": len(table.game.moves),
        "over": table.game.over,
    }
    play = _play([game.record() for game in (*earlier, table.game)])
    copies = {held_id: copy for held_id, held in body["held"].items() if (copy := _copy(held_id, held, table.code))}
    if any(own[: len(play)] == play for _, own in copies.values()):
        return {"id": table_id, "summary": summary, "rows": None}
    if behind := [held_id for held_id, (_, own) in copies.items() if play[: len(own)] == own]:
        table_id = table_id if table_id in behind else behind[0]
        # Both numbers must rise, so that an open tab follows and a move sent for the old position is refused.
        row = copies[table_id][0]
        version, revision = max(table.version, row["version"] + 1), max(table.revision, row["revision"] + 1)
        table = replace(table, version=version, revision=revision)
    elif table_id in body["held"]:
        table_id = token + keys.new_id()
    return {"id": table_id, "summary": summary, "rows": _written(table_id, table, earlier, token)}


def _read(table_id: str, texts: Rows) -> tuple[Json, list[Json]]:
    """The table's own row, and the record of each of its games."""
    store = MemoryStore()
    store.load(texts)
    row = json.loads(texts[f"table/{table_id}"])
    return row, [SavedTables(store).record(table_id, number) for number in range(1, row["game_number"] + 1)]


def _rebuilt(row: Json, records: list[Json]) -> tuple[Table, list[Game]]:
    """The table and its earlier games. They pass the checks of a new table, and the clock waits for the next move."""
    seats = [{key: seat.get(key) for key in ("name", "bot", "animal", "colour", "help")} for seat in row["seats"]]
    clock = row["clock"] and row["clock"]["seconds"]
    request = checked(TableRequest, {"record": records[-1], "seats": seats, "clock": clock, "hints": row["hints"]})
    table = new_table(request, load_stored)
    earlier = [load_stored(record) for record in records[:-1]]
    if not all(game.over for game in earlier):
        raise ValueError("A game before the last one is unfinished.")
    counts = {name: row[name] for name in ("version", "revision")}
    if not all(type(count) is int and 0 <= count < _MOST_CHANGES for count in counts.values()):
        raise ValueError("Its version or revision is out of range.")
    code = keys.find_code("table", row["code"], lambda code: code)["id"]
    turn, taken_back = _turn(table.game, row["turn"]), row["taken_back"] is True
    seats_now = tuple(
        _with_history(*pair, len(earlier), len(seats)) for pair in zip(table.seats, row["seats"], strict=True)
    )
    return replace(
        table, **counts, seats=seats_now, game_number=len(records), code=code, turn=turn, taken_back=taken_back
    ), earlier


def _with_history(seat: Seat, stored: Json, games: int, seats: int) -> Seat:
    """The seat with the games that its player has won, and where they sat."""
    earlier, won = tuple(stored.get("earlier", ())), tuple(stored.get("won", ()))
    fits = len(earlier) in (0, games) and set(earlier) <= set(range(seats)) and set(won) <= set(range(1, games + 1))
    if not (fits and all(type(number) is int for number in earlier + won)):
        raise ValueError("A player's earlier games do not fit the table.")
    return replace(seat, earlier=earlier, won=won)


def _turn(game: Game, turn: Json | None) -> Turn:
    """A drawn block or the start of a fall. A mere nudge names no block, so it cannot be checked and is dropped."""
    if not (turn and isinstance(game, HandsGame) and not game.over and (place := turn["drawn"] or turn["toppled"])):
        return UNTOUCHED
    drawn, toppled = bool(turn["drawn"]), bool(turn["toppled"])
    try:
        return game._touch(UNTOUCHED, place, turn["poses"], drawn, toppled)
    except TeeterError:  # The poses may come from an earlier nudge of another block.
        return game._touch(UNTOUCHED, place, None, drawn, toppled)


def _copy(table_id: str, texts: Rows, code: str) -> tuple[Json, list[Any]] | None:
    """The row and the play of one of the device's tables. None if it has another code, or cannot be read."""
    try:
        row, records = _read(table_id, texts)
        return (row, _play(records)) if row["code"] == code else None
    except (Refused, LookupError, TypeError, ValueError):
        return None


def _play(records: list[Json]) -> list[Any]:
    """All that has happened at a table, in order. A copy that was played further starts with the same steps."""
    steps: list[Any] = []
    for record in records:
        steps.append([record[key] for key in ("game", "options", "setup")])
        steps.extend(zip(record["moves"], record.get("motion") or [None] * len(record["moves"]), strict=True))
        steps.extend([record["end"]] if record.get("end") else [])
    return steps


def _written(table_id: str, table: Table, earlier: list[Game], token: str) -> dict[str, str | None]:
    written: dict[str, str | None] = {}
    store, before = MemoryStore(written.update), None
    for number, game in enumerate((*earlier, table.game), 1):
        # No bot is to move in a finished game, so the seats of the last game will do for all.
        after = replace(table, game=game, game_number=number)
        store.write_table(table_id, rows.write_for(before, after, None, (keys.digest(token), HOST)))
        before = after
    return written
