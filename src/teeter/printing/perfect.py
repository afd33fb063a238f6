"""A perfect tower to make a plan of."""

from importlib import import_module

from teeter import records
from teeter.core import View

# Far more than a search needs. One that ends in time uses one thread, and so repeats for its seed.
_SECONDS = 300


def perfect_tower(seed: int) -> View:
    """A game alone in which all 24 blocks were placed. This searches, and loads the compiler."""
    game = records.new("angles", 1, seed=0)
    for move in import_module("teeter.bots.angles.solver").solve(game, _SECONDS, seed)["line"]:
        game = game.play(move)
    return game.view(None)
