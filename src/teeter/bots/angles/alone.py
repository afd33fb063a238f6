"""One player: the solver's searches under budgets that are counts, or tree search while a pile hides its order."""

import random
import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from teeter.angles.geometry import CARDS, move_names, placements
from teeter.angles.kernel.tables import MOST_BLOCKS
from teeter.angles.notation import parse
from teeter.angles.rules import Hand, Position
from teeter.angles.tower import Tower
from teeter.bots.angles.halving import halve, ranked
from teeter.bots.angles.knowledge import Knowledge
from teeter.bots.angles.lanes import each, table_for
from teeter.bots.assessment import Outlook, Strength
from teeter.bots.solver.angles.cover import covers
from teeter.bots.solver.angles.solo import Search
from teeter.bots.solver.threads import STEPS, Budget


class _Effort(NamedTuple):
    lanes: int
    slices: int  # For each lane to find a high tower, and as many again to lower the ceiling.
    width: int  # With a pile: first moves that get playouts.
    playouts: int


EFFORTS: dict[Strength, _Effort] = {
    "medium": _Effort(1, 0, 3, 6),
    "hard": _Effort(2, 24, 8, 200),
    "expert": _Effort(4, 80, 16, 2_000),
}
_PERFECT_SLICES = 400
_WHIM_SLICES = 60
_HASTY_CHOICES = 10


def assess(known: Knowledge, level: Strength, rng: random.Random) -> Outlook:
    position, effort = known.position, EFFORTS[level]
    placed = len(position.tower)
    # No order of a pile does better than the same cards spread out.
    bound = _search(position if known.complete else position._replace(pile=False), rng.getrandbits(64), effort.slices)
    if bound.ceiling == MOST_BLOCKS:
        if level == "expert" and not position.pile and (tower := _perfect(position.tower, rng)):
            return Outlook(move_names()[tower[placed]], MOST_BLOCKS, MOST_BLOCKS, True)
        if _uncoverable(position, effort.slices) or (level == "expert" and _settled(position.tower).impossible):
            bound.ceiling -= 1
    bound.tighten(Budget(effort.slices + len(position.hands[0].cards)))
    if not known.complete:
        best = halve(known, ranked(known, rng)[: effort.width], effort.playouts, rng)[0]
        blocks = min(best.mean(0), bound.ceiling)
        return Outlook(move_names()[best.move], blocks, bound.ceiling, bound.ceiling == placed + 1)
    if level == "medium":
        return _hasty(position, rng.choice(ranked(known, rng)[:_HASTY_CHOICES]), bound.ceiling, rng)

    def improve(seed: int) -> Search:
        lane = _search(position, seed, effort.slices)
        lane.best, lane.ceiling = bound.best, bound.ceiling
        lane.improve(Budget(effort.slices))
        return lane

    lanes = each(improve, [rng.getrandbits(64) for _ in range(effort.lanes)])
    line, most = max((lane.best for lane in lanes), key=len), min(lane.ceiling for lane in lanes)
    return Outlook(move_names()[line[placed]], len(line), most, len(line) == most)


def _hasty(position: Position, move: int, most: int, rng: random.Random) -> Outlook:
    """Chooses first, and only then looks where the move leads."""
    after = _search(position.play(parse(move_names()[move])), rng.getrandbits(64), 0)
    after.improve(Budget(0))
    return Outlook(move_names()[move], len(after.best), most, len(after.best) == most)


def _search(position: Position, seed: int, slices: int) -> Search:
    return Search(position, seed, table_for((slices + 1) * STEPS))


def _uncoverable(position: Position, slices: int) -> bool:
    """Whether the cards left are proved unable to fill the box, whatever the balance."""
    looks = enumerate(covers(position, np.random.default_rng(0)))
    return not any(cover or look == slices for look, cover in looks)


class _Verdict(NamedTuple):
    tower: Tower | None  # A perfect one.
    impossible: bool


def _perfect(tower: Tower, rng: random.Random) -> Tower | None:
    """A perfect tower that goes on from this one, and which `_recalled` will not lose after its next block."""
    if _settled(tower).impossible:
        return None
    whim = _seek(tower, rng.getrandbits(64), _WHIM_SLICES).tower
    return (whim and _settled(whim[: len(tower) + 1]).tower) or _recalled(tower)


def _recalled(tower: Tower) -> Tower | None:
    """Repeats the search of each earlier turn, so a tower once found is found again for as long as it is followed."""
    for height in range(len(tower), -1, -1):
        found = _settled(tower[:height]).tower
        if found and found[: len(tower)] == tower:
            return found
    return None


@lru_cache(maxsize=4096)
def _settled(tower: Tower) -> _Verdict:
    """A search that depends on nothing but the tower."""
    return _seek(tower, zlib.crc32(repr(tower).encode()), _PERFECT_SLICES)


def _seek(tower: Tower, seed: int, slices: int) -> _Verdict:
    if len(tower) == MOST_BLOCKS:
        return _Verdict(tower, False)
    used = {placements()[block].card for block in tower}
    hand = Hand(tuple(card for card in CARDS if card not in used))
    search = _search(Position(False, False, (hand,), tower, to_move=0), seed, slices)
    search.perfect(Budget(slices))
    return _Verdict(tuple(search.best) if len(search.best) == MOST_BLOCKS else None, search.ceiling < MOST_BLOCKS)
