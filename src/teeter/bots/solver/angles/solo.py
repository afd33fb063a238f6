"""Alone: first a perfect tower, from an exact cover; failing that, branch and bound for the most blocks."""

from collections.abc import Iterator
from itertools import count as counting
from itertools import islice
from threading import Lock

import numpy as np

from teeter.angles.geometry import CELLS, move_names
from teeter.angles.kernel.compiling import Floats, Ints, compilable
from teeter.angles.kernel.tables import BODY, CARD, CUBES, MOST_BLOCKS
from teeter.angles.rules import Position
from teeter.bots.solver.angles.compiling import compiled
from teeter.bots.solver.angles.cover import covers
from teeter.bots.solver.angles.planes import FIRST, TAKEN, alive, count, lowest
from teeter.bots.solver.angles.table import UNKNOWN, new_table, recall, store
from teeter.bots.solver.angles.walk import (
    LEFT,
    NONE,
    Walk,
    descend,
    has_place,
    list_candidates,
    new_walk,
    next_move,
    position_key,
    set_up,
    top_card,
    turn_pile,
)
from teeter.bots.solver.threads import STEPS, Clock, on_all_cores
from teeter.core.protocol import Json

_HEIGHT, _BEST, _SALT = 0, 1, 2  # A run's entries: where it is, the most blocks known, and its mark on keys.
_COVER_SHARE = 0.8  # Of the time.
LOW_FIRST = -CUBES.sum(axis=1) / CELLS


def solve(position: Position, seconds: float, seed: int) -> Json:
    clock, search = Clock(seconds), Search(position, seed, new_table(len(position.hands[0].cards)))
    if search.ceiling == MOST_BLOCKS and not position.pile:
        search.perfect(Clock(_COVER_SHARE * seconds))
    if not search.proven:
        on_all_cores(lambda: search.improve(clock), clock)
    line = [move_names()[placement] for placement in search.best[len(position.tower) :]]
    return {"blocks": len(search.best), "proven": search.proven, "line": line}


def _patience() -> Iterator[int]:
    """Luby's lengths for restarts, 1 1 2 1 1 2 4 and so on: mostly short, yet without bound."""
    for run in counting(1):
        yield from (1 << power for power in range((run & -run).bit_length()))


class Search:
    """Closes the gap between the best tower found and the ceiling, which no tower can pass."""

    def __init__(self, position: Position, seed: int, table: Ints) -> None:
        self.position, self.lock = position, Lock()
        self.rng = np.random.default_rng([abs(seed), seed < 0])
        self.table = table
        self.best = list(position.tower)
        self.ceiling = len(position.tower) + len(position.hands[0].cards)

    @property
    def proven(self) -> bool:
        return len(self.best) >= self.ceiling

    def perfect(self, clock: Clock) -> None:
        """Finds a perfect tower, or proves that there is none, or runs out of time. One thread, so a seed repeats."""
        walk = new_walk(self.position, self.table)
        for patience in _patience():
            complete, budget = True, 4 * patience
            for cover in covers(self.position, self.rng):
                budget -= 1
                if cover:
                    complete &= self._build(walk, cover, 8 * patience, clock)
                if self.proven or not clock.running:
                    return
                if budget < 0:
                    break
            else:
                if complete:
                    self.ceiling -= 1
                    return

    def _build(self, walk: Walk, cover: list[int], slices: int, clock: Clock) -> bool:
        """Looks for an order in which to place a cover. False if it gave up."""
        set_up(walk, self.position, cover)
        # That this cover fails from some position says nothing of other covers, hence the salt.
        run = np.array([len(self.position.tower), MOST_BLOCKS - 1, self.rng.integers(1, 2**63)])
        for _ in islice(self._slices(walk, run, LOW_FIRST), slices):
            if self.proven or not clock.running:
                return False
        return bool(run[_HEIGHT] == NONE)

    def improve(self, clock: Clock) -> None:
        """Restarts with new tastes in moves. The table keeps what each run has ruled out."""
        walk = new_walk(self.position, self.table)
        for patience in _patience():
            with self.lock:
                taste = 3 * LOW_FIRST + self.rng.random(len(CARD))
            set_up(walk, self.position)
            run = np.array([len(self.position.tower), len(self.best), 0])
            for _ in islice(self._slices(walk, run, taste), 32 * patience):
                if self.proven or not clock.running:
                    return
            if run[_HEIGHT] == NONE:
                with self.lock:
                    # A thread may have ruled positions out by a higher tower; it reports that before it ends.
                    self.ceiling = min(self.ceiling, len(self.best))
                return

    def tighten(self, clock: Clock) -> None:
        """Lowers the ceiling a block at a time."""
        walk = new_walk(self.position, self.table)
        while not self.proven and clock.running:
            run = np.array([len(self.position.tower), self.ceiling - 1, self.rng.integers(1, 2**63)])
            set_up(walk, self.position)
            for _ in self._slices(walk, run, 3 * LOW_FIRST):
                if self.proven or not clock.running:
                    return
            if not self.proven:
                self.ceiling -= 1

    def _slices(self, walk: Walk, run: Ints, taste: Floats) -> Iterator[None]:
        keys, line = np.zeros((MOST_BLOCKS + 1, 2), np.int64), np.zeros(MOST_BLOCKS, np.int64)
        while True:
            known = run[_BEST] = max(run[_BEST], len(self.best))
            search(walk, len(self.position.tower), run, keys, line, taste, STEPS)
            with self.lock:
                if run[_BEST] > max(known, len(self.best)):
                    self.best = line[: run[_BEST]].tolist()
            if run[_HEIGHT] == NONE:
                return
            yield


