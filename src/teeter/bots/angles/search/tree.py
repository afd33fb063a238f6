"""Monte Carlo tree search below one move, with the unseen cards dealt anew for each playout.

A node is what the mover decides on: the tower, the seat, who is out, and a pile's top card. It keeps only the most
promising moves. With spread cards, wins that can be forced are proved and passed up.
"""

import math
from typing import NamedTuple

import numpy as np

from teeter.angles.kernel.tables import MOST_BLOCKS
from teeter.bots.angles.search.playout import take_turn
from teeter.bots.angles.solver.ordering import heuristic
from teeter.bots.angles.solver.stack import KEY, NONE, OUT, SEAT, Stack, descend, list_candidates, next_move, playable
from teeter.jit.compiling import Ints, compilable, compiled
from teeter.jit.generators import xorshift_below

_WIDTH = 12
_VISITS_TO_EXPAND = 3  # A node gets its moves on this visit.
_PLAYOUT_SAMPLES = 8
_EXPLORATION = 0.5
_BLOCK_GAIN = 0.25  # For one player, a block is worth this share of a win.

# A node's entries: its key, its visits, its row of edges, their number, and whether they are all its legal moves.
_FIRST, _SECOND, _VISITS, _ROW, _EDGES, _COMPLETE = range(6)
_MOVE, _TRIES, _SCORE, _FORCED = range(4)  # An edge's entries. _FORCED: the seat that can force a win, or NONE.


class Tree(NamedTuple):
    nodes: Ints
    edges: Ints
    generator: Ints
    piles: Ints  # This and the next two are those of the `Root`.
    sizes: Ints
    unseen: Ints
    rows: Ints  # How many rows of edges are in use.
    path: Ints  # The node and the edge at each height.


def new_tree(playouts: int, generator: Ints, piles: Ints, sizes: Ints, unseen: Ints) -> Tree:
    """A tree with room for this many playouts in all."""
    slots = 1 << (playouts + playouts // 4 + 1).bit_length()
    nodes, edges = np.zeros((slots, 6), np.int64), np.empty((playouts // _VISITS_TO_EXPAND + 2, _WIDTH, 4), np.int64)
    rows, path = np.zeros(1, np.int64), np.zeros((MOST_BLOCKS + 1, 2), np.int64)
    return Tree(nodes, edges, generator, piles, sizes, unseen.copy(), rows, path)


@compiled
def grow(stack: Stack, tree: Tree, root: int, move: int, playouts: int, scores: Ints) -> int:
    """Adds each playout's result to `scores`: a win, or one player's blocks. Returns a proved winner, or NONE."""
    for _ in range(playouts):
        _deal(stack, tree)
        descend(stack, root, move)
        forced = _playout(stack, tree, root + 1, scores)
        if forced != NONE:
            return forced
    return NONE


@compilable
def _deal(stack: Stack, tree: Tree) -> None:
    unseen, left = tree.unseen, len(tree.unseen)
    for seat in range(stack.seats if left else 0):
        hand, top = 0, tree.piles[seat, 0]
        above = top
        for depth in range(tree.sizes[seat]):
            card = tree.piles[seat, depth]
            if card == NONE:
                drawn = xorshift_below(tree.generator, left)
                left -= 1
                card = unseen[drawn]
                unseen[drawn], unseen[left] = unseen[left], card
            hand |= 1 << card
            stack.under[above], stack.under[card] = card, top
            above = card
        stack.hands[seat] = hand


@compilable
def _playout(stack: Stack, tree: Tree, start: int, scores: Ints) -> int:
    height = leaf = start
    proving = stack.seats > 1 and not stack.pile
    while True:
        move = take_turn(stack, height, tree.generator, _PLAYOUT_SAMPLES)
        if move == NONE:
            winner = stack.frames[height, SEAT]
            forced = winner if proving and height == leaf else NONE
            break
        if height == leaf:
            node = _visit(stack, tree, height)
            if tree.nodes[node, _EDGES]:
                edge = _select(tree, node, stack.frames[height, SEAT], _BLOCK_GAIN if stack.seats == 1 else 1.0)
                tree.path[height, 0], tree.path[height, 1] = node, edge
                leaf += 1
                move = tree.edges[tree.nodes[node, _ROW], edge, _MOVE]
                winner = forced = tree.edges[tree.nodes[node, _ROW], edge, _FORCED]
                if forced != NONE:
                    break
        descend(stack, height, move)
        height += 1
    score = height if stack.seats == 1 else 1
    scores[winner] += score
    for step in range(leaf - 1, start - 1, -1):
        node, seat = tree.path[step, 0], stack.frames[step, SEAT]
        entries = tree.edges[tree.nodes[node, _ROW], tree.path[step, 1]]
        entries[_TRIES] += 1
        entries[_SCORE] += score if seat == winner else 0
        if forced != NONE:
            entries[_FORCED] = forced
            if forced != seat and not _all_moves_win_for(tree, node, forced):
                forced = NONE
    return int(forced)


@compilable
def _visit(stack: Stack, tree: Tree, height: int) -> int:
    frame, nodes = stack.frames[height], tree.nodes
    cards = playable(stack, height)
    first, second = frame[KEY], frame[KEY + 1] ^ (cards << 8 | frame[OUT] << 2 | frame[SEAT])
    node = (first ^ cards % 8191) & len(nodes) - 1
    while nodes[node, _VISITS] and not (nodes[node, _FIRST] == first and nodes[node, _SECOND] == second):
        node = node + 1 & len(nodes) - 1
    nodes[node, _FIRST], nodes[node, _SECOND] = first, second
    nodes[node, _VISITS] += 1
    if nodes[node, _VISITS] == _VISITS_TO_EXPAND and tree.rows[0] < len(tree.edges):
        nodes[node, _ROW] = tree.rows[0]
        tree.rows[0] += 1
        for index in range(list_candidates(stack, height, cards)):
            stack.scores[height, index] = heuristic(stack, height, stack.moves[height, index])
        for edge in range(_WIDTH + 1):
            move = next_move(stack, height)
            if move == NONE:
                nodes[node, _COMPLETE] = 1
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
def _all_moves_win_for(tree: Tree, node: int, winner: int) -> bool:
    """Whether every move from the node lets this seat force a win."""
    for edge in range(tree.nodes[node, _EDGES]):
        if tree.edges[tree.nodes[node, _ROW], edge, _FORCED] != winner:
            return False
    return bool(tree.nodes[node, _COMPLETE])
