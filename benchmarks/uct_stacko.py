"""Plain UCT, the peer that the benchmark measures the levels against.

UCB1, one new node for each playout, playouts as the level `random` plays, and the most visited move. Like the
playouts, the tree leaves out toppling moves.
"""

import math
import random

import numpy as np
from numpy.typing import NDArray

from teeter.jit.bits import bit_count, lowest
from teeter.jit.compiling import Ints, compilable, compiled, inlined
from teeter.jit.generators import Lcg, lcg_below, new_lcg, random_bit
from teeter.stacko import StackoView, kernel
from teeter.stacko.kernel import ACTIONS, CALLERS, FALL, MOST_BLOCKS, SEAT, SIZE, SPARE, TAKEABLE, TOP

Nodes = NDArray[np.int32]
_MOVE, _FIRST, _COUNT, _VISITS, _WINS = range(5)  # Wins are those of the seat that made the move.


def plain_uct(view: StackoView, playouts: int, rng: random.Random) -> str:
    root = kernel.state_of(view._position)
    if not kernel.safe(root):
        return view.legal_moves()[0]
    nodes, used, generator = np.zeros((4 * (playouts + ACTIONS), _WINS + 1), np.int32), 1, new_lcg(rng)
    scratch = np.empty(SIZE, np.int64), np.empty(ACTIONS, np.int64), np.empty((3 * MOST_BLOCKS, 2), np.int64)
    while (used := _search(root, nodes, used, max(playouts, 1), generator, *scratch)) + ACTIONS > len(nodes):
        nodes = np.pad(nodes, ((0, len(nodes) // 2), (0, 0)))
    children = nodes[1 : 1 + nodes[0, _COUNT]]
    return kernel.text(root, int(children[children[:, _VISITS].argmax(), _MOVE]))


@compiled
def _search(
    root: Ints, nodes: Nodes, used: int, playouts: int, generator: Lcg, state: Ints, moves: Ints, path: Ints
) -> int:
    """Goes on until the root has had its playouts or the nodes run short, and returns how many are used."""
    while nodes[0, _VISITS] < playouts and used + ACTIONS <= len(nodes):
        for index in range(SIZE):
            state[index] = root[index]
        node = depth = 0
        while kernel.safe(state) and (node == 0 or nodes[node, _VISITS]):
            if not nodes[node, _COUNT]:
                count = legal(state, moves, False)
                for index in range(count):  # Shuffled, since they are first tried in order.
                    other = used + lcg_below(generator, index + 1)
                    nodes[used + index, _MOVE] = nodes[other, _MOVE]
                    nodes[other, _MOVE] = moves[index]
                nodes[node, _FIRST], nodes[node, _COUNT] = used, count
                used += count
            node = _select(nodes, node)
            path[depth, 0], path[depth, 1] = node, state[SEAT]
            depth += 1
            kernel.play(state, nodes[node, _MOVE])
        while kernel.safe(state):
            kernel.play(state, _any_move(state, generator))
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


@inlined
def _any_move(state: Ints, generator: Lcg) -> int:
    """An even choice among the safe moves, of which a Wild has four for each slot."""
    blocks = kernel.safe(state)
    wilds = blocks & state[CALLERS]
    if wilds and lcg_below(generator, bit_count(blocks) + 3 * bit_count(wilds)) < 4 * bit_count(wilds):
        move = random_bit(generator, wilds) << 4 | lcg_below(generator, 4)
    else:
        move = random_bit(generator, blocks & ~wilds) << 4
    return move | random_bit(generator, kernel.free_slots(state)) << 2


@inlined
def legal(state: Ints, moves: Ints, toppling: bool) -> int:
    """Writes the legal moves, with or without the toppling ones, and returns how many there are."""
    count, left = 0, state[TAKEABLE] if toppling else kernel.safe(state)
    while left:
        block = lowest(left)
        left &= left - 1
        if not state[SPARE] >> block & 1:
            moves[count] = block << 4 | FALL << 2
            count += 1
            continue
        for slot in range(3):
            for call in range(0 if state[TOP + slot] else kernel.calls(state, block)):
                moves[count] = block << 4 | slot << 2 | call
                count += 1
    return count
