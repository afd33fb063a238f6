"""Turns a table into what a caller may see. The game is read only through its view, so no hidden card gets out."""

import json
import time
from typing import Any

from teeter.core import Game, View
from teeter.play import HOST, Clock, Holder, Table, coaching, takeback

# ASCII, because text that came from a file or a request may hold a lone surrogate, which UTF-8 cannot carry.
to_json = json.JSONEncoder(separators=(",", ":")).encode


class Snapshot:
    """One revision of a table. What everyone sees of it is worked out once, however many are watching."""

    __slots__ = ("_common", "id", "table")

    def __init__(self, table_id: str, table: Table, shown: Game | None = None) -> None:
        self.id = table_id
        self.table = table
        self._common = to_json(_common_part(table_id, table, table.view() if shown is None else shown.view(None)))

    def view(self, holder: Holder | None) -> str:
        """The JSON text of the view for one holder, or for a watcher."""
        table = self.table
        agreed = table.takeback.agreed if table.takeback else ()
        own = {
            "you": table.seats_of(holder),
            "host": holder == HOST,
            "clock": table.clock and _clock(table.clock),
            "takeback": {
                "possible": takeback.possible(table, holder),
                "agreed": table.seats_of_any(agreed),
                "asked_by": table.takeback and table.takeback.seat,
            },
        }
        return f"{self._common[:-1]},{to_json(own)[1:]}"


def _clock(clock: Clock) -> dict[str, int | None]:
    """Time left rather than a deadline, since a device's own clock may be wrong."""
    left = None if clock.deadline is None else max(0, round(1000 * (clock.deadline - time.time())))
    return {"seconds": clock.seconds, "left_ms": left}


def _common_part(table_id: str, table: Table, public: View) -> dict[str, Any]:
    return {
        "id": table_id,
        "code": table.code,
        "game": public.name,
        "version": table.version,
        "revision": table.revision,
        "game_number": table.game_number,
        "options": public.options,
        "seats": [
            {"name": seat.name, "bot": seat.bot, "open": seat.open, "stand_in": seat.stand_in} for seat in table.seats
        ],
        "moves": public.moves,
        "movers": public.movers,
        "to_move": public.to_move,
        "bot_to_move": table.bot_to_move,
        "hints": coaching.hints_allowed(table),
        "legal": public.legal_moves(),
        "over": public.over,
        "winners": public.winners,
        "end": public.end,
        "board": public.board(),
    }
