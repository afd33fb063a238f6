"""What both games share: the protocol that they meet, errors, limits and names."""

from teeter.core.errors import BadArgument, BadMove, BadRecord, IllegalMove, Reason, TeeterError
from teeter.core.names import player_name
from teeter.core.protocol import Bot, End, Game, Json, View

__all__ = [
    "BadArgument",
    "BadMove",
    "BadRecord",
    "Bot",
    "End",
    "Game",
    "IllegalMove",
    "Json",
    "Reason",
    "TeeterError",
    "View",
    "player_name",
]
