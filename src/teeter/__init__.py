"""Two tower games, Stacko and Angles: their rules, records and bots."""

from teeter.angles import AnglesGame, AnglesView
from teeter.bots import bot
from teeter.bots.solving import Solution, solve
from teeter.core import BadArgument, BadMove, BadRecord, Game, IllegalMove, TeeterError, View
from teeter.core.protocol import Analysis
from teeter.records import load, new
from teeter.stacko import StackoGame, StackoView

__all__ = [
    "Analysis",
    "AnglesGame",
    "AnglesView",
    "BadArgument",
    "BadMove",
    "BadRecord",
    "Game",
    "IllegalMove",
    "Solution",
    "StackoGame",
    "StackoView",
    "TeeterError",
    "View",
    "bot",
    "load",
    "new",
    "solve",
]
