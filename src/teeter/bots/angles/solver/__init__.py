"""The exact solver for Angles, for one player or two."""

import math
from functools import cache, partial
from typing import cast

import numpy as np

from teeter.angles import AnglesGame
from teeter.angles import warm_up as warm_up_kernel
from teeter.angles.geometry import CARDS
from teeter.angles.rules import Position
from teeter.bots.angles.solver import one_player
from teeter.bots.angles.solver.cover import covers
from teeter.bots.angles.solver.proof import AnglesProof
from teeter.bots.angles.solver.table import new_table
from teeter.bots.proving import prove, table_for
from teeter.bots.solving import Solution
from teeter.core.protocol import Game

__all__ = ["solve", "warm_up"]


def solve(game: Game, seconds: float | None, seed: int = 0) -> Solution:
    """Solves a game that is not over, knowing the order of any piles. Compiling does not count as time.

    For two, there is a `best` move only in a win. `seconds` is as for `prove`.
    """
    warm_up()
    position = cast(AnglesGame, game)._position
    if len(position.hands) == 1:
        return one_player.solve(position, math.inf if seconds is None else seconds, seed)
    if any(hand.out for hand in position.hands):
        return Solution("win", position.legal[0], True)  # Nobody else will place again.
    balances = new_table(sum(len(hand.cards) for hand in position.hands) - 3)
    proof = prove(partial(AnglesProof, position, balances), seconds)
    return Solution(proof.value, proof.best_move() if proof.value == "win" else None, proof.value != "unknown")


@cache
def warm_up() -> None:
    warm_up_kernel()
    # Games of a card or two are over at once, and call everything that has to be compiled.
    pair = Position.start([CARDS[:1], CARDS[1:2]], pile=False, stuck_is_out=False)
    AnglesProof(pair, new_table(0), table_for(1)).advance(1)
    one_player.solve(Position.start([CARDS[:1]], pile=False, stuck_is_out=False), math.inf, 0)
    next(covers(Position.start([CARDS], pile=False, stuck_is_out=False), np.random.default_rng(0)))
