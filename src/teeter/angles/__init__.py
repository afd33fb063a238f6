"""Angles: build a tower of L-shaped blocks as the cards say."""

from teeter.angles.game import AnglesGame, AnglesView
from teeter.angles.tower import warm_up

__all__ = ["AnglesGame", "AnglesView", "warm_up"]
