"""The compiled levels. Each game's search is imported on first use, so that the other levels do not load it."""

import random
from importlib import import_module
from typing import get_args

from teeter.bots.assessment import Assessment, Outlook, Strength
from teeter.core.protocol import View

STRENGTHS: tuple[Strength, ...] = get_args(Strength)


def assess(view: View, level: Strength, rng: random.Random) -> Assessment | Outlook:
    found: Assessment | Outlook = import_module(f"teeter.bots.{view.name}.search").assess(view, level, rng)
    return found


def choose(level: Strength, view: View, rng: random.Random) -> str:
    moves = view.legal_moves()
    return moves[0] if len(moves) == 1 else assess(view, level, rng).best


def warm_up(game: str) -> None:
    """Compiles or loads one game's search."""
    import_module(f"teeter.bots.{game}.search").warm_up()
