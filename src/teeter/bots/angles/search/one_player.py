"""One player: the solver under a budget of slices, or tree search while a pile hides its order."""

import random
import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from teeter.angles.geometry import move_names, perfect_score, placements
from teeter.angles.rules import Hand, Position
from teeter.angles.tower import Tower
from teeter.bots.angles.search.halving import halve, ranked
from teeter.bots.angles.search.root import Root
from teeter.bots.angles.solver.cover import covers
from teeter.bots.angles.solver.one_player import TowerSearch
from teeter.bots.angles.solver.stack import SLICE_STEPS
from teeter.bots.angles.solver.table import table_for
from teeter.bots.assessment import Outlook, Strength, scaled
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


def assess(root: Root, level: Strength, rng: random.Random, effort: float) -> Outlook:
    position, budget = root.position, _BUDGETS[level]
    budget = budget._replace(slices=scaled(budget.slices, effort), playouts=scaled(budget.playouts, effort))
    placed, perfect = len(position.tower), perfect_score(position.floors)
    # No order of a pile does better than the same cards spread out.
    bounding = _search(position if root.complete else position._replace(pile=False), rng.getrandbits(64), budget.slices)
    if bounding.upper_bound == perfect:
        deal = _deal_of(position)
        if level == "expert" and not position.pile and (tower := _perfect(position.tower, deal, rng)):
            return Outlook(move_names()[tower[placed]], perfect, perfect, True)
        uncoverable = _uncoverable(position, budget.slices)
        if uncoverable or (level == "expert" and _repeatable_search(position.tower, deal).impossible):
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


class _Deal(NamedTuple):
    """What a perfect tower is built from. A short game has cards to spare, so it may still get one after a miss."""

    cards: tuple[str, ...]  # Held or in the tower.
    floors: int


def _deal_of(position: Position) -> _Deal:
    cards = [*position.hands[0].cards, *(placements()[block].card for block in position.tower)]
    return _Deal(tuple(sorted(cards)), position.floors)


class _Verdict(NamedTuple):
    tower: Tower | None  # A perfect one.
    impossible: bool


def _perfect(tower: Tower, deal: _Deal, rng: random.Random) -> Tower | None:
    """A perfect tower that continues this one. It varies with the seed only if the next turn can find it again."""
    if _repeatable_search(tower, deal).impossible:
        return None
    variant = _find_perfect(tower, deal, rng.getrandbits(64), _VARIANT_SLICES).tower
    return (variant and _repeatable_search(variant[: len(tower) + 1], deal).tower) or _earlier_tower(tower, deal)


def _earlier_tower(tower: Tower, deal: _Deal) -> Tower | None:
    """Repeats the search of each earlier turn, so a tower once found is found again for as long as it is followed."""
    for height in range(len(tower), -1, -1):
        found = _repeatable_search(tower[:height], deal).tower
        if found and found[: len(tower)] == tower:
            return found
    return None


@lru_cache(maxsize=4096)
def _repeatable_search(tower: Tower, deal: _Deal) -> _Verdict:
    """A search that depends on nothing but the tower and the deal."""
    return _find_perfect(tower, deal, zlib.crc32(repr(tower).encode()), _PERFECT_SLICES)


def _find_perfect(tower: Tower, deal: _Deal, seed: int, slices: int) -> _Verdict:
    perfect = perfect_score(deal.floors)
    if len(tower) == perfect:
        return _Verdict(tower, False)
    used = {placements()[block].card for block in tower}
    hand = Hand(tuple(card for card in deal.cards if card not in used))
    search = _search(Position(False, False, (hand,), tower, to_move=0, floors=deal.floors), seed, slices)
    search.perfect(CountingClock(slices))
    return _Verdict(tuple(search.best) if len(search.best) == perfect else None, search.upper_bound < perfect)
