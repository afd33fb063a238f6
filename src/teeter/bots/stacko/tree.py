"""Monte Carlo tree search that also settles what it can, for any number of players.

A node is settled once its player has a move that is settled against someone else, or only moves that are settled
against them. With three or more players that may rest on a choice which another player need not make, and is
then in DOUBT: good enough to steer by, but no proof.
"""

import math
import random

import numpy as np
from numpy.typing import NDArray

from teeter.angles.kernel.compiling import Floats, compilable
from teeter.bots.stacko.compiling import compiled
from teeter.bots.stacko.dice import Dice, new_dice, roll
from teeter.bots.stacko.moves import distinct, replies, rollout
from teeter.stacko import kernel
from teeter.stacko.kernel import ACTIONS, MOST_BLOCKS, PLAYERS, SEAT, SIZE, Ints

Nodes = NDArray[np.int32]
# WINS are those of the seat that made the MOVE. VERDICT is 0, or 1 more than the loser's seat, perhaps with DOUBT.
_MOVE, _FIRST, _COUNT, _VISITS, _WINS, _VERDICT = range(6)
_DOUBT = 16
_NODES_PER_ROLLOUT = 3  # Seldom all used. A tree that is full goes on with rollouts alone.
_BOLDNESS = 0.25  # The weight of exploration, for two players.
_RIPE = 3  # Rollouts from a leaf before it gets children.


class Tree:
    """The search of what follows one move of `seat`."""

    def __init__(self, state: Ints, seat: int, rng: random.Random) -> None:
        self._state, self._seat, self._dice = state, seat, new_dice(rng)
        self._nodes, self._used = np.zeros((1, _VERDICT + 1), np.int32), 1
        self._losses = np.ones(state[PLAYERS], np.int64)  # By seat, in the rollouts of the latest growth.

    @property
    def rollouts(self) -> int:
        return int(self._nodes[0, _VISITS])

    @property
    def loser(self) -> int | None:
        verdict = int(self._nodes[0, _VERDICT])
        return verdict % _DOUBT - 1 if verdict else None

    @property
    def proved(self) -> bool:
        return bool(0 < self._nodes[0, _VERDICT] < _DOUBT)

    @property
    def risks(self) -> Floats:
        """Each seat's chance of losing."""
        counts = self._losses if self.loser is None else np.bincount([self.loser], minlength=len(self._losses))
        shares: Floats = counts / counts.sum()
        return shares

    def grow(self, rollouts: int) -> None:
        if self.loser is not None:
            return
        nodes = np.zeros((self._used + ACTIONS + _NODES_PER_ROLLOUT * rollouts, _VERDICT + 1), np.int32)
        nodes[: self._used] = self._nodes[: self._used]
        self._nodes, self._losses = nodes, np.zeros_like(self._losses)
        self._used = _grow(self._state, self._seat, nodes, self._used, rollouts, self._dice, self._losses)


@compiled
def _grow(root: Ints, seat: int, nodes: Nodes, used: int, rollouts: int, dice: Dice, losses: Ints) -> int:
    """Returns how many nodes are now used."""
    state, moves, kinds = np.empty(SIZE, np.int64), np.empty(ACTIONS, np.int64), np.empty(MOST_BLOCKS, np.int64)
    path, seats = np.empty(3 * MOST_BLOCKS, np.int64), np.empty(3 * MOST_BLOCKS, np.int64)
    boldness = _BOLDNESS * 2 * math.sqrt(root[PLAYERS] - 1) / root[PLAYERS]  # In step with the spread of a result.
    for _ in range(rollouts):
        for index in range(SIZE):
            state[index] = root[index]
        node = depth = 0
        while True:
            path[depth], seats[depth] = node, state[SEAT]
            if not kernel.safe(state):
                nodes[node, _VERDICT] = state[SEAT] + 1
            if nodes[node, _VERDICT]:
                break
            if not nodes[node, _COUNT]:
                if nodes[node, _VISITS] < _RIPE or used + ACTIONS > len(nodes):
                    break
                used += _expand(state, nodes, node, used, moves, kinds, dice)
            node = _select(nodes, node, state[SEAT], boldness)
            kernel.play(state, nodes[node, _MOVE])
            depth += 1
        settled = nodes[node, _VERDICT] != 0
        loser = nodes[node, _VERDICT] % _DOUBT - 1 if settled else rollout(state, dice)
        losses[loser] += 1
        nodes[0, _VISITS] += 1
        for step in range(depth - 1, -1, -1):
            nodes[path[step + 1], _VISITS] += 1
            nodes[path[step + 1], _WINS] += seats[step] != loser
            if settled:
                settled = _settle(nodes, path[step], seats[step], root[PLAYERS] == 2 or seats[step] == seat)
        if nodes[0, _VERDICT]:
            break
    return used


@compilable
def _expand(state: Ints, nodes: Nodes, node: int, first: int, moves: Ints, kinds: Ints, dice: Dice) -> int:
    """Adds the children, those that leave the least choice first, and returns how many there are."""
    count = distinct(state, moves, kinds)
    for index in range(count):
        choice, again = replies(state, moves[index] >> 4, moves[index] & 3)
        entry = ((2 if again else choice) << 8 | roll(dice, 256)) << 10 | moves[index]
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
def _select(nodes: Nodes, node: int, seat: int, boldness: float) -> int:
    """The open child with the highest upper bound. An open node always has one."""
    best, most, spread = 0, -1.0, boldness * math.sqrt(math.log(nodes[node, _VISITS] + 2))
    for child in range(nodes[node, _FIRST], nodes[node, _FIRST] + nodes[node, _COUNT]):
        if nodes[child, _VERDICT]:
            continue
        share = 1 / (nodes[child, _VISITS] + 1)
        bound = (nodes[child, _WINS] + 1) * share + spread * math.sqrt(share)
        if bound > most:
            best, most = child, bound
        if not nodes[child, _VISITS]:
            break
    return best


@compilable
def _settle(nodes: Nodes, node: int, seat: int, trusted: bool) -> bool:
    """Gives the node a verdict if its children allow one. A `trusted` player is sure to take a win."""
    lost, doubt = True, 0
    for child in range(nodes[node, _FIRST], nodes[node, _FIRST] + nodes[node, _COUNT]):
        verdict = nodes[child, _VERDICT]
        if not verdict:
            lost = False
        elif verdict % _DOUBT != seat + 1:
            nodes[node, _VERDICT] = verdict if trusted else verdict | _DOUBT
            return True
        doubt |= verdict & _DOUBT
    if lost:
        nodes[node, _VERDICT] = seat + 1 | doubt
    return lost
