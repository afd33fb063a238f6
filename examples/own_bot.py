"""A bot of your own, for both games. From this folder:

teeter match angles --bots own_bot:Lowest,random
"""

import random
import re

import teeter


class Lowest:
    """Plays as low in the tower as it can, and topples the tower only if it has no other move."""

    def __init__(self, seed: int | None = None) -> None:
        # A match makes a new bot for each game. If the bot uses only this seed, the match can be repeated.
        self.rng = random.Random(seed)

    def choose(self, view: teeter.View) -> str:
        # The view also has board(), moves, players, options and seat, but nothing that is hidden.
        moves = view.legal_moves()
        safe = [move for move in moves if not move.endswith("!")] or moves
        lowest = min(map(level, safe))
        return self.rng.choice([move for move in safe if level(move) == lowest])


def level(move: str) -> int:
    """A move's level: 7 in Stacko's `7b-a`, and 1 in Angles' `ES@b3.1`."""
    return int(re.findall(r"\d+", move)[-1])
