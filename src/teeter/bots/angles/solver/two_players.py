"""Two players: a depth-first proof of who wins."""

import heapq
import math
from collections.abc import Iterator
from itertools import islice
from threading import Lock

import numpy as np

from teeter.angles.geometry import move_names, numbers
from teeter.angles.kernel.tables import MOST_BLOCKS
from teeter.angles.rules import Position
from teeter.bots.angles.solver.ordering import heuristic, move_scores
from teeter.bots.angles.solver.stack import (
    BLOCK_KEYS,
    NONE,
    SEAT,
    SLICE_STEPS,
    Stack,
    descend,
    has_place,
    held,
    list_candidates,
    new_stack,
    next_move,
    place,
    playable,
    position_key,
    top_card,
    turn_pile,
)
from teeter.bots.angles.solver.table import UNKNOWN, look_up, new_table, store
from teeter.core.protocol import Json
from teeter.jit.compiling import Ints, compilable, compiled
from teeter.jit.threads import Clock, on_all_cores

_FIRST_SLICES = 128


def solve(position: Position, clock: Clock) -> Json:
    if any(hand.out for hand in position.hands):
        return {"value": "win", "best": position.legal[0]}  # Nobody else will place again.
    proof = _Proof(position, clock)
    on_all_cores(proof.work, clock)
    if proof.winning is not None:
        return {"value": "win", "best": move_names()[proof.winning]}
    return {"value": "unknown" if proof.open else "loss", "best": None}


class _Proof:
    """The threads share out the first moves. One that takes long goes back in the queue, and its work is kept."""

    def __init__(self, position: Position, clock: Clock) -> None:
        self.position, self.clock, self.lock = position, clock, Lock()
        self.table = new_table(sum(len(hand.cards) for hand in position.hands))
        self.winning: int | None = None
        self.open = {numbers()[move] for move in position.legal}
        stack, height = new_stack(position, self.table), len(position.tower)
        scores = move_scores(stack, height, sorted(self.open))
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        # Each entry is a priority, the move's rank, the move, and the slices of search that it gets.
        self.queue = [(rank + 1, rank, move, _FIRST_SLICES) for rank, move in enumerate(ranked)]

    def work(self) -> None:
        stack = new_stack(self.position, self.table)
        while self.clock.running:
            with self.lock:
                if not self.queue:
                    return
                priority, rank, move, slices = heapq.heappop(self.queue)
            for winner in islice(winner_after(stack, len(self.position.tower), move), slices):
                if winner != UNKNOWN or not self.clock.running:
                    break
            with self.lock:
                if winner == UNKNOWN:
                    heapq.heappush(self.queue, (2 * priority, rank, move, 2 * slices))
                elif winner == self.position.to_move:
                    self.winning = move
                    self.clock.stop()
                else:
                    self.open.remove(move)


def winner_after(stack: Stack, height: int, move: int) -> Iterator[int]:
    """Searches a slice at a time, and yields UNKNOWN after each until it has the seat that wins after this move."""
    place(stack, height, move)
    at, keys = np.array([height + 1]), np.zeros((MOST_BLOCKS + 1, 2), np.int64)
    while True:
        yield search(stack, height + 1, at, keys, SLICE_STEPS)


@compiled
def search(stack: Stack, root: int, at: Ints, keys: Ints, steps: int) -> int:
    """The winner at height `root`, or UNKNOWN after `steps` positions. `at` holds the height to go on from."""
    return _search(stack, root, at, keys, steps)


@compilable
def _search(stack: Stack, root: int, at: Ints, keys: Ints, steps: int) -> int:
    height = at[0]
    for _ in range(steps):
        keys[height, 0], keys[height, 1] = position_key(stack, height, stack.frames[height, SEAT])
        winner, move = look_up(stack.table, keys[height, 0], keys[height, 1]), NONE
        if winner == UNKNOWN:
            move = _first_move(stack, height)
            winner = stack.frames[height, SEAT]
        while move == NONE:
            store(stack.table, keys[height, 0], keys[height, 1], winner)
            if height == root:
                return winner
            height -= 1
            if winner != stack.frames[height, SEAT]:
                move = next_move(stack, height)
        descend(stack, height, move)
        height += 1
    at[0] = height
    return UNKNOWN


@compilable
def _first_move(stack: Stack, height: int) -> int:
    """Passes the turn on and gives the first move to try. With NONE, the frame's seat has won.

    This is the passing rule cut short for two players: it stops as soon as the winner is certain.
    """
    last = stack.frames[height, SEAT]
    seat = 1 - last
    if stack.pile:
        winner = _winner_by_piles(stack, height, last)
        if winner != UNKNOWN:
            stack.frames[height, SEAT] = winner
            return NONE
    while True:
        stack.frames[height, SEAT] = seat
        _rank(stack, height, list_candidates(stack, height, playable(stack, height)))
        move = next_move(stack, height)
        if move != NONE:
            return move
        if stack.pile:
            turn_pile(stack, height, seat)
        elif stack.stuck_is_out or seat == last:
            stack.frames[height, SEAT] = last
            return NONE
        seat = 1 - seat


@compilable
def _winner_by_piles(stack: Stack, height: int, last: int) -> int:
    """The winner if passing decides the game, or else UNKNOWN. If one player goes out, the other places last."""
    seat = 1 - last
    if not has_place(stack, height, held(stack, height, seat)):
        return last if stack.stuck_is_out or not has_place(stack, height, held(stack, height, last)) else UNKNOWN
    if not stack.stuck_is_out or has_place(stack, height, top_card(stack, height, seat)):
        return UNKNOWN
    return UNKNOWN if has_place(stack, height, held(stack, height, last)) else seat


@compilable
def _rank(stack: Stack, height: int, moves: int) -> None:
    seat = stack.frames[height, SEAT]
    first, second = position_key(stack, height, seat)
    for index in range(moves):
        move = stack.moves[height, index]
        key = BLOCK_KEYS[move]
        winner = UNKNOWN if stack.pile else look_up(stack.table, first ^ key[0], second ^ key[1])
        if winner == UNKNOWN:
            stack.scores[height, index] = heuristic(stack, height, move)
        else:
            stack.scores[height, index] = math.inf if winner == seat else -math.inf
