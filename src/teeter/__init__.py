"""Two tower games, Stacko and Angles: their rules, records and bots."""

from teeter.bots import bot
from teeter.core import BadArgument, BadMove, BadRecord, Game, IllegalMove, TeeterError, View
from teeter.records import load, new

__all__ = [
    "BadArgument",
    "BadMove",
    "BadRecord",
    "Game",
    "IllegalMove",
    "TeeterError",
    "View",
    "bot",
    "load",
    "new",
]
