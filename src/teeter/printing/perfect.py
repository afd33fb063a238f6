"""A perfect tower to make a plan of."""

import math
from importlib import import_module

from teeter import records
from teeter.core import View


def perfect_tower(seed: int) -> View:
    """A game alone in which all 24 blocks were placed. This searches, and loads the compiler."""
    game = records.new("angles", 1, seed=0)
    # With no limit of time, the search uses one thread, and a seed gives the same tower under any load.
    for move in import_module("teeter.bots.angles.solver").solve(game, math.inf, seed).line:
        game = game.play(move)
    return game.view(None)
