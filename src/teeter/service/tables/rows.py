"""Turns a table into the store's rows, and back."""

import json
import time
from dataclasses import asdict

from teeter.core import Game, Json
from teeter.records import load_stored
from teeter.service.store import TableWrite
from teeter.service.tables.parts import Clock, Seat, Takeback
from teeter.service.tables.table import Table
from teeter.stacko import UNTOUCHED, HandsGame, Turn

# A bot's turn is left this long to the process that brought it about, so that other processes do not search as well.
HEAD_START_SECONDS = 2.0
# The stored head of a short game has this key. A head from before the option `floors` may hold anything under its name.
_FLOORS_APPLY = "floors_apply"


def write_for(before: Table | None, after: Table, receipt: str | None, token: tuple[str, int] | None) -> TableWrite:
    """One change starts a game, adds moves, takes some off the end, sets or lifts a resignation, or names a player."""
    game, earlier = after.game, before.game if before and before.game_number == after.game_number else None
    moves, stored = game.moves, len(earlier.moves) if earlier else 0
    head: Json | None = None
    if earlier is None or _head_facts(game) != _head_facts(earlier):
        head = (game._record_without_motion() if isinstance(game, HandsGame) else game.record()) | {"moves": []}
        if "floors" in game.options:
            head[_FLOORS_APPLY] = True
    added = enumerate(moves[stored:], stored + 1)
    return TableWrite(
        expected=before.revision if before else None,
        row=_changed_columns(before, after),
        head=head,
        new_game=earlier is None,
        kept=min(stored, len(moves)),
        drops_moves=len(moves) < stored,
        moves=[(move, game._motion_text(ply) if isinstance(game, HandsGame) else None) for ply, move in added],
        receipt=(before.version, receipt) if before and receipt else None,
        token=token,
    )


def _head_facts(game: Game) -> object:
    return game.end, game.players, isinstance(game, HandsGame) and game._unknown


def _changed_columns(before: Table | None, table: Table) -> Json:
    row: Json = {} if before else {"code": table.code, "hints": table.hints}
    row.update(
        version=table.version, revision=table.revision, game_number=table.game_number, taken_back=table.taken_back
    )
    # Writing this column rewrites its index in a database, even with the same value.
    if before is None or any(each.awaits_bot or each.clock for each in (before, table)):
        row["due_at"] = time.time() + HEAD_START_SECONDS if table.awaits_bot else table.clock and table.clock.deadline
    if before is None or table.seats != before.seats:
        row["seats"] = [asdict(seat) for seat in table.seats]
    if before is None or (table.turn, table.clock, table.takeback) != (before.turn, before.clock, before.takeback):
        row["turn"] = None if table.turn == UNTOUCHED else table.turn._asdict()
        row["clock"] = table.clock and asdict(table.clock)
        row["takeback"] = table.takeback and asdict(table.takeback)
    return row


def record_from(stored: Json) -> Json:
    """The record of a stored game. A `floors` that had no meaning when it was stored is kept as `former_floors`."""
    record = {key: value for key, value in stored.items() if key != _FLOORS_APPLY}
    if record["game"] == "angles" and not stored.get(_FLOORS_APPLY):
        record["options"] = {
            f"former_{key}" if key.strip().lower() == "floors" else key: value
            for key, value in record["options"].items()
        }
    return record


def with_last_poses(record: Json, motion: str | None) -> Json:
    """A game by hand with no motion but the poses of its last move, so that its cost does not grow."""
    last = motion and {"poses": json.loads(motion)["poses"]}
    return record | {"motion": [None] * (len(record["moves"]) - 1) + [last]}


def seat_from(stored: Json) -> Seat:
    lists: Json = {key: tuple(stored.get(key, ())) for key in ("earlier", "won")}
    return Seat(**stored | lists)


def table_from(row: Json, record: Json) -> Table:
    turn, takeback = row["turn"], row["takeback"]
    return Table(
        load_stored(record),
        tuple(map(seat_from, row["seats"])),
        turn=Turn(**turn | {"poses": turn["poses"] and tuple(map(tuple, turn["poses"]))}) if turn else UNTOUCHED,
        clock=row["clock"] and Clock(**row["clock"]),
        takeback=takeback and Takeback(**takeback | {"agreed": tuple(takeback["agreed"])}),
        **{column: row[column] for column in ("version", "game_number", "revision", "code", "taken_back", "hints")},
    )
