"""One player: looks for a perfect tower by exact cover, and then for the most blocks by branch and bound."""

from collections.abc import Iterator
from itertools import count, islice
from threading import Lock

import numpy as np

from teeter.angles.geometry import move_names, perfect_score
from teeter.angles.kernel.tables import BODY, CARD, FIRST, MOST_BLOCKS
from teeter.angles.rules import Position
from teeter.bots.angles.solver.cover import covers
from teeter.bots.angles.solver.ordering import LOW_FIRST, LOW_WEIGHT, space_after
from teeter.bots.angles.solver.planes import alive
from teeter.bots.angles.solver.stack import (
    LEFT,
    NONE,
    SLICE_STEPS,
    Stack,
    descend,
    has_place,
    list_candidates,
    new_stack,
    next_move,
    playable,
    position_key,
    set_up,
    top_card,
    turn_pile,
)
from teeter.bots.angles.solver.table import UNKNOWN, look_up, new_table, store
from teeter.bots.solving import Solution
from teeter.jit.bits import bit_count, lowest
from teeter.jit.compiling import Floats, Ints, compilable, compiled
from teeter.jit.threads import Clock, on_all_cores

# The entries of a run: its current height, the most blocks known, and a salt for its keys in the table.
_HEIGHT, _BEST, _SALT = 0, 1, 2
_COVER_SHARE = 0.8  # The share of the time that goes to looking for a perfect tower.


def solve(position: Position, seconds: float, seed: int) -> Solution:
    clock, search = Clock(seconds), TowerSearch(position, seed, new_table(len(position.hands[0].cards)))
    if search.upper_bound == perfect_score(position.floors) and not position.pile:
        search.perfect(Clock(_COVER_SHARE * seconds))
    if not search.proven:
        on_all_cores(lambda: search.improve(clock), clock)
    line = tuple(move_names()[placement] for placement in search.best[len(position.tower) :])
    return Solution(best=line[0] if line else None, proven=search.proven, blocks=len(search.best), line=line)


def _luby() -> Iterator[int]:
    """Luby's lengths for restarts, 1 1 2 1 1 2 4 and so on: mostly short, yet without bound."""
    for run in count(1):
        yield from (1 << power for power in range((run & -run).bit_length()))


class TowerSearch:
    """Closes the gap between the best tower found and an upper bound on its blocks."""

    def __init__(self, position: Position, seed: int, table: Ints) -> None:
        self.position, self.lock = position, Lock()
        self.rng = np.random.default_rng([abs(seed), seed < 0])
        self.table = table
        self.best = list(position.tower)
        self.upper_bound = min(len(position.tower) + len(position.hands[0].cards), perfect_score(position.floors))

    @property
    def proven(self) -> bool:
        return len(self.best) >= self.upper_bound

    def perfect(self, clock: Clock) -> None:
        """Finds a perfect tower, or proves that there is none, or runs out of time. One thread, so a seed repeats."""
        stack = new_stack(self.position, self.table)
        for length in _luby():
            complete, budget = True, 4 * length
            for cover in covers(self.position, self.rng):
                budget -= 1
                if cover:
                    complete &= self._build(stack, cover, 8 * length, clock)
                if self.proven or not clock.running:
                    return
                if budget < 0:
                    break
            else:
                if complete:
                    self.upper_bound -= 1
                    return

    def _build(self, stack: Stack, cover: list[int], slices: int, clock: Clock) -> bool:
        """Looks for an order in which to place a cover. False if it gave up."""
        set_up(stack, self.position, cover)
        # A position that fails with this cover may work with another, so each cover salts its keys.
        placed = len(self.position.tower)
        run = np.array([placed, placed + len(cover) - 1, self.rng.integers(1, 2**63)])
        for _ in islice(self._slices(stack, run, LOW_FIRST), slices):
            if self.proven or not clock.running:
                return False
        return bool(run[_HEIGHT] == NONE)

    def improve(self, clock: Clock) -> None:
        """Restarts again and again, each time with a new random order of moves. The table keeps what is ruled out."""
        stack = new_stack(self.position, self.table)
        for length in _luby():
            with self.lock:
                bias = LOW_WEIGHT * LOW_FIRST + self.rng.random(len(CARD))
            set_up(stack, self.position)
            run = np.array([len(self.position.tower), len(self.best), 0])
            for _ in islice(self._slices(stack, run, bias), 32 * length):
                if self.proven or not clock.running:
                    return
            if run[_HEIGHT] == NONE:
                with self.lock:
                    # A thread may have ruled positions out by a higher tower; it reports that before it ends.
                    self.upper_bound = min(self.upper_bound, len(self.best))
                return

    def tighten(self, clock: Clock) -> None:
        """Lowers the upper bound a block at a time."""
        stack = new_stack(self.position, self.table)
        while not self.proven and clock.running:
            run = np.array([len(self.position.tower), self.upper_bound - 1, self.rng.integers(1, 2**63)])
            set_up(stack, self.position)
            for _ in self._slices(stack, run, LOW_WEIGHT * LOW_FIRST):
                if self.proven or not clock.running:
                    return
            if not self.proven:
                self.upper_bound -= 1

    def _slices(self, stack: Stack, run: Ints, bias: Floats) -> Iterator[None]:
        keys, line = np.zeros((MOST_BLOCKS + 1, 2), np.int64), np.zeros(MOST_BLOCKS, np.int64)
        while True:
            known = run[_BEST] = max(run[_BEST], len(self.best))
            search(stack, len(self.position.tower), run, keys, line, bias, SLICE_STEPS)
            with self.lock:
                if run[_BEST] > max(known, len(self.best)):
                    self.best = line[: run[_BEST]].tolist()
            if run[_HEIGHT] == NONE:
                return
            yield


