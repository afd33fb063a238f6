"""What a tower does to every placement, as bit sets that a new block updates at once.

A card has at most 48 placements, so one word holds a fact about all of them. Such a word is a plane.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from teeter.angles.geometry import CARDS, LAYER, WAYS
from teeter.angles.kernel.tables import BODY, CARD, CUBES, FIRST, RESTS, SWEEPS
from teeter.jit.compiling import Ints, inlined

CARD_COUNT, WAY_COUNT = len(CARDS), len(WAYS)

TAKEN = 0  # One of its cells is filled, or there is no such placement.
COVERED = 1  # A block lies directly above it.
HELD = 2  # For each of its cubes: something lies directly below.
BARRED = HELD + 4  # For each way in: a block is in the way.
SHUT = BARRED + WAY_COUNT  # For each way in: two blocks are, so no lift will ever open it.
PLANES = SHUT + WAY_COUNT

_RESTS = -RESTS.astype(np.int64)
_LAST_CELL = CUBES.max(axis=1)


def _words(facts: ArrayLike) -> Ints:
    """Packs the last axis, a truth for each placement, into a word for each card."""
    words: Ints = np.add.reduceat(np.asarray(facts) << np.arange(len(CARD)) - FIRST[CARD], FIRST[:-1], axis=-1)
    return words


@cache
def effects() -> Ints:
    """For each block and card: the bits that the block sets in the planes before SHUT."""
    fills = np.zeros((len(CARD), 8 * LAYER), np.bool_)  # With an empty floor below the box and above.
    cubes = CUBES.astype(np.int64) + LAYER
    np.put_along_axis(fills, cubes, True, axis=1)
    facts = [fills[:, cubes].any(axis=2), fills[:, cubes + LAYER].any(axis=2)]
    facts += [fills[:, cubes[:, cube] - LAYER] for cube in range(4)]
    facts += [(BODY[:, None] & SWEEPS[:, way]).any(axis=2) for way in range(WAY_COUNT)]
    return np.ascontiguousarray(np.stack([_words(fact) for fact in facts], axis=2))


def empty_field(floors: int, allowed: list[int] | None = None) -> Ints:
    """The planes before any block. Placements that are too high or not allowed count as taken."""
    planes = np.zeros((CARD_COUNT, PLANES), np.int64)
    fitting = LAYER * floors > _LAST_CELL
    planes[:, TAKEN] = ~_words(fitting if allowed is None else fitting & np.isin(np.arange(len(CARD)), allowed))
    planes[:, HELD:BARRED] = _words(CUBES.T < LAYER).T
    return planes


@inlined
def alive(planes: Ints, card: int) -> int:
    """The placements that are not ruled out for good."""
    shut = -1
    for way in range(WAY_COUNT):
        shut &= planes[card, SHUT + way]
    return int(~(planes[card, TAKEN] | shut))


@inlined
def barred(planes: Ints, card: int) -> int:
    """The placements that cannot slide in without a lift."""
    every_way = -1
    for way in range(WAY_COUNT):
        every_way &= planes[card, BARRED + way]
    return int(every_way)


@inlined
def candidates(planes: Ints, card: int) -> int:
    """Every legal placement, and some that the balance or the way in will refuse."""
    a, b, c, d = planes[card, HELD], planes[card, HELD + 1], planes[card, HELD + 2], planes[card, HELD + 3]
    return int(alive(planes, card) & (_resting(card, a, b, c, d) | planes[card, COVERED] & (a | b | c | d)))


@inlined
def likely(planes: Ints, effect: Ints, card: int) -> int:
    """After one more block: the placements that slide straight in and rest on what is below."""
    blocked = -1
    for way in range(WAY_COUNT):
        blocked &= planes[card, BARRED + way] | effect[card, BARRED + way]
    a, b = planes[card, HELD] | effect[card, HELD], planes[card, HELD + 1] | effect[card, HELD + 1]
    c, d = planes[card, HELD + 2] | effect[card, HELD + 2], planes[card, HELD + 3] | effect[card, HELD + 3]
    return int(_resting(card, a, b, c, d) & ~(planes[card, TAKEN] | effect[card, TAKEN] | blocked))


@inlined
def _resting(card: int, a: int, b: int, c: int, d: int) -> int:
    """Looks up RESTS for a whole word, given which placements have each cube held. More support never hurts."""
    without_d = _either(card, 0, a, b) | c & _either(card, 4, a, b)
    return without_d | d & (_either(card, 8, a, b) | c & _either(card, 12, a, b))


@inlined
def _either(card: int, held: int, a: int, b: int) -> int:
    """Looks up RESTS by the first two cubes, with the other two fixed as in `held`."""
    with_b = _RESTS[card, held + 2] | a & _RESTS[card, held + 3]
    return int(_RESTS[card, held] | a & _RESTS[card, held + 1] | b & with_b)
