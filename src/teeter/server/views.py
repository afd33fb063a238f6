"""Turns a table into what a caller may see. The game is read only through its view, so no hidden card gets out."""

import json
from typing import Any

from teeter.core import Game, View
from teeter.play import Holder, Table


def to_json(value: object) -> str:
    # ASCII, because text that came from a file or a request may hold a lone surrogate, which UTF-8 cannot carry.
    return json.dumps(value, separators=(",", ":"))


class Snapshot:
    """One version of a table. What everyone sees of it is worked out once, however many are watching."""

    def __init__(self, table_id: str, table: Table, shown: Game | None = None) -> None:
        self.id = table_id
        self.table = table
        self._common = to_json(_common_part(table_id, table, table.view() if shown is None else shown.view(None)))

    def view(self, holder: Holder | None) -> str:
        """The JSON text of the view for one holder, or for a watcher."""
        own = {
            "you": self.table.seats_of(holder),
            # One token holds all the people's seats, so a take-back never waits for anybody's consent.
            "takeback": {"possible": self.table.can_take_back(holder), "agreed": []},
        }
        return f"{self._common[:-1]},{to_json(own)[1:]}"


def _common_part(table_id: str, table: Table, public: View) -> dict[str, Any]:
    return {
        "id": table_id,
        "game": public.name,
        "version": table.version,
        "game_number": table.game_number,
        "options": public.options,
        "seats": [{"name": seat.name, "bot": seat.bot} for seat in table.seats],
        "moves": public.moves,
        "movers": public.movers,
        "to_move": public.to_move,
        "legal": public.legal_moves(),
        "over": public.over,
        "winners": public.winners,
        "end": public.end,
        "board": public.board(),
    }
