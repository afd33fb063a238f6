"""Stacko: pull a matching block from the tower and put it on top."""

from teeter.stacko.game import StackoGame, StackoView

__all__ = ["StackoGame", "StackoView"]
