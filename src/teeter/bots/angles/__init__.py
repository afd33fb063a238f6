"""The searching levels for Angles. Budgets are counts, so a seed gives the same answer on any number of cores."""

import random
from functools import cache

from teeter.angles import AnglesGame, AnglesView
from teeter.angles import warm_up as warm_up_kernel
from teeter.angles.geometry import CARDS
from teeter.bots.angles import alone, contest
from teeter.bots.angles.knowledge import Knowledge
from teeter.bots.angles.proof import prove
from teeter.bots.assessment import Assessment, Outlook, Strength
from teeter.bots.solver.threads import STEPS

__all__ = ["assess", "warm_up"]


def assess(view: AnglesView, level: Strength, rng: random.Random) -> Assessment | Outlook:
    """For the seat to move in a game that is not over."""
    return (alone.assess if len(view.players) == 1 else contest.assess)(Knowledge(view), level, rng)


@cache
def warm_up() -> None:
    """Compiles or loads all that `assess` needs."""
    warm_up_kernel()
    options, rng = AnglesGame._read_options({}), random.Random(0)
    solo, duel = AnglesGame(("a",), options, (CARDS,)), AnglesGame(("a", "b"), options, (CARDS[::2], CARDS[1::2]))
    assess(solo.view(0), "medium", rng)
    assess(duel.view(0), "medium", rng)
    prove(duel._position, Knowledge(duel.view(0)).moves[:1], STEPS)
