"""Looks for a move that wins against all the other players together, by minimax with iterative deepening."""

import numpy as np

from teeter.bots.stacko.search.playout import distinct_moves
from teeter.jit.arrays import copy
from teeter.jit.compiling import Ints, compiled
from teeter.stacko import kernel
from teeter.stacko.kernel import ACTIONS, MOST_BLOCKS, SEAT, SIZE

_MOST_DEPTH = 24


@compiled
def sure_move(root: Ints, steps: int, found: Ints) -> bool:
    """Whether it finds one by trying that many moves. If so, it writes the quickest. A safe move must exist."""
    states, moves = np.empty((_MOST_DEPTH + 1, SIZE), np.int64), np.empty((_MOST_DEPTH, ACTIONS), np.int64)
    untried, signatures, seat = np.empty(_MOST_DEPTH, np.int64), np.empty(MOST_BLOCKS, np.int64), root[SEAT]
    copy(states[0], root, SIZE)
    for limit in range(1, _MOST_DEPTH + 1):
        depth, won = 0, False
        untried[0] = distinct_moves(root, moves[0], signatures)
        while depth >= 0:
            if not steps:
                return False
            steps, untried[depth], after = steps - 1, untried[depth] - 1, states[depth + 1]
            copy(after, states[depth], SIZE)
            kernel.play(after, moves[depth, untried[depth]])
            if kernel.safe(after) and depth + 1 < limit:
                depth += 1
                untried[depth] = distinct_moves(after, moves[depth], signatures)
                continue
            won = not kernel.safe(after) and after[SEAT] != seat
            # The result passes back through each player who is content with it, or has no other move.
            while depth >= 0 and (won == (states[depth, SEAT] == seat) or not untried[depth]):
                depth -= 1
        if won:
            found[0] = moves[0, untried[0]]
            return True
    return False
