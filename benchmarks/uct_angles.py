"""Plain UCT on the bots' own kernel, to measure them against: UCB1, uniform playouts, and the most visited move."""

import math
import random

import numpy as np

from teeter.angles import AnglesView
from teeter.angles.geometry import move_names
from teeter.angles.kernel.incremental import NO_TIES
from teeter.angles.kernel.tables import CARD
from teeter.bots.angles.search.playout import pick, take_turn
from teeter.bots.angles.search.root import Root
from teeter.bots.angles.solver.stack import NONE, OUT, SEAT, Stack, descend, list_candidates, new_stack, playable
from teeter.bots.angles.solver.table import table_for
from teeter.jit.compiling import Ints, compilable, compiled
from teeter.jit.generators import new_xorshift

# A node's entries. Its wins are those of the seat that made its move; _FULL says that every move has its child.
_MOVE, _PARENT, _CHILD, _SIBLING, _VISITS, _WINS, _FULL, _MOVER, _OUT = range(9)
_ROOT = 0  # Nobody's child, so it also ends a list of children.


def plain_uct(view: AnglesView, playouts: int, rng: random.Random) -> str:
    """For spread cards, on one thread. Like the bots' playouts, it assumes that ties stand."""
    root = Root(view)
    position = root.position
    if position.pile or playouts < 1:
        raise ValueError("plain UCT needs spread cards and at least one playout")
    stack, nodes = new_stack(position, table_for(8 * playouts), NO_TIES), np.zeros((playouts + 1, 9), np.int64)
    nodes[_ROOT, _MOVER], nodes[_ROOT, _OUT] = stack.frames[len(position.tower), [SEAT, OUT]]
    search(stack, len(position.tower), nodes, np.zeros(len(CARD), np.int64), new_xorshift(rng), playouts)
    children = nodes[(nodes[:, _PARENT] == _ROOT) & (nodes[:, _VISITS] > 0)][1:].tolist()
    records = {child[_MOVE]: (child[_VISITS], child[_WINS]) for child in children}
    return move_names()[max(root.moves, key=lambda move: records.get(move, (0, 0)))]


@compiled
def search(stack: Stack, root: int, nodes: Ints, marks: Ints, generator: Ints, playouts: int) -> None:
    for new in range(1, playouts + 1):
        node, height, move = _ROOT, root, NONE
        while True:
            stack.frames[height, SEAT], stack.frames[height, OUT] = nodes[node, _MOVER], nodes[node, _OUT]
            if not nodes[node, _FULL]:
                move = _untried(stack, height, nodes, node, marks, generator)
                nodes[node, _FULL] = move == NONE
            if move != NONE or not nodes[node, _CHILD]:
                break
            node = _select(nodes, node)
            descend(stack, height, nodes[node, _MOVE])
            height += 1
        leaf = height + 1
        while move != NONE:
            descend(stack, height, move)
            height += 1
            made, move = move, take_turn(stack, height, generator, 1)
            if height == leaf:
                nodes[new, _MOVE], nodes[new, _PARENT], nodes[new, _SIBLING] = made, node, nodes[node, _CHILD]
                nodes[new, _MOVER], nodes[new, _OUT] = stack.frames[height, SEAT], stack.frames[height, OUT]
                nodes[new, _FULL], nodes[node, _CHILD] = move == NONE, new
                node = new
        while node != _ROOT:
            nodes[node, _VISITS] += 1
            nodes[node, _WINS] += nodes[nodes[node, _PARENT], _MOVER] == stack.frames[height, SEAT]
            node = nodes[node, _PARENT]
        nodes[_ROOT, _VISITS] += 1


@compilable
def _untried(stack: Stack, height: int, nodes: Ints, node: int, marks: Ints, generator: Ints) -> int:
    child = nodes[node, _CHILD]
    while child:
        marks[nodes[child, _MOVE]] = node + 1
        child = nodes[child, _SIBLING]
    moves, kept = stack.moves[height], 0
    for index in range(list_candidates(stack, height, playable(stack, height))):
        if marks[moves[index]] != node + 1:
            moves[kept] = moves[index]
            kept += 1
    return pick(stack, height, kept, generator, 1)


@compilable
def _select(nodes: Ints, node: int) -> int:
    child, reach = nodes[node, _CHILD], 2 * math.log(nodes[node, _VISITS])
    best, most = child, -1.0
    while child:
        bound = nodes[child, _WINS] / nodes[child, _VISITS] + math.sqrt(reach / nodes[child, _VISITS])
        if bound > most:
            best, most = child, bound
        child = nodes[child, _SIBLING]
    return int(best)