@compiled
def search(stack: Stack, root: int, run: Ints, keys: Ints, line: Ints, bias: Floats, steps: int) -> None:
    """Writes to `line` a tower of more blocks than the run's best. Sets the run's height to NONE when it is done."""
    _search(stack, root, run, keys, line, bias, steps)


@compilable
def _search(stack: Stack, root: int, run: Ints, keys: Ints, line: Ints, bias: Floats, steps: int) -> None:
    height = run[_HEIGHT]
    for _ in range(steps):
        if height > run[_BEST]:
            run[_BEST] = height
            for block in range(height):
                line[block] = stack.tower[block]
        first, second = position_key(stack, height, 0)
        keys[height, 0], keys[height, 1] = first ^ run[_SALT], second ^ run[_SALT]
        new = look_up(stack.table, keys[height, 0], keys[height, 1]) == UNKNOWN
        can_improve = new and height + _most_blocks_left(stack, height) > run[_BEST]
        move = _first_move(stack, height, bias) if can_improve else NONE
        while move == NONE:
            store(stack.table, keys[height, 0], keys[height, 1], 0)
            if height == root:
                run[_HEIGHT] = NONE
                return
            height -= 1
            move = next_move(stack, height)
        descend(stack, height, move)
        height += 1
    run[_HEIGHT] = height


@compilable
def _most_blocks_left(stack: Stack, height: int) -> int:
    """An upper bound. Each further block needs a card that still has a place, and four cells within such places."""
    cards, living, low, high = stack.frames[height, LEFT], 0, 0, 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        places = alive(stack.planes[height], card)
        living += places != 0
        while places:
            placement = FIRST[card] + lowest(places)
            places &= places - 1
            low, high = low | BODY[placement, 0], high | BODY[placement, 1]
    return min(living, (bit_count(low) + bit_count(high)) // 4)


@compilable
def _first_move(stack: Stack, height: int, bias: Floats) -> int:
    left = stack.frames[height, LEFT]
    if stack.pile and has_place(stack, height, left):
        while not has_place(stack, height, top_card(stack, height, 0)):
            turn_pile(stack, height, 0)
    for index in range(list_candidates(stack, height, playable(stack, height))):
        move = stack.moves[height, index]
        stack.scores[height, index] = bias[move] + space_after(stack, height, move)
    return next_move(stack, height)
