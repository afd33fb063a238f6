"""One player: the solver under a budget of slices, or tree search while a pile hides its order."""

import random
import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from teeter.angles.geometry import CARDS, move_names, perfect_score, placements
from teeter.angles.rules import Hand, Position
from teeter.angles.tower import Tower
from teeter.bots.angles.search.halving import halve, ranked
from teeter.bots.angles.search.root import Root
from teeter.bots.angles.solver.cover import covers
from teeter.bots.angles.solver.one_player import TowerSearch
from teeter.bots.angles.solver.stack import SLICE_STEPS
from teeter.bots.angles.solver.table import table_for
from teeter.bots.assessment import Outlook, Strength
from teeter.jit.threads import CountingClock, parallel_map


class _Budget(NamedTuple):
    searches: int  # How many independent searches look for a high tower.
    slices: int  # Each search gets this many. Lowering the upper bound gets as many again.
    width: int  # With a pile: first moves that get playouts.
    playouts: int


_BUDGETS: dict[Strength, _Budget] = {
    "hard": _Budget(2, 24, 8, 200),
    "expert": _Budget(4, 80, 16, 2_000),
}
_PERFECT_SLICES = 400
_VARIANT_SLICES = 60


def assess(root: Root, level: Strength, rng: random.Random) -> Outlook:
    position, budget = root.position, _BUDGETS[level]
    placed, floors, perfect = len(position.tower), position.floors, perfect_score(position.floors)
    # No order of a pile does better than the same cards spread out.
    bounding = _search(position if root.complete else position._replace(pile=False), rng.getrandbits(64), budget.slices)
    if bounding.upper_bound == perfect:
        if level == "expert" and not position.pile and (tower := _perfect(position.tower, floors, rng)):
            return Outlook(move_names()[tower[placed]], perfect, perfect, True)
        uncoverable = _uncoverable(position, budget.slices)
        if uncoverable or (level == "expert" and _repeatable_search(position.tower, floors).impossible):
            bounding.upper_bound -= 1
    bounding.tighten(CountingClock(budget.slices + len(position.hands[0].cards)))
    if not root.complete:
        best = halve(root, ranked(root, rng)[: budget.width], budget.playouts, rng)[0]
        blocks = min(best.mean(0), bounding.upper_bound)
        return Outlook(move_names()[best.move], blocks, bounding.upper_bound, bounding.upper_bound == placed + 1)

    def improve(seed: int) -> TowerSearch:
        search = _search(position, seed, budget.slices)
        search.best, search.upper_bound = bounding.best, bounding.upper_bound
        search.improve(CountingClock(budget.slices))
        return search

    searches = parallel_map(improve, [rng.getrandbits(64) for _ in range(budget.searches)])
    line, most = max((search.best for search in searches), key=len), min(search.upper_bound for search in searches)
    return Outlook(move_names()[line[placed]], len(line), most, len(line) == most)


def _search(position: Position, seed: int, slices: int) -> TowerSearch:
    return TowerSearch(position, seed, table_for((slices + 1) * SLICE_STEPS))


def _uncoverable(position: Position, slices: int) -> bool:
    """Whether the cards left are proved unable to fill the box, whatever the balance."""
    results = enumerate(covers(position, np.random.default_rng(0)))
    return not any(cover or used == slices for used, cover in results)


class _Verdict(NamedTuple):
    tower: Tower | None  # A perfect one.
    impossible: bool


def _perfect(tower: Tower, floors: int, rng: random.Random) -> Tower | None:
    """A perfect tower that continues this one. It varies with the seed only if the next turn can find it again."""
    if _repeatable_search(tower, floors).impossible:
        return None
    variant = _find_perfect(tower, floors, rng.getrandbits(64), _VARIANT_SLICES).tower
    return (variant and _repeatable_search(variant[: len(tower) + 1], floors).tower) or _earlier_tower(tower, floors)


def _earlier_tower(tower: Tower, floors: int) -> Tower | None:
    """Repeats the search of each earlier turn, so a tower once found is found again for as long as it is followed."""
    for height in range(len(tower), -1, -1):
        found = _repeatable_search(tower[:height], floors).tower
        if found and found[: len(tower)] == tower:
            return found
    return None


@lru_cache(maxsize=4096)
def _repeatable_search(tower: Tower, floors: int) -> _Verdict:
    """A search that depends on nothing but the tower and the top floor."""
    return _find_perfect(tower, floors, zlib.crc32(repr(tower).encode()), _PERFECT_SLICES)


def _find_perfect(tower: Tower, floors: int, seed: int, slices: int) -> _Verdict:
    perfect = perfect_score(floors)
    if len(tower) == perfect:
        return _Verdict(tower, False)
    used = {placements()[block].card for block in tower}
    hand = Hand(tuple(card for card in CARDS if card not in used))
    search = _search(Position(False, False, (hand,), tower, to_move=0, floors=floors), seed, slices)
    search.perfect(CountingClock(slices))
    return _Verdict(tuple(search.best) if len(search.best) == perfect else None, search.upper_bound < perfect)
