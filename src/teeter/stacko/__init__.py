"""Stacko: pull a matching block from the tower and put it on top."""

from teeter.stacko.game import StackoGame, StackoView
from teeter.stacko.hands import UNTOUCHED, FloatingGame, HandsGame, HandsView, Turn

__all__ = ["UNTOUCHED", "FloatingGame", "HandsGame", "HandsView", "StackoGame", "StackoView", "Turn"]
