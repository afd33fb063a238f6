"""The compiled levels. Each game's search is imported on first use, so that the other levels do not load it."""

import random
from collections import deque
from importlib import import_module
from typing import Any, cast, get_args

from teeter.bots import solving
from teeter.bots.assessment import Outlook, Strength
from teeter.core.history import BaseGame
from teeter.core.protocol import Analysis, View

STRENGTHS: tuple[Strength, ...] = get_args(Strength)

# The latest games in which `expert` has played a move that it had proved to win, each up to that move.
# They belong to the process, since a server makes a new bot for every move.
_won: deque[int] = deque(maxlen=4096)


def assess(view: View, level: Strength, rng: random.Random, effort: float = 1) -> Analysis | Outlook:
    search = import_module(f"teeter.bots.{view.name}.search")
    found: Analysis | Outlook = search.assess(view, level, rng, effort)
    return found


def decide(level: Strength, view: View, rng: random.Random, effort: float = 1) -> Analysis | Outlook:
    """Like `assess`. But once `expert` has proved a win for two, it searches on past its budget to keep that win."""
    found, seat = assess(view, level, rng, effort), view.to_move
    if not _keeps_wins(level, view):
        return found
    assert isinstance(found, Analysis)
    assert seat is not None
    if not found.proved and _was_won(view):
        solution = solving.search(view.sample(0), None)
        if solution.value == "win" and solution.best:  # The other player may have missed.
            found = Analysis(solution.best, (1.0 - seat, float(seat)), True)
    if found.proved and found.chances[seat]:
        _won.append(_game_with(view, [*view.moves, found.best]))
    return found


def choose(level: Strength, view: View, rng: random.Random) -> str:
    moves = view.legal_moves()
    if len(moves) > 1:
        return decide(level, view, rng).best
    if _keeps_wins(level, view) and _was_won(view):
        _won.append(_game_with(view, view.moves + moves))
    return moves[0]


def _keeps_wins(level: Strength, view: View) -> bool:
    return level == "expert" and len(view.players) == 2


def _was_won(view: View) -> bool:
    own = [ply for ply, seat in enumerate(view.movers, 1) if seat == view.to_move]
    return bool(own) and _game_with(view, view.moves[: own[-1]]) in _won


def _game_with(view: View, moves: list[str]) -> int:
    """With piles, the solver proves a win only once the whole deal is known. A sample is then the true game."""
    deal = cast(BaseGame[Any], view.sample(0))._setup
    return hash((tuple(view.options.items()), deal, tuple(moves)))


def warm_up(game: str) -> None:
    """Compiles or loads one game's search."""
    import_module(f"teeter.bots.{game}.search").warm_up()
