"""Plain UCT, the peer that the benchmark measures the levels against.

UCB1, one new node for each rollout, rollouts as the level `random` plays, and the most visited move. Like the
rollouts, the tree leaves out toppling moves.
"""

import math
import random

import numpy as np
from numpy.typing import NDArray

from teeter.angles.kernel.compiling import compilable
from teeter.bots.stacko.compiling import compiled
from teeter.bots.stacko.dice import Dice, new_dice, pick, roll
from teeter.stacko import StackoView, kernel
from teeter.stacko.kernel import ACTIONS, CALLERS, MOST_BLOCKS, SEAT, SIZE, Ints

Nodes = NDArray[np.int32]
_MOVE, _FIRST, _COUNT, _VISITS, _WINS = range(5)  # Wins are those of the seat that made the move.


def plain_uct(view: StackoView, rollouts: int, rng: random.Random) -> str:
    root = kernel.state_of(view._position)
    if not kernel.safe(root):
        return view.legal_moves()[0]
    nodes, used, dice = np.zeros((4 * (rollouts + ACTIONS), _WINS + 1), np.int32), 1, new_dice(rng)
    scratch = np.empty(SIZE, np.int64), np.empty(ACTIONS, np.int64), np.empty((3 * MOST_BLOCKS, 2), np.int64)
    while (used := _search(root, nodes, used, max(rollouts, 1), dice, *scratch)) + ACTIONS > len(nodes):
        nodes = np.pad(nodes, ((0, len(nodes) // 2), (0, 0)))
    children = nodes[1 : 1 + nodes[0, _COUNT]]
    return kernel.text(root, int(children[children[:, _VISITS].argmax(), _MOVE]))


@compiled
def _search(
    root: Ints, nodes: Nodes, used: int, rollouts: int, dice: Dice, state: Ints, moves: Ints, path: Ints
) -> int:
    """Goes on until the root has had its rollouts or the nodes run short, and returns how many are used."""
    while nodes[0, _VISITS] < rollouts and used + ACTIONS <= len(nodes):
        for index in range(SIZE):
            state[index] = root[index]
        node = depth = 0
        while kernel.safe(state) and (node == 0 or nodes[node, _VISITS]):
            if not nodes[node, _COUNT]:
                count = kernel.legal(state, moves, False)
                for index in range(count):  # Shuffled, since they are first tried in order.
                    other = used + roll(dice, index + 1)
                    nodes[used + index, _MOVE] = nodes[other, _MOVE]
                    nodes[other, _MOVE] = moves[index]
                nodes[node, _FIRST], nodes[node, _COUNT] = used, count
                used += count
            node = _select(nodes, node)
            path[depth, 0], path[depth, 1] = node, state[SEAT]
            depth += 1
            kernel.play(state, nodes[node, _MOVE])
        while kernel.safe(state):
            kernel.play(state, _any_move(state, dice))
        nodes[0, _VISITS] += 1
        for step in range(depth):
            nodes[path[step, 0], _VISITS] += 1
            nodes[path[step, 0], _WINS] += path[step, 1] != state[SEAT]
    return used


@compilable
def _select(nodes: Nodes, node: int) -> int:
    best, most, spread = 0, -1.0, 2 * math.log(max(nodes[node, _VISITS], 1))
    for child in range(nodes[node, _FIRST], nodes[node, _FIRST] + nodes[node, _COUNT]):
        if not nodes[child, _VISITS]:
            return child
        share = 1 / nodes[child, _VISITS]
        bound = nodes[child, _WINS] * share + math.sqrt(spread * share)
        if bound > most:
            best, most = child, bound
    return best


@kernel.rule
def _any_move(state: Ints, dice: Dice) -> int:
    """An even choice among the safe moves, of which a Wild has four for each slot."""
    blocks = kernel.safe(state)
    wilds = blocks & state[CALLERS]
    if wilds and roll(dice, kernel.size(blocks) + 3 * kernel.size(wilds)) < 4 * kernel.size(wilds):
        move = pick(dice, wilds) << 4 | roll(dice, 4)
    else:
        move = pick(dice, blocks & ~wilds) << 4
    return move | pick(dice, kernel.free_slots(state)) << 2
