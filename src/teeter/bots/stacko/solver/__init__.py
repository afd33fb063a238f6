"""Proves who wins a two-player game of steady Stacko."""

from functools import cache, partial
from typing import cast

from teeter.bots.proving import prove
from teeter.bots.solving import Solution
from teeter.bots.stacko.solver.proof import StackoProof
from teeter.bots.uniform import safe
from teeter.core import Game
from teeter.stacko import StackoGame
from teeter.stacko.rules import Position


def solve(game: Game, seconds: float | None) -> Solution:
    """The `value` for the player to move, and the `best` move. The game must be steady, for two, and not over.

    In a loss, `best` is the move that was refuted last; without a proof, it is the most promising one. `seconds` is as
    for `prove`.
    """
    warm_up()
    return _solve(cast(StackoGame, game)._position, seconds)


@cache
def warm_up() -> None:
    """Compiles or loads the search."""
    _solve(Position.start(2, "off", ["R1"] * 6), 0)


def _solve(position: Position, seconds: float | None) -> Solution:
    legal = position.legal_moves()
    if not safe(legal):
        return Solution("loss", legal[0], True)
    proof = prove(partial(StackoProof, position), seconds, styles=2)
    return Solution(proof.value, proof.best_move(), proof.value != "unknown")
