"""The level `easy`: it never looks past its own move, and sometimes overlooks a win."""

import random
from collections import Counter

from teeter.angles import AnglesView
from teeter.angles.geometry import CARDS, numbers, placements
from teeter.angles.tower import open_way, places
from teeter.bots import uniform
from teeter.core.protocol import View
from teeter.stacko import StackoView, notation

# The share of turns on which it looks for a move that leaves the others stuck, and how many moves it compares.
_STACKO_ALERT, _STACKO_GLANCE = 0.9, 2
_ANGLES_ALERT, _ANGLES_GLANCE = 0.65, 6
_FEW = 30  # With more Angles moves than this, the end is too far off to look for.


def choose(view: View, rng: random.Random) -> str:
    if isinstance(view, StackoView):
        return _stacko(view, rng)
    assert isinstance(view, AnglesView)
    return _angles(view, rng)


def _stacko(view: StackoView, rng: random.Random) -> str:
    """Leaves the next player few safe moves, and never itself without one after a Skip or in a Draw Two."""
    moves = uniform.safe(view.legal_moves())
    if not moves:
        return uniform.choose(view, rng)
    left = {}
    for move in moves:
        after = view._position.play(notation.parse(move))
        replies = len(uniform.safe(after.legal_moves()))
        if replies or after.to_move != view.to_move:
            left[move] = replies
    if not left:
        return rng.choice(moves)
    winning = [move for move, replies in left.items() if not replies]
    if winning and rng.random() < _STACKO_ALERT:
        return rng.choice(winning)
    return min(rng.choices(list(left), k=_STACKO_GLANCE), key=left.__getitem__)


def _angles(view: AnglesView, rng: random.Random) -> str:
    """Uses up the card that has the fewest places, builds low and without lifts, and near the end crowds the others."""
    moves = view.legal_moves()
    alert = len(view.players) > 1 and len(moves) <= _FEW and rng.random() < _ANGLES_ALERT
    if alert:
        moves = [move for move in moves if not _room_for_others(view, move)] or moves
    room = Counter(move[:2] for move in moves)
    least = min(room.values())
    moves = [move for move in moves if room[move[:2]] == least]
    glanced = rng.sample(moves, min(_ANGLES_GLANCE, len(moves)))
    return min(glanced, key=lambda move: (alert and _room_for_others(view, move), _awkwardness(view, move)))


def _room_for_others(view: AnglesView, move: str) -> int:
    """How many places the move would leave to the cards that another player might hold."""
    assert view.to_move is not None
    own = view._position.hands[view.to_move]
    theirs = set(CARDS) - {played[:2] for played in view.moves} - {*own.cards, *own.bottom}
    return len(places((*view._position.tower, numbers()[move]), theirs))


def _awkwardness(view: AnglesView, move: str) -> tuple[bool, int]:
    number = numbers()[move]
    needs_lift = open_way(view._position.tower, number) is None
    return needs_lift, sum(z for _, _, z in placements()[number].cubes)
