"""One position's best move, chances and reason."""

import random
from typing import NamedTuple

from teeter.angles import AnglesView
from teeter.angles.geometry import CARDS
from teeter.bots import search
from teeter.bots.assessment import Outlook
from teeter.bots.coach import reasons
from teeter.core.protocol import View
from teeter.stacko import HandsView, StackoView


class Advice(NamedTuple):
    chances: tuple[float, ...]  # Each seat's. Alone at Angles, the share of the blocks that can be placed.
    proved: bool
    best: str | None = None  # None once the game is over.
    reason: reasons.Reason | None = None
    outlook: Outlook | None = None

    @property
    def proved_for_all(self) -> bool:
        """With three players or more, a proof settles the mover's fate and leaves the others' open."""
        return self.proved and (len(self.chances) <= 2 or self.best is None)


def advise(view: View) -> Advice:
    """The same position always gets the same advice. A game that is over has its result, and no move."""
    if view.over and len(view.players) == 1:
        return Advice((len(view.board()["blocks"]) / len(CARDS),), True)
    if view.over:
        return Advice(tuple(float(seat in view.winners) for seat in range(len(view.players))), True)
    rng = random.Random(" ".join(view.moves))
    if isinstance(view, StackoView):
        return _stacko(view, rng)
    assert isinstance(view, AnglesView)
    found = search.assess(view, "expert", rng)
    if isinstance(found, Outlook):
        return Advice((found.blocks / len(CARDS),), found.proved, found.best, reasons.solo(view, found), found)
    return Advice(found.chances, found.proved, found.best, reasons.angles(view, found.best))


def _stacko(view: StackoView, rng: random.Random) -> Advice:
    """A game by hand is judged as if no hand shook, and so nothing about it is proved."""
    steady = StackoView(view, view._position._replace(by_hand=False), view.to_move)
    if len(view.players) == 1:
        best = reasons.for_height(steady, rng)
        return Advice((), False, best, reasons.stacko(steady, best))
    found = search.assess(steady, "expert", rng)
    assert not isinstance(found, Outlook)
    proved = found.proved and not isinstance(view, HandsView)
    return Advice(found.chances, proved, found.best, reasons.stacko(steady, found.best))