@compiled
def search(walk: Walk, root: int, run: Ints, keys: Ints, line: Ints, taste: Floats, steps: int) -> None:
    """Looks for a tower of more blocks than the run's best, for `line`. The run's height is NONE once none is left."""
    _search(walk, root, run, keys, line, taste, steps)


@compilable
def _search(walk: Walk, root: int, run: Ints, keys: Ints, line: Ints, taste: Floats, steps: int) -> None:
    height = run[_HEIGHT]
    for _ in range(steps):
        if height > run[_BEST]:
            run[_BEST] = height
            for block in range(height):
                line[block] = walk.tower[block]
        first, second = position_key(walk, height, 0)
        keys[height, 0], keys[height, 1] = first ^ run[_SALT], second ^ run[_SALT]
        new = recall(walk.table, keys[height, 0], keys[height, 1]) == UNKNOWN
        move = _first_move(walk, height, taste) if new and height + _room(walk, height) > run[_BEST] else NONE
        while move == NONE:
            store(walk.table, keys[height, 0], keys[height, 1], 0)
            if height == root:
                run[_HEIGHT] = NONE
                return
            height -= 1
            move = next_move(walk, height)
        descend(walk, height, move)
        height += 1
    run[_HEIGHT] = height


@compilable
def _room(walk: Walk, height: int) -> int:
    """No more blocks can follow than there are cards with a place alive, or fours of cells in such places."""
    cards, living, low, high = walk.levels[height, LEFT], 0, 0, 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        places = alive(walk.planes[height], card)
        living += places != 0
        while places:
            placement = FIRST[card] + lowest(places)
            places &= places - 1
            low, high = low | BODY[placement, 0], high | BODY[placement, 1]
    return min(living, (count(low) + count(high)) // 4)


@compilable
def _first_move(walk: Walk, height: int, taste: Floats) -> int:
    left = walk.levels[height, LEFT]
    if walk.pile and has_place(walk, height, left):
        while not has_place(walk, height, top_card(walk, height, 0)):
            turn_pile(walk, height, 0)
    for index in range(list_candidates(walk, height, top_card(walk, height, 0) if walk.pile else left)):
        move = walk.moves[height, index]
        walk.scores[height, index] = taste[move] + space_after(walk, height, move)
    return next_move(walk, height)


@compilable
def space_after(walk: Walk, height: int, move: int) -> float:
    """How well the other cards still fit after a move. A card's last few places count for most."""
    cards, space = walk.levels[height, LEFT] & ~(1 << CARD[move]), 0.0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        space += count(alive(walk.planes[height], card) & ~walk.effects[move, card, TAKEN]) ** 0.5
    return space
