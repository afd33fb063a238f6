"""The level `random`: an even choice among the moves that do not topple the tower."""

import random

from teeter.core.protocol import View


def safe(moves: list[str]) -> list[str]:
    return [move for move in moves if not move.endswith("!")]


def choose(view: View, rng: random.Random) -> str:
    moves = view.legal_moves()
    return rng.choice(safe(moves) or moves)
