"""`teeter.solve`. Each game's solver is imported on first use, since it needs Numba."""

from dataclasses import dataclass
from importlib import import_module
from typing import Literal

from teeter.core.arguments import positive
from teeter.core.errors import BadArgument, quote
from teeter.core.history import BaseGame
from teeter.core.protocol import Game


@dataclass(frozen=True, slots=True)
class Solution:
    """What the solver found. It holds as long as nobody misses."""

    value: Literal["win", "loss", "unknown"] = "unknown"  # With two players, for the one to move.
    best: str | None = None
    proven: bool = False  # The value is a proof or, alone, no play places more blocks.
    blocks: int | None = None  # Alone: the best score found, including the blocks already placed.
    line: tuple[str, ...] = ()  # Alone: the moves that reach it.


def solve(game: Game, seconds: float = 5) -> Solution:
    """Proves who wins a two-player game, or how many blocks one player can place. It knows the order of any piles."""
    if not isinstance(game, BaseGame):
        raise BadArgument("solve-not-a-game", value=quote(game))
    seconds = positive("seconds", seconds)
    if reason := out_of_scope(game):
        raise BadArgument(f"solve-{reason}", value=len(game.players))
    if game.over:
        if len(game.players) > 1:
            raise BadArgument("nothing-to-choose")
        return Solution(proven=True, blocks=len(game.view(None).board()["blocks"]))
    return search(game, seconds)


def out_of_scope(game: Game) -> str | None:
    if game.options.get("mode") == "hands":
        return "hands"
    return "too-many-players" if len(game.players) > 2 else None


def search(game: Game, seconds: float | None) -> Solution:
    """With no `seconds`, it takes as long as a proof needs, and gives the same answer on any machine."""
    found: Solution = import_module(f"teeter.bots.{game.name}.solver").solve(game, seconds)
    return found


def warm_up(game: str) -> None:
    """Compiles or loads one game's solver."""
    import_module(f"teeter.bots.{game}.solver").warm_up()
