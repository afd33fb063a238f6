"""Two players: a depth-first proof of who wins, which tries first the moves that leave the other least."""

import heapq
import math
from threading import Lock

import numpy as np

from teeter.angles.geometry import move_names, numbers
from teeter.angles.kernel.compiling import Ints, compilable
from teeter.angles.kernel.tables import CARD, MOST_BLOCKS
from teeter.angles.rules import Position
from teeter.bots.solver.angles.compiling import compiled
from teeter.bots.solver.angles.planes import count, likely, lowest
from teeter.bots.solver.angles.table import UNKNOWN, new_table, recall, store
from teeter.bots.solver.angles.walk import (
    BLOCK_KEYS,
    NONE,
    SEAT,
    Walk,
    descend,
    has_place,
    held,
    list_candidates,
    new_walk,
    next_move,
    place,
    position_key,
    top_card,
    turn_pile,
)
from teeter.bots.solver.threads import STEPS, Clock, on_all_cores
from teeter.core.protocol import Json

_OWN_WEIGHT = 0.7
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
        walk, height = new_walk(position, self.table), len(position.tower)
        ranked = sorted(self.open, key=lambda move: (-first_score(walk, height, move), move))
        # Each is its turn in the queue, its rank, the move, and the slices of search that it gets.
        self.queue = [(rank + 1, rank, move, _FIRST_SLICES) for rank, move in enumerate(ranked)]

    def work(self) -> None:
        walk = new_walk(self.position, self.table)
        while self.clock.running:
            with self.lock:
                if not self.queue:
                    return
                turn, rank, move, slices = heapq.heappop(self.queue)
            winner = self._winner(walk, move, slices)
            with self.lock:
                if winner == UNKNOWN:
                    heapq.heappush(self.queue, (2 * turn, rank, move, 2 * slices))
                elif winner == self.position.to_move:
                    self.winning = move
                    self.clock.stop()
                else:
                    self.open.remove(move)

    def _winner(self, walk: Walk, move: int, slices: int) -> int:
        height = len(self.position.tower)
        place(walk, height, move)
        at, keys = np.array([height + 1]), np.zeros((MOST_BLOCKS + 1, 2), np.int64)
        for _ in range(slices):
            winner = search(walk, height + 1, at, keys, STEPS)
            if winner != UNKNOWN or not self.clock.running:
                return winner
        return UNKNOWN


@compiled
def search(walk: Walk, root: int, at: Ints, keys: Ints, steps: int) -> int:
    """The winner at height `root`, or UNKNOWN after `steps` positions. `at` holds the height to go on from."""
    return _search(walk, root, at, keys, steps)


@compilable
def _search(walk: Walk, root: int, at: Ints, keys: Ints, steps: int) -> int:
    height = at[0]
    for _ in range(steps):
        keys[height, 0], keys[height, 1] = position_key(walk, height, walk.levels[height, SEAT])
        winner, move = recall(walk.table, keys[height, 0], keys[height, 1]), NONE
        if winner == UNKNOWN:
            move = _first_move(walk, height)
            winner = walk.levels[height, SEAT]
        while move == NONE:
            store(walk.table, keys[height, 0], keys[height, 1], winner)
            if height == root:
                return winner
            height -= 1
            if winner != walk.levels[height, SEAT]:
                move = next_move(walk, height)
        descend(walk, height, move)
        height += 1
    at[0] = height
    return UNKNOWN


@compilable
def _first_move(walk: Walk, height: int) -> int:
    """Passes the turn on as the rules do. With NONE, the game is decided and the level's seat has won."""
    last = walk.levels[height, SEAT]
    seat = 1 - last
    if walk.pile:
        winner = _winner_by_piles(walk, height, last)
        if winner != UNKNOWN:
            walk.levels[height, SEAT] = winner
            return NONE
    while True:
        walk.levels[height, SEAT] = seat
        cards = top_card(walk, height, seat) if walk.pile else held(walk, height, seat)
        _rank(walk, height, list_candidates(walk, height, cards))
        move = next_move(walk, height)
        if move != NONE:
            return move
        if walk.pile:
            turn_pile(walk, height, seat)
        elif walk.stuck_is_out or seat == last:
            walk.levels[height, SEAT] = last
            return NONE
        seat = 1 - seat


@compilable
def _winner_by_piles(walk: Walk, height: int, last: int) -> int:
    """UNKNOWN if turning the piles leads to a move. One left alone in the game wins by placing last."""
    seat = 1 - last
    if not has_place(walk, height, held(walk, height, seat)):
        return last if walk.stuck_is_out or not has_place(walk, height, held(walk, height, last)) else UNKNOWN
    if not walk.stuck_is_out or has_place(walk, height, top_card(walk, height, seat)):
        return UNKNOWN
    return UNKNOWN if has_place(walk, height, held(walk, height, last)) else seat


@compilable
def _rank(walk: Walk, height: int, moves: int) -> None:
    seat = walk.levels[height, SEAT]
    first, second = position_key(walk, height, seat)
    for index in range(moves):
        move = walk.moves[height, index]
        winner = UNKNOWN if walk.pile else recall(walk.table, first ^ BLOCK_KEYS[move, 0], second ^ BLOCK_KEYS[move, 1])
        if winner == UNKNOWN:
            walk.scores[height, index] = _score(walk, height, move)
        else:
            walk.scores[height, index] = math.inf if winner == seat else -math.inf


@compiled
def first_score(walk: Walk, height: int, move: int) -> float:
    """`_score`, for Python."""
    return _score(walk, height, move)


@compilable
def _score(walk: Walk, height: int, move: int) -> float:
    seat, planes, effect = walk.levels[height, SEAT], walk.planes[height], walk.effects[move]
    own = freedom(planes, effect, held(walk, height, seat) & ~(1 << CARD[move]))
    return _OWN_WEIGHT * math.log(own) - math.log(freedom(planes, effect, held(walk, height, 1 - seat)))


@compilable
def freedom(planes: Ints, effect: Ints, cards: int) -> int:
    """One more than the likely places of these cards after a block with this effect."""
    places = 1
    while cards:
        places += count(likely(planes, effect, lowest(cards)))
        cards &= cards - 1
    return places
