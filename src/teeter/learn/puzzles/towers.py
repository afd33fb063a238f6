"""Perfect towers: finishing one, and measuring how hard that is."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import cast

from teeter.angles import AnglesGame
from teeter.angles.geometry import CARDS, CELLS, move_names, placements
from teeter.angles.tower import filled
from teeter.core import Game

_SLICES = 2_000


def finish(game: Game, seed: int = 0) -> list[str] | None:
    """The moves that make a solo game a perfect tower, if the solver finds any within its budget.

    Every tower puzzle is cut from this result, so a new order of moves in `TowerSearch.perfect` would give released
    names other positions. The pins in tests/released notice that.
    """
    # Importing the solver loads Numba, which a name or a Stacko puzzle has no use for.
    from teeter.bots.angles.solver.one_player import TowerSearch
    from teeter.bots.angles.solver.table import table_for
    from teeter.jit.threads import CountingClock

    position = cast(AnglesGame, game)._position
    search = TowerSearch(position, seed, table_for(10_000))
    if search.upper_bound == len(CARDS) and not game.over:
        search.perfect(CountingClock(_SLICES))
    if len(search.best) < len(CARDS):
        return None
    return [move_names()[block] for block in search.best[len(position.tower) :]]


def finish_as(game: Game, solution: Sequence[str]) -> list[str] | None:
    """The moves that place the rest of a solution's blocks, if the player has only changed their order. No search."""
    placed = {move.partition("^")[0] for move in game.moves}
    rest, line = [move for move in solution if move not in placed], []
    if len(placed) + len(rest) != len(CARDS):
        return None
    while rest:
        legal = game.legal_moves()
        if (move := next((move for move in rest if move in legal), None)) is None:
            return None
        rest.remove(move)
        line.append(move)
        game = game.play(move)
    return line


def tries(game: Game) -> Fraction:
    """How many tries a greedy player needs on average to fill the box, which must be possible.

    That player always covers the first empty cell, floor by floor, with any card that fits there, and starts again
    when none does. The figure is exact, and knows shapes only: neither balance nor ways in.
    """
    position, starting = cast(AnglesGame, game)._position, _starting()

    @cache
    def chance(cells: int, cards: int) -> Fraction | int:
        if not cards:
            return 1
        first = (~cells & cells + 1).bit_length() - 1
        fitting = [(body, card) for body, card in starting[first] if cards & card and not cells & body]
        total = sum([chance(cells | body, cards ^ card) for body, card in fitting])
        return total and Fraction(total, len(fitting))

    return 1 / Fraction(chance(filled(position.tower), sum(1 << CARDS.index(card) for card in position.hands[0].cards)))


@cache
def _starting() -> list[list[tuple[int, int]]]:
    """For each cell, the blocks whose first cell it is: their cells and their card, as bits."""
    starting: list[list[tuple[int, int]]] = [[] for _ in range(CELLS)]
    for block in placements():
        starting[(block.body & -block.body).bit_length() - 1].append((block.body, 1 << CARDS.index(block.card)))
    return starting
