"""Monte Carlo tree search that also solves the nodes that it can, for any number of players.

A node is solved once its player has a move by which someone else loses, or only moves by which they lose themselves.
With three players or more, another player may have a choice of whom to make lose. So one such move does not solve their
node, and the search goes on to weigh their other moves.
"""

import math
import random

import numpy as np
from numpy.typing import NDArray

from teeter.bots.stacko.search.playout import distinct_moves, playout, replies
from teeter.jit.arrays import copy
from teeter.jit.compiling import Floats, Ints, compilable, compiled
from teeter.jit.generators import Lcg, lcg_below, new_lcg
from teeter.stacko import kernel
from teeter.stacko.kernel import ACTIONS, MOST_BLOCKS, PLAYERS, SEAT, SIZE

Nodes = NDArray[np.int32]
# WINS are those of the seat that made the MOVE. VERDICT is 0, or 1 more than the loser's seat.
_MOVE, _FIRST, _COUNT, _VISITS, _WINS, _VERDICT = range(6)
_NODES_PER_PLAYOUT = 3  # Seldom all used. A tree that is full goes on with playouts alone.
_VISITS_TO_EXPAND = 3  # Playouts from a leaf before it gets children.


class Tree:
    """The search of what follows one move of `seat`."""

    def __init__(self, state: Ints, seat: int, exploration: float, rng: random.Random) -> None:
        self._state, self._seat, self._generator = state, seat, new_lcg(rng)
        # It is scaled by the standard deviation of one playout's result.
        self._exploration = exploration * 2 * math.sqrt(state[PLAYERS] - 1) / state[PLAYERS]
        self._nodes, self._used = np.zeros((1, _VERDICT + 1), np.int32), 1
        self._losses = np.ones(state[PLAYERS], np.int64)  # By seat, in the latest call of `grow`.

    @property
    def playouts(self) -> int:
        return int(self._nodes[0, _VISITS])

    @property
    def loser(self) -> int | None:
        verdict = int(self._nodes[0, _VERDICT])
        return verdict - 1 if verdict else None

    @property
    def risks(self) -> Floats:
        """Each seat's chance of losing."""
        counts = self._losses if self.loser is None else np.bincount([self.loser], minlength=len(self._losses))
        shares: Floats = counts / counts.sum()
        return shares

    def grow(self, playouts: int) -> None:
        if self.loser is not None:
            return
        nodes = np.zeros((self._used + ACTIONS + _NODES_PER_PLAYOUT * playouts, _VERDICT + 1), np.int32)
        nodes[: self._used] = self._nodes[: self._used]
        self._nodes, self._losses = nodes, np.zeros_like(self._losses)
        self._used = _grow(
            self._state, self._seat, nodes, self._used, playouts, self._exploration, self._generator, self._losses
        )


@compiled
def _grow(
    root: Ints, seat: int, nodes: Nodes, used: int, playouts: int, exploration: float, generator: Lcg, losses: Ints
) -> int:
    """Returns how many nodes are now used."""
    state, moves, signatures = np.empty(SIZE, np.int64), np.empty(ACTIONS, np.int64), np.empty(MOST_BLOCKS, np.int64)
    path, seats = np.empty(3 * MOST_BLOCKS, np.int64), np.empty(3 * MOST_BLOCKS, np.int64)
    for _ in range(playouts):
        copy(state, root, SIZE)
        node = depth = 0
        while True:
            path[depth], seats[depth] = node, state[SEAT]
            if not kernel.safe(state):
                nodes[node, _VERDICT] = state[SEAT] + 1
            if nodes[node, _VERDICT]:
                break
            if not nodes[node, _COUNT]:
                if nodes[node, _VISITS] < _VISITS_TO_EXPAND or used + ACTIONS > len(nodes):
                    break
                used += _expand(state, nodes, node, used, moves, signatures, generator)
            node = _select(nodes, node, state[SEAT], exploration)
            kernel.play(state, nodes[node, _MOVE])
            depth += 1
        solved = nodes[node, _VERDICT] != 0
        loser = nodes[node, _VERDICT] - 1 if solved else playout(state, generator)
        losses[loser] += 1
        nodes[0, _VISITS] += 1
        for step in range(depth - 1, -1, -1):
            nodes[path[step + 1], _VISITS] += 1
            nodes[path[step + 1], _WINS] += seats[step] != loser
            if solved:
                solved = _back_up_verdict(nodes, path[step], seats[step], root[PLAYERS] == 2 or seats[step] == seat)
        if nodes[0, _VERDICT]:
            break
    return used


@compilable
def _expand(state: Ints, nodes: Nodes, node: int, first: int, moves: Ints, signatures: Ints, generator: Lcg) -> int:
    """Adds the children, those that leave the least choice first, and returns how many there are."""
    count = distinct_moves(state, moves, signatures)
    for index in range(count):
        choice, again = replies(state, moves[index] >> 4, moves[index] & 3)
        entry = ((2 if again else choice) << 8 | lcg_below(generator, 256)) << 10 | moves[index]
        place = index
        while place and moves[place - 1] > entry:
            moves[place] = moves[place - 1]
            place -= 1
        moves[place] = entry
    if not moves[0] >> 18:  # It wins at once.
        count = 1
    for index in range(count):
        nodes[first + index, _MOVE] = moves[index] & 1023
    nodes[node, _FIRST], nodes[node, _COUNT] = first, count
    return count


@compilable
def _select(nodes: Nodes, node: int, seat: int, exploration: float) -> int:
    """The child with the highest upper bound, of those that are not lost. An open node always has one."""
    best, most, spread = 0, -1.0, exploration * math.sqrt(math.log(nodes[node, _VISITS] + 2))
    for child in range(nodes[node, _FIRST], nodes[node, _FIRST] + nodes[node, _COUNT]):
        if nodes[child, _VERDICT] == seat + 1:
            continue
        share = 1 / (nodes[child, _VISITS] + 1)
        bound = (nodes[child, _WINS] + 1) * share + spread * math.sqrt(share)
        if bound > most:
            best, most = child, bound
        if not nodes[child, _VISITS]:
            break
    return best


@compilable
def _back_up_verdict(nodes: Nodes, node: int, seat: int, trusted: bool) -> bool:
    """Gives the node a verdict if its children allow one. Any win of a `trusted` player will do for that."""
    lost = True
    for child in range(nodes[node, _FIRST], nodes[node, _FIRST] + nodes[node, _COUNT]):
        verdict = nodes[child, _VERDICT]
        if verdict != seat + 1:
            lost = False
            if verdict and trusted:
                nodes[node, _VERDICT] = verdict
                return True
    if lost:
        nodes[node, _VERDICT] = seat + 1
    return lost
