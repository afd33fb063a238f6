"""The searching levels for steady Stacko."""

import random
from functools import cache

from teeter.bots.assessment import Assessment, Strength
from teeter.bots.solver import stacko as solver
from teeter.bots.stacko.search import Budget, search
from teeter.stacko import StackoView
from teeter.stacko.rules import Position

__all__ = ["assess", "warm_up"]

_BUDGETS = {"medium": Budget(300, 0), "hard": Budget(10_000, 10_000), "expert": Budget(150_000, 150_000)}


def assess(view: StackoView, level: Strength, rng: random.Random) -> Assessment:
    """The game must not be over."""
    return search(view.position, _BUDGETS[level], rng)


@cache
def warm_up() -> None:
    """Compiles or loads the searches."""
    solver.warm_up()
    search(Position.start(3, "off", ["R1"] * 6), Budget(1, 0), random.Random(0))
