"""The compiled levels for Angles. Budgets are counts, so a seed gives the same answer on any number of cores."""

import random
from functools import cache

from teeter.angles import AnglesGame, AnglesView
from teeter.angles.geometry import CARDS
from teeter.bots.angles import solver
from teeter.bots.angles.search import multiplayer, one_player
from teeter.bots.angles.search.root import Root
from teeter.bots.assessment import Outlook, Strength
from teeter.core.protocol import Analysis

__all__ = ["assess", "warm_up"]


def assess(view: AnglesView, level: Strength, rng: random.Random, effort: float = 1) -> Analysis | Outlook:
    """For the seat to move in a game that is not over."""
    return (one_player.assess if len(view.players) == 1 else multiplayer.assess)(Root(view), level, rng, effort)


@cache
def warm_up() -> None:
    """Compiles or loads all that `assess` needs."""
    solver.warm_up()
    options, rng = AnglesGame._read_options({}), random.Random(0)
    solo, pair = AnglesGame(("a",), options, (CARDS,)), AnglesGame(("a", "b"), options, (CARDS[::2], CARDS[1::2]))
    assess(solo.view(0), "hard", rng)
    assess(pair.view(0), "hard", rng)
