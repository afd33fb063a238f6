"""Balance for a search, which asks about many towers that begin with the same blocks.

The cache keeps a simplex basis for every height of the last tower. The next tower goes on from the blocks that the two
share. Verdicts are reached as in `balance`.
"""

from typing import NamedTuple

import numpy as np

from teeter.angles.geometry import CELLS
from teeter.angles.kernel.balance import HALVES, LARGER, SMALLER, TRUE, falls_clearly, tipping_as_load
from teeter.angles.kernel.certificate import proves_standing
from teeter.angles.kernel.contacts import FREE, add_contacts, occupy
from teeter.angles.kernel.exact import solve_exactly
from teeter.angles.kernel.simplex import STANDS, UNSURE, copy_basis, extend, solve
from teeter.angles.kernel.tables import CUBES, MOST_BLOCKS
from teeter.jit.compiling import Floats, Ints, compilable

ALL_TIES, NO_TIES = 2**62, -1  # Values for `ties_left`.
_LOADED = len(HALVES)


class BasisCache(NamedTuple):
    tower: Ints
    owners: Ints
    contacts: Ints
    counts: Ints  # Of contacts, by height.
    rows: Floats  # By size of contact, then height.
    bases: Ints
    heights: Ints  # Solved for each size of contact, and loaded.


def new_basis_cache() -> BasisCache:
    size, heights = 3 * MOST_BLOCKS, MOST_BLOCKS + 1
    return BasisCache(
        np.zeros(MOST_BLOCKS, np.int64),
        np.full(CELLS, FREE, np.int64),
        np.zeros((CELLS, 6), np.int64),
        np.zeros(heights, np.int64),
        np.zeros((len(HALVES), heights, size + 1, 1 + size)),
        np.zeros((len(HALVES), heights, size), np.int64),
        np.zeros(_LOADED + 1, np.int64),
    )


@compilable
def tipping(cache: BasisCache, tower: Ints, blocks: int, ties_left: Ints) -> int:
    """For the first `blocks` of the tower: STANDS, or a bit for each block that moves in a fall.

    A tie takes longer than other towers, and a rare one far longer, so `ties_left[0]` limits how many are solved.
    Later ties are assumed to stand, as nearly all do. The count then turns negative: the search proves nothing.
    """
    if blocks == 0:
        return STANDS
    _load(cache, tower, blocks)
    last, size = blocks - 1, SMALLER if ties_left[0] >= 0 else LARGER
    _solve_up_to(cache, last, size)
    rows, bases, contacts = cache.rows[size], cache.bases[size], cache.contacts[: cache.counts[last]]
    verdict = tipping_as_load(rows, bases, last, blocks, contacts, cache.owners, tower, last, HALVES[size])
    if verdict != UNSURE:
        return verdict
    contacts = cache.contacts[: cache.counts[blocks]]
    if ties_left[0] >= 0:
        verdict = _solve_up_to(cache, blocks, SMALLER)
        if verdict == STANDS or falls_clearly(
            cache.rows[SMALLER, blocks], cache.bases[SMALLER, blocks], blocks, contacts, verdict
        ):
            return verdict
    verdict = _solve_up_to(cache, blocks, LARGER)
    if verdict == STANDS:
        ties_left[0] -= 1
        if ties_left[0] < 0:
            return STANDS
    if verdict not in (STANDS, UNSURE):
        return verdict
    if _solve_up_to(cache, blocks, TRUE) == STANDS and proves_standing(
        cache.rows[TRUE, blocks], cache.bases[TRUE, blocks], blocks, contacts
    ):
        return STANDS
    return solve_exactly(blocks, contacts)


@compilable
def _load(cache: BasisCache, tower: Ints, blocks: int) -> None:
    loaded, shared = cache.heights[_LOADED], 0
    while shared < min(loaded, blocks - 1) and cache.tower[shared] == tower[shared]:
        shared += 1
    for block in range(shared, loaded):
        for cube in range(4):
            cache.owners[CUBES[cache.tower[block], cube]] = FREE
    for block in range(shared, blocks):
        cache.tower[block] = tower[block]
        cache.counts[block + 1] = add_contacts(cache.contacts, cache.counts[block], cache.owners, tower, block)
        occupy(cache.owners, tower[block], block)
    for which in range(len(HALVES)):
        cache.heights[which] = min(cache.heights[which], shared)
    cache.heights[_LOADED] = blocks


@compilable
def _solve_up_to(cache: BasisCache, blocks: int, which: int) -> int:
    verdict = UNSURE
    # Only the last verdict matters: any basis will do to go on from.
    for height in range(cache.heights[which], blocks):
        rows, basis = cache.rows[which, height + 1], cache.bases[which, height + 1]
        copy_basis(rows, basis, cache.rows[which, height], cache.bases[which, height], height)
        extend(rows, basis, height, height + 1)
        verdict = solve(rows, basis, height + 1, cache.contacts[: cache.counts[height + 1]], HALVES[which])
    cache.heights[which] = blocks
    return verdict
