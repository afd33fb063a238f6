"""The solver for two, under a budget that is a count. The first moves are dealt out to lanes that share nothing."""

import heapq
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from teeter.angles.kernel.tables import MOST_BLOCKS
from teeter.angles.rules import Position
from teeter.bots.angles.lanes import each, table_for
from teeter.bots.solver.angles.duel import search
from teeter.bots.solver.angles.table import UNKNOWN
from teeter.bots.solver.angles.walk import Walk, new_walk, place
from teeter.bots.solver.threads import STEPS

_LANES = 4
_TIES = 10  # That a lane may settle.
_FIRST_SLICES = 16  # For a move, before it goes back in the queue.
_LONGEST_ROUND = 64  # A lane's slices between looks at whether another has won.


class Proof(NamedTuple):
    winning: int | None
    lost: dict[int, int]  # The slices of search that each refuted move took.
    exact: bool  # No tie was taken to stand.


def prove(position: Position, moves: list[int], positions: int) -> Proof:
    """Tries the moves, the earlier ones harder, until about this many positions have been searched."""
    ranks, lost = list(enumerate(moves)), dict[int, int]()
    walks = [new_walk(position, table_for(positions), _TIES) for _ in moves[:_LANES]]
    lanes = [_lane(position, walk, ranks[lane::_LANES]) for lane, walk in enumerate(walks)]
    left, share = positions // STEPS, 2
    while left > 0 and lanes:
        share = min(2 * share, _LONGEST_ROUND, left // len(lanes) + 1)
        rounds = each(list, [islice(lane, share) for lane in lanes])
        for move, winner, slices in chain(*rounds):
            if winner == position.to_move:
                return Proof(move, {}, bool(walks[moves.index(move) % _LANES].ties[0] >= 0))
            if winner != UNKNOWN:
                lost[move] = slices
        left -= sum(map(len, rounds))
        lanes = [lane for lane, done in zip(lanes, rounds, strict=True) if len(done) == share]
    return Proof(None, lost, all(walk.ties[0] >= 0 for walk in walks))


def _lane(position: Position, walk: Walk, ranks: list[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """After each slice: the move in hand, who wins by it if that is known, and the slices that it has had."""
    height, keys = len(position.tower), np.zeros((MOST_BLOCKS + 1, 2), np.int64)
    queue = [(rank + _LANES, move, _FIRST_SLICES) for rank, move in ranks]  # Its turn, the move, and its slices.
    while queue:
        turn, move, slices = heapq.heappop(queue)
        place(walk, height, move)
        at = np.array([height + 1])
        for used in range(slices):
            winner = search(walk, height + 1, at, keys, STEPS)
            yield move, winner, slices - _FIRST_SLICES + used
            if winner == position.to_move:
                return
            if winner != UNKNOWN:
                break
        else:
            heapq.heappush(queue, (2 * turn, move, 2 * slices))
