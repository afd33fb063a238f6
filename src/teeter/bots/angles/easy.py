"""The level `easy`: it never looks past its own move, and sometimes overlooks a win."""

import random
from collections import Counter

from teeter.angles import AnglesView
from teeter.angles.geometry import CARDS, numbers, placements
from teeter.angles.tower import open_way, places

_ALERT_SHARE = 0.65  # On this share of its turns, it looks for a move that leaves the others stuck.
_MOVES_COMPARED = 6
_ENDGAME_MOVES = 30  # With more moves than this, the end is too far off to look for.


def choose(view: AnglesView, rng: random.Random) -> str:
    """Uses up the card that has the fewest places, builds low and without lifts, and near the end crowds the others."""
    moves = view.legal_moves()
    alert = len(view.players) > 1 and len(moves) <= _ENDGAME_MOVES and rng.random() < _ALERT_SHARE
    if alert:
        moves = [move for move in moves if not _room_for_others(view, move)] or moves
    room = Counter(move[:2] for move in moves)
    least = min(room.values())
    moves = [move for move in moves if room[move[:2]] == least]
    compared = rng.sample(moves, min(_MOVES_COMPARED, len(moves)))
    return min(compared, key=lambda move: (alert and _room_for_others(view, move), _awkwardness(view, move)))


def _room_for_others(view: AnglesView, move: str) -> int:
    """How many places the move would leave to the cards that another player might hold."""
    assert view.to_move is not None
    own = view._position.hands[view.to_move]
    theirs = set(CARDS) - {played[:2] for played in view.moves} - {*own.cards, *own.bottom}
    return len(places((*view._position.tower, numbers()[move]), theirs, view._position.floors))


def _awkwardness(view: AnglesView, move: str) -> tuple[bool, int]:
    number = numbers()[move]
    needs_lift = open_way(view._position.tower, number) is None
    return needs_lift, sum(z for _, _, z in placements()[number].cubes)
