"""The level `easy`: it never looks past its own move, and often overlooks a win."""

import random

from teeter.angles import AnglesView
from teeter.angles.geometry import CARDS, numbers, placements
from teeter.angles.tower import open_way, places
from teeter.bots import uniform
from teeter.core.protocol import View
from teeter.stacko import StackoView, notation

_ALERT = 0.6  # The share of turns on which it looks for a move that wins at once.
_GLANCE = 6  # How many Angles placements it compares.


def choose(view: View, rng: random.Random) -> str:
    if isinstance(view, StackoView):
        return _stacko(view, rng)
    assert isinstance(view, AnglesView)
    return _angles(view, rng)


def _stacko(view: StackoView, rng: random.Random) -> str:
    """Takes a safe block, and never leaves itself without one after a Skip or in a Draw Two."""
    moves = uniform.safe(view.legal_moves())
    if not moves:
        return uniform.choose(view, rng)
    winning, sound = [], []
    for move in moves:
        after = view.position.play(notation.parse(move))
        if uniform.safe(after.legal_moves()):
            sound.append(move)
        elif after.to_move != view.to_move:
            winning.append(move)
    if winning and rng.random() < _ALERT:
        return rng.choice(winning)
    return rng.choice(sound + winning or moves)


def _angles(view: AnglesView, rng: random.Random) -> str:
    """Builds low and without lifts, as a careful beginner does."""
    moves = view.legal_moves()
    glanced = rng.sample(moves, min(_GLANCE, len(moves)))
    # Alone, ending the game is no win: the aim is to go on.
    if len(view.players) > 1 and rng.random() < _ALERT:
        for move in glanced:
            if _is_last(view, move):
                return move
    return min(glanced, key=lambda move: _awkwardness(view, move))


def _is_last(view: AnglesView, move: str) -> bool:
    """Whether no card at all would have a place after the move, whoever holds it."""
    gone = {played[:2] for played in (*view.moves, move)}
    return not places((*view.position.tower, numbers()[move]), set(CARDS) - gone)


def _awkwardness(view: AnglesView, move: str) -> tuple[bool, int]:
    number = numbers()[move]
    needs_lift = open_way(view.position.tower, number) is None
    return needs_lift, sum(z for _, _, z in placements()[number].cubes)
