"""Stacko: pull a matching block from the tower and put it on top."""

from teeter.stacko.game import StackoGame, StackoView
from teeter.stacko.hands import UNTOUCHED, HandsGame, HandsView, Turn

__all__ = ["UNTOUCHED", "HandsGame", "HandsView", "StackoGame", "StackoView", "Turn"]
