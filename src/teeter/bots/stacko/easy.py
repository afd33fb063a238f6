"""The level `easy`: it never looks past its own move, and sometimes overlooks a win."""

import random

from teeter.bots import uniform
from teeter.stacko import StackoView, notation

_ALERT_SHARE = 0.9  # On this share of its turns, it looks for a move that leaves the next player stuck.
_MOVES_COMPARED = 2


def choose(view: StackoView, rng: random.Random) -> str:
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
    if winning and rng.random() < _ALERT_SHARE:
        return rng.choice(winning)
    return min(rng.choices(list(left), k=_MOVES_COMPARED), key=left.__getitem__)
