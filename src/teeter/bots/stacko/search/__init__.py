"""The compiled levels for steady Stacko."""

import random
from functools import cache

from teeter.bots.assessment import Strength, scaled
from teeter.bots.stacko import solver
from teeter.bots.stacko.search.halving import Budget, search
from teeter.core.protocol import Analysis
from teeter.stacko import StackoView
from teeter.stacko.rules import Position

__all__ = ["assess", "warm_up"]

_BUDGETS = {
    "hard": Budget(playouts=4000, steps=3000, extension=2),
    "expert": Budget(playouts=80_000, steps=100_000, extension=8, forcing_steps=100_000, breadth=2),
}


def assess(view: StackoView, level: Strength, rng: random.Random, effort: float = 1) -> Analysis:
    """The game must not be over."""
    playouts, steps, extension, forcing_steps, breadth = _BUDGETS[level]
    budget = Budget(scaled(playouts, effort), scaled(steps, effort), extension, round(forcing_steps * effort), breadth)
    return search(view._position, budget, rng)


@cache
def warm_up() -> None:
    """Compiles or loads the searches."""
    solver.warm_up()
    search(Position.start(3, "off", ["R1"] * 6), Budget(1, 0), random.Random(0))
