"""Monte Carlo tree search below one move, with the unseen cards dealt anew for each playout.

A node is what the mover decides on: the tower, the seat, who is out, and a pile's top card. It keeps only the most
promising moves. With spread cards, wins that can be forced are proved and passed up.
"""

import math
from typing import NamedTuple

import numpy as np

from teeter.angles.kernel.compiling import Floats, Ints, compilable
from teeter.angles.kernel.tables import MOST_BLOCKS
from teeter.bots.angles.compiling import compiled
from teeter.bots.angles.playout import playable, promise, roll, take_turn
from teeter.bots.solver.angles.walk import KEY, NONE, OUT, SEAT, Walk, descend, list_candidates, next_move

_WIDTH = 12
_RIPE = 3  # A node gets its moves on this visit.
_GLANCE = 8
_EXPLORATION = 0.5
_BLOCK_GAIN = 0.25  # Alone, of a win.

# A node's entries: its key, its visits, its row of edges, their number, and whether they are all its legal moves.
_FIRST, _SECOND, _VISITS, _ROW, _EDGES, _WHOLE = range(6)
_MOVE, _TRIES, _SCORE, _FORCED = range(4)  # An edge's entries. _FORCED: the seat that can force a win, or NONE.


class Tree(NamedTuple):
    nodes: Ints
    edges: Ints
    dice: Ints
    piles: Ints  # As in `Knowledge`, like the next two.
    sizes: Ints
    unseen: Ints
    rows: Ints  # How many rows of edges are in use.
    path: Ints  # The node and the edge at each height.


def new_tree(playouts: int, dice: Ints, piles: Ints, sizes: Ints, unseen: Ints) -> Tree:
    """With room for this many playouts in all."""
    slots = 1 << (playouts + playouts // 4 + 1).bit_length()
    nodes, edges = np.zeros((slots, 6), np.int64), np.empty((playouts // _RIPE + 2, _WIDTH, 4), np.int64)
    rows, path = np.zeros(1, np.int64), np.zeros((MOST_BLOCKS + 1, 2), np.int64)
    return Tree(nodes, edges, dice, piles, sizes, unseen.copy(), rows, path)


@compiled
def grow(walk: Walk, tree: Tree, root: int, move: int, playouts: int, scores: Ints) -> int:
    """Adds each playout's win, or alone its blocks, to `scores`. Stops at a seat that can force a win, or says NONE."""
    for _ in range(playouts):
        _deal(walk, tree)
        descend(walk, root, move)
        forced = _playout(walk, tree, root + 1, scores)
        if forced != NONE:
            return forced
    return NONE


@compiled
def promises(walk: Walk, height: int, moves: Ints, found: Floats) -> None:
    """`promise`, for Python."""
    for index in range(len(moves)):
        found[index] = promise(walk, height, moves[index])


@compilable
def _deal(walk: Walk, tree: Tree) -> None:
    unseen, left = tree.unseen, len(tree.unseen)
    for seat in range(walk.seats if left else 0):
        hand, top = 0, tree.piles[seat, 0]
        above = top
        for depth in range(tree.sizes[seat]):
            card = tree.piles[seat, depth]
            if card == NONE:
                drawn = roll(tree.dice, left)
                left -= 1
                card = unseen[drawn]
                unseen[drawn], unseen[left] = unseen[left], card
            hand |= 1 << card
            walk.under[above], walk.under[card] = card, top
            above = card
        walk.hands[seat] = hand


@compilable
def _playout(walk: Walk, tree: Tree, start: int, scores: Ints) -> int:
    height = leaf = start
    proving = walk.seats > 1 and not walk.pile
    while True:
        move = take_turn(walk, height, tree.dice, _GLANCE)
        if move == NONE:
            winner = walk.levels[height, SEAT]
            forced = winner if proving and height == leaf else NONE
            break
        if height == leaf:
            node = _visit(walk, tree, height)
            if tree.nodes[node, _EDGES]:
                edge = _select(tree, node, walk.levels[height, SEAT], _BLOCK_GAIN if walk.seats == 1 else 1.0)
                tree.path[height, 0], tree.path[height, 1] = node, edge
                leaf += 1
                move = tree.edges[tree.nodes[node, _ROW], edge, _MOVE]
                winner = forced = tree.edges[tree.nodes[node, _ROW], edge, _FORCED]
                if forced != NONE:
                    break
        descend(walk, height, move)
        height += 1
    score = height if walk.seats == 1 else 1
    scores[winner] += score
    for step in range(leaf - 1, start - 1, -1):
        node, seat = tree.path[step, 0], walk.levels[step, SEAT]
        entries = tree.edges[tree.nodes[node, _ROW], tree.path[step, 1]]
        entries[_TRIES] += 1
        entries[_SCORE] += score if seat == winner else 0
        if forced != NONE:
            entries[_FORCED] = forced
            if forced != seat and not _always(tree, node, forced):
                forced = NONE
    return int(forced)


@compilable
def _visit(walk: Walk, tree: Tree, height: int) -> int:
    level, nodes = walk.levels[height], tree.nodes
    cards = playable(walk, height)
    first, second = level[KEY], level[KEY + 1] ^ (cards << 8 | level[OUT] << 2 | level[SEAT])
    node = (first ^ cards % 8191) & len(nodes) - 1
    while nodes[node, _VISITS] and not (nodes[node, _FIRST] == first and nodes[node, _SECOND] == second):
        node = node + 1 & len(nodes) - 1
    nodes[node, _FIRST], nodes[node, _SECOND] = first, second
    nodes[node, _VISITS] += 1
    if nodes[node, _VISITS] == _RIPE and tree.rows[0] < len(tree.edges):
        nodes[node, _ROW] = tree.rows[0]
        tree.rows[0] += 1
        for index in range(list_candidates(walk, height, cards)):
            walk.scores[height, index] = promise(walk, height, walk.moves[height, index])
        for edge in range(_WIDTH + 1):
            move = next_move(walk, height)
            if move == NONE:
                nodes[node, _WHOLE] = 1
                break
            if edge < _WIDTH:
                entries = tree.edges[nodes[node, _ROW], edge]
                entries[_MOVE], entries[_TRIES], entries[_SCORE], entries[_FORCED] = move, 0, 0, NONE
                nodes[node, _EDGES] += 1
    return int(node)


@compilable
def _select(tree: Tree, node: int, seat: int, gain: float) -> int:
    """PUCT, with a prior that falls with the rank. A move not yet tried counts as the node's mean."""
    edges, count = tree.edges[tree.nodes[node, _ROW]], tree.nodes[node, _EDGES]
    tries = score = 0
    for edge in range(count):
        tries, score = tries + edges[edge, _TRIES], score + edges[edge, _SCORE]
    mean, reach = score / max(tries, 1), _EXPLORATION * math.sqrt(tries + 1)
    best, most = 0, -math.inf
    for edge in range(count):
        if edges[edge, _FORCED] == seat:
            return edge
        value = (gain * (edges[edge, _SCORE] + mean) + reach * 2 / (edge + 3)) / (edges[edge, _TRIES] + 1)
        if edges[edge, _FORCED] != NONE:
            value = -1.0 - edges[edge, _TRIES]
        if value > most:
            best, most = edge, value
    return best


@compilable
def _always(tree: Tree, node: int, winner: int) -> bool:
    """Whether every move from the node lets this seat force a win."""
    for edge in range(tree.nodes[node, _EDGES]):
        if tree.edges[tree.nodes[node, _ROW], edge, _FORCED] != winner:
            return False
    return bool(tree.nodes[node, _WHOLE])
