"""Whether a tower balances.

Floating point is never asked about the true contacts, where ties occur. A tower that stands on
slightly smaller contacts stands, and one that falls on slightly larger ones falls; the margin is
far wider than any rounding. What lies between is settled in whole numbers.
"""

from typing import NamedTuple

import numpy as np

from teeter.angles.geometry import CELLS, LAYER
from teeter.angles.kernel.contacts import FREE, add_contacts, find_contacts
from teeter.angles.kernel.exact import solve_exactly
from teeter.angles.kernel.simplex import STANDS, UNSURE, carries, extend, solve
from teeter.angles.kernel.tables import ARMS, CARD, CUBES, HALF_CONTACT, RESTS
from teeter.jit.compiling import Floats, Ints, compilable, compiled

MARGIN = 0.002  # In twentieths: a ten-thousandth of a cube's edge.
_SMALLER, _LARGER, _TRIAL = 0, 1, 2


class Base(NamedTuple):
    """A tower on which many blocks are to be tried, each starting from the tower's own basis."""

    tower: Ints  # Its last entry is the block on trial.
    owners: Ints
    contacts: Ints
    own_contacts: int
    rows: Floats  # For the smaller contacts, for the larger ones, and for the trial.
    bases: Ints
    solved: Ints


@compiled
def new_base(tower: Ints) -> Base:
    blocks = np.zeros(len(tower) + 1, np.int64)
    for block in range(len(tower)):
        blocks[block] = tower[block]
    owners, contacts = np.empty(CELLS, np.int64), np.empty((CELLS, 6), np.int64)
    count, size = find_contacts(contacts, owners, tower), 3 * len(blocks)
    rows, bases = np.empty((3, size, 1 + size)), np.empty((3, size), np.int64)
    return Base(blocks, owners, contacts, count, rows, bases, np.zeros(2, np.int64))


@compiled
def tipping(tower: Ints) -> int:
    """STANDS, or a bit for each block that moves in one way of falling."""
    if len(tower) == 0:
        return STANDS
    base = new_base(tower[:-1])
    if falls_alone(base.owners, tower[-1]):
        return 1 << len(tower) - 1
    return tipping_with(base, tower[-1])


@compiled
def tipping_with(base: Base, placement: int) -> int:
    """The verdict on the base with one more block."""
    blocks = len(base.tower)
    base.tower[-1] = placement
    if _is_carried(base, placement):
        return STANDS
    count = add_contacts(base.contacts, base.own_contacts, base.owners, base.tower, blocks - 1)
    contacts = base.contacts[:count]
    if _try(base, contacts, _SMALLER, HALF_CONTACT - MARGIN) == STANDS:
        return STANDS
    verdict = _try(base, contacts, _LARGER, HALF_CONTACT + MARGIN)
    return solve_exactly(blocks, contacts) if verdict in (STANDS, UNSURE) else verdict


@compilable
def _is_carried(base: Base, placement: int) -> bool:
    """Whether the block rests on one other alone, and the tower's own basis carries its weight there."""
    for cube in range(4):
        under = _under(base.owners, placement, cube)
        if under == FREE:
            continue
        block, supported = under >> 2, 0
        for other in range(4):
            if _under(base.owners, placement, other) >> 2 == block:
                supported |= 1 << other
        if RESTS[CARD[placement], supported]:
            east = ARMS[base.tower[block], under & 3, 0] - ARMS[placement, cube, 0]
            north = ARMS[base.tower[block], under & 3, 1] - ARMS[placement, cube, 1]
            _solve_own(base, _SMALLER, HALF_CONTACT - MARGIN)
            return carries(base.rows[_SMALLER], base.bases[_SMALLER], len(base.tower) - 1, block, east, north)
    return False


@compilable
def _under(owners: Ints, placement: int, cube: int) -> int:
    cell = CUBES[placement, cube]
    return FREE if cell < LAYER else int(owners[cell - LAYER])


@compilable
def _solve_own(base: Base, which: int, half: float) -> None:
    """Finds a basis for the tower without the trial. Its verdict does not matter: any will do to go on from."""
    if not base.solved[which]:
        rows, basis, blocks = base.rows[which], base.bases[which], len(base.tower) - 1
        extend(rows, basis, 0, blocks)
        solve(rows, basis, blocks, base.contacts[: base.own_contacts], half)
        base.solved[which] = 1


@compilable
def _try(base: Base, contacts: Ints, which: int, half: float) -> int:
    _solve_own(base, which, half)
    before = len(base.tower) - 1
    own_rows, own_basis = base.rows[which], base.bases[which]
    rows, basis = base.rows[_TRIAL], base.bases[_TRIAL]
    for row in range(3 * before):
        basis[row] = own_basis[row]
        for column in range(1 + 3 * before):
            rows[row, column] = own_rows[row, column]
    extend(rows, basis, before, before + 1)
    return solve(rows, basis, before + 1, contacts, half)


@compilable
def falls_alone(owners: Ints, placement: int) -> bool:
    """Whether a new block has no support, or is off balance with nothing above to hold it."""
    supported, covered = 0, False
    for cube in range(4):
        cell = CUBES[placement, cube]
        if cell < LAYER or owners[cell - LAYER] != FREE:
            supported |= 1 << cube
        if cell + LAYER < CELLS and owners[cell + LAYER] != FREE:
            covered = True
    return supported == 0 or not (covered or RESTS[CARD[placement], supported])


@compilable
def rests_on_field(placement: int) -> bool:
    """Whether the field alone can carry the block, which then upsets no tower."""
    supported = 0
    for cube in range(4):
        if CUBES[placement, cube] < LAYER:
            supported |= 1 << cube
    return bool(RESTS[CARD[placement], supported])
