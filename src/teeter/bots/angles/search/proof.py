"""The two-player solver under a budget of positions.

The first moves are split among a fixed number of shards that share nothing, so the result is the same on any machine.
"""

import heapq
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from teeter.angles.rules import Position
from teeter.bots.angles.solver.stack import SLICE_STEPS, Stack, new_stack
from teeter.bots.angles.solver.table import UNKNOWN, table_for
from teeter.bots.angles.solver.two_players import winner_after
from teeter.jit.threads import parallel_map

_SHARDS = 4
_MAX_EXACT_TIES_PER_SHARD = 10
_FIRST_SLICES = 16  # A move gets this many before it goes back in the queue.
_MAX_SLICES_PER_ROUND = 64  # After each round, the shards stop if one has found a win.


class Proof(NamedTuple):
    winning: int | None
    lost: dict[int, int]  # The slices of search that each refuted move took.
    exact: bool  # No tie was assumed to stand.


def prove(position: Position, moves: list[int], positions: int) -> Proof:
    """Tries the moves, the earlier ones harder, until about this many positions have been searched."""
    ranks, lost = list(enumerate(moves)), dict[int, int]()
    stacks = [new_stack(position, table_for(positions), _MAX_EXACT_TIES_PER_SHARD) for _ in moves[:_SHARDS]]
    shards = [_search_shard(position, stack, ranks[shard::_SHARDS]) for shard, stack in enumerate(stacks)]
    left, share = positions // SLICE_STEPS, 2
    while left > 0 and shards:
        share = min(2 * share, _MAX_SLICES_PER_ROUND, left // len(shards) + 1)
        rounds = parallel_map(list, [islice(shard, share) for shard in shards])
        for move, winner, slices in chain(*rounds):
            if winner == position.to_move:
                return Proof(move, {}, bool(stacks[moves.index(move) % _SHARDS].ties_left[0] >= 0))
            if winner != UNKNOWN:
                lost[move] = slices
        left -= sum(map(len, rounds))
        shards = [shard for shard, done in zip(shards, rounds, strict=True) if len(done) == share]
    return Proof(None, lost, all(stack.ties_left[0] >= 0 for stack in stacks))


def _search_shard(position: Position, stack: Stack, ranks: list[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """Yields after each slice: the move being searched, its winner or UNKNOWN, and the slices that it has had."""
    queue = [(rank + _SHARDS, move, _FIRST_SLICES) for rank, move in ranks]  # Priority, move and slices.
    while queue:
        priority, move, slices = heapq.heappop(queue)
        for used, winner in enumerate(islice(winner_after(stack, len(position.tower), move), slices)):
            yield move, winner, slices - _FIRST_SLICES + used
            if winner == position.to_move:
                return
            if winner != UNKNOWN:
                break
        else:
            heapq.heappush(queue, (2 * priority, move, 2 * slices))
