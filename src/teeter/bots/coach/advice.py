"""One position's best move, chances and reason."""

import random
from importlib import import_module
from typing import Literal, NamedTuple

from teeter.bots.assessment import Outlook
from teeter.core.protocol import Json, View

Adviser = Literal["medium", "expert"]


class Reason(NamedTuple):
    key: str
    params: Json


class Advice(NamedTuple):
    chances: tuple[float, ...]  # Each seat's. Alone at Angles, the share of the blocks that can be placed.
    proved: bool
    best: str | None = None  # None once the game is over.
    reason: Reason | None = None
    outlook: Outlook | None = None

    @property
    def proved_for_all(self) -> bool:
        """With three players or more, a proof settles the mover's fate and leaves the others' open."""
        return self.proved and (len(self.chances) <= 2 or self.best is None)


def advise(view: View) -> Advice:
    """From `expert`. The same position always gets the same advice. A game that is over has its result, and no move."""
    return _advice(view, "expert")


def estimate(view: View) -> Advice:
    """Like `advise`, but from `medium`, which needs nothing compiled. It proves nothing while the game goes on."""
    return _advice(view, "medium")


def _advice(view: View, level: Adviser) -> Advice:
    rng = random.Random(" ".join(view.moves))
    advice: Advice = import_module(f"teeter.bots.coach.{view.name}").advise(view, level, rng)
    return advice


def result(view: View) -> Advice:
    return Advice(tuple(float(seat in view.winners) for seat in range(len(view.players))), True)
