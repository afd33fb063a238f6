"""Plain UCT on the bots' own kernel, to measure them against: UCB1, uniform playouts, and the most visited move."""

import math
import random

import numpy as np

from teeter.angles import AnglesView
from teeter.angles.geometry import move_names
from teeter.angles.kernel.compiling import Ints, compilable
from teeter.angles.kernel.tables import CARD
from teeter.bots.angles.compiling import compiled
from teeter.bots.angles.knowledge import Knowledge
from teeter.bots.angles.lanes import new_dice, table_for
from teeter.bots.angles.playout import pick, playable, take_turn
from teeter.bots.solver.angles.ties import NO_TIE
from teeter.bots.solver.angles.walk import NONE, OUT, SEAT, Walk, descend, list_candidates, new_walk

# A node's entries. Its wins are those of the seat that made its move; _FULL says that every move has its child.
_MOVE, _PARENT, _CHILD, _SIBLING, _VISITS, _WINS, _FULL, _MOVER, _OUT = range(9)
_ROOT = 0  # Nobody's child, so it also ends a list of children.


def plain_uct(view: AnglesView, rollouts: int, rng: random.Random) -> str:
    """For spread cards, on one thread. Like the bots' playouts, it takes ties to stand."""
    known = Knowledge(view)
    position = known.position
    if position.pile or rollouts < 1:
        raise ValueError("plain UCT needs spread cards and at least one rollout")
    walk, nodes = new_walk(position, table_for(8 * rollouts), NO_TIE), np.zeros((rollouts + 1, 9), np.int64)
    nodes[_ROOT, _MOVER], nodes[_ROOT, _OUT] = walk.levels[len(position.tower), [SEAT, OUT]]
    search(walk, len(position.tower), nodes, np.zeros(len(CARD), np.int64), new_dice(rng), rollouts)
    children = nodes[(nodes[:, _PARENT] == _ROOT) & (nodes[:, _VISITS] > 0)][1:].tolist()
    records = {child[_MOVE]: (child[_VISITS], child[_WINS]) for child in children}
    return move_names()[max(known.moves, key=lambda move: records.get(move, (0, 0)))]


@compiled
def search(walk: Walk, root: int, nodes: Ints, marks: Ints, dice: Ints, rollouts: int) -> None:
    for new in range(1, rollouts + 1):
        node, height, move = _ROOT, root, NONE
        while True:
            walk.levels[height, SEAT], walk.levels[height, OUT] = nodes[node, _MOVER], nodes[node, _OUT]
            if not nodes[node, _FULL]:
                move = _untried(walk, height, nodes, node, marks, dice)
                nodes[node, _FULL] = move == NONE
            if move != NONE or not nodes[node, _CHILD]:
                break
            node = _select(nodes, node)
            descend(walk, height, nodes[node, _MOVE])
            height += 1
        leaf = height + 1
        while move != NONE:
            descend(walk, height, move)
            height += 1
            made, move = move, take_turn(walk, height, dice, 1)
            if height == leaf:
                nodes[new, _MOVE], nodes[new, _PARENT], nodes[new, _SIBLING] = made, node, nodes[node, _CHILD]
                nodes[new, _MOVER], nodes[new, _OUT] = walk.levels[height, SEAT], walk.levels[height, OUT]
                nodes[new, _FULL], nodes[node, _CHILD] = move == NONE, new
                node = new
        while node != _ROOT:
            nodes[node, _VISITS] += 1
            nodes[node, _WINS] += nodes[nodes[node, _PARENT], _MOVER] == walk.levels[height, SEAT]
            node = nodes[node, _PARENT]
        nodes[_ROOT, _VISITS] += 1


@compilable
def _untried(walk: Walk, height: int, nodes: Ints, node: int, marks: Ints, dice: Ints) -> int:
    child = nodes[node, _CHILD]
    while child:
        marks[nodes[child, _MOVE]] = node + 1
        child = nodes[child, _SIBLING]
    moves, kept = walk.moves[height], 0
    for index in range(list_candidates(walk, height, playable(walk, height))):
        if marks[moves[index]] != node + 1:
            moves[kept] = moves[index]
            kept += 1
    return pick(walk, height, kept, dice, 1)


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
