"""Balance for a search, which asks about many towers that begin with the same blocks.

The scales keep a basis for every height of the last tower weighed. The next tower goes on from the
blocks that the two share. Verdicts are reached as in `balance`, so ties are as exact.
"""

from typing import NamedTuple

import numpy as np

from teeter.angles.geometry import CELLS
from teeter.angles.kernel.balance import MARGIN
from teeter.angles.kernel.compiling import Floats, Ints, compilable
from teeter.angles.kernel.contacts import FREE, add_contacts, occupy
from teeter.angles.kernel.exact import settle
from teeter.angles.kernel.simplex import STANDS, UNSURE, extend, solve
from teeter.angles.kernel.tables import CUBES, HALF_CONTACT, MOST_BLOCKS

SMALLER, LARGER, _LOADED = 0, 1, 2


class Scales(NamedTuple):
    tower: Ints
    owners: Ints
    contacts: Ints
    counts: Ints  # Of contacts, by height.
    rows: Floats  # By size of contact, then height.
    bases: Ints
    heights: Ints  # Solved for the smaller contacts, solved for the larger ones, and loaded.


def new_scales() -> Scales:
    size, heights = 3 * MOST_BLOCKS, MOST_BLOCKS + 1
    return Scales(
        np.zeros(MOST_BLOCKS, np.int64),
        np.full(CELLS, FREE, np.int64),
        np.zeros((CELLS, 6), np.int64),
        np.zeros(heights, np.int64),
        np.zeros((2, heights, size, 1 + size)),
        np.zeros((2, heights, size), np.int64),
        np.zeros(3, np.int64),
    )


@compilable
def stands(scales: Scales, tower: Ints, blocks: int) -> bool:
    """Whether the first `blocks` of the tower balance."""
    if blocks == 0:
        return True
    load(scales, tower, blocks)
    if weigh(scales, blocks, SMALLER, HALF_CONTACT - MARGIN) == STANDS:
        return True
    verdict = weigh(scales, blocks, LARGER, HALF_CONTACT + MARGIN)
    return verdict in (STANDS, UNSURE) and settle(blocks, scales.contacts[: scales.counts[blocks]]) == STANDS


@compilable
def load(scales: Scales, tower: Ints, blocks: int) -> None:
    loaded, shared = scales.heights[_LOADED], 0
    while shared < min(loaded, blocks - 1) and scales.tower[shared] == tower[shared]:
        shared += 1
    for block in range(shared, loaded):
        for cube in range(4):
            scales.owners[CUBES[scales.tower[block], cube]] = FREE
    for block in range(shared, blocks):
        scales.tower[block] = tower[block]
        scales.counts[block + 1] = add_contacts(scales.contacts, scales.counts[block], scales.owners, tower, block)
        occupy(scales.owners, tower[block], block)
    scales.heights[SMALLER] = min(scales.heights[SMALLER], shared)
    scales.heights[LARGER] = min(scales.heights[LARGER], shared)
    scales.heights[_LOADED] = blocks


@compilable
def weigh(scales: Scales, blocks: int, which: int, half: float) -> int:
    verdict = UNSURE
    # Only the last verdict matters: any basis will do to go on from.
    for height in range(scales.heights[which], blocks):
        rows, basis = scales.rows[which, height + 1], scales.bases[which, height + 1]
        for row in range(3 * height):
            basis[row] = scales.bases[which, height, row]
            target, source = rows[row], scales.rows[which, height, row]
            for column in range(1 + 3 * height):
                target[column] = source[column]
        extend(rows, basis, height, height + 1)
        verdict = solve(rows, basis, height + 1, scales.contacts[: scales.counts[height + 1]], half)
    scales.heights[which] = blocks
    return verdict
