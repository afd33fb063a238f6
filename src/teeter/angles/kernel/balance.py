"""Whether a tower balances.

Floating point is never trusted on the true contacts, where ties occur. A tower that stands on
slightly smaller contacts stands, and one that falls on slightly larger ones falls; the margin is
far wider than any rounding. What lies between is settled in whole numbers.
"""

from typing import NamedTuple

from teeter.angles.geometry import CELLS, LAYER
from teeter.angles.kernel.certificate import proves_standing
from teeter.angles.kernel.contacts import FREE, add_contacts, find_contacts
from teeter.angles.kernel.exact import solve_exactly
from teeter.angles.kernel.simplex import STANDS, UNSURE, carries, copy_basis, extend, solve
from teeter.angles.kernel.tables import ARMS, CARD, CUBES, HALF_CONTACT, RESTS
from teeter.jit.arrays import copy, empty, int64
from teeter.jit.compiling import Floats, Ints, compilable, compiled

MARGIN = 0.002  # In twentieths: a ten-thousandth of a cube's edge.
SMALLER, LARGER, TRUE = range(3)  # The sizes of contact.
HALVES = (HALF_CONTACT - MARGIN, HALF_CONTACT + MARGIN, float(HALF_CONTACT))
_TRIAL = len(HALVES)
_UNSOLVED = -2


class Base(NamedTuple):
    """A tower on which many blocks are to be tried, each starting from the tower's own basis."""

    tower: Ints  # Its last entry is the block on trial.
    owners: Ints
    contacts: Ints
    own_contacts: int
    rows: Floats  # For each size of contact, and for the trial.
    bases: Ints
    verdicts: Ints  # On the tower without the trial, for each size of contact.


@compiled
def new_base(tower: Ints) -> Base:
    blocks = empty(len(tower) + 1, int64)
    copy(blocks, tower, len(tower))
    owners, contacts = empty(CELLS, int64), empty((4 * len(blocks), 6), int64)
    count, size = find_contacts(contacts, owners, tower), 3 * len(blocks)
    rows, bases = empty((_TRIAL + 1, size, 1 + size)), empty((_TRIAL + 1, size), int64)
    verdicts = empty(len(HALVES), int64)
    verdicts[SMALLER] = verdicts[LARGER] = verdicts[TRUE] = _UNSOLVED
    return Base(blocks, owners, contacts, count, rows, bases, verdicts)


@compiled
def stands_without_trial(base: Base) -> bool:
    if _solve_own(base, SMALLER) == STANDS:
        return True
    return _solve_own(base, LARGER) in (STANDS, UNSURE) and tipping(base.tower[:-1]) == STANDS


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
    if _try(base, contacts, SMALLER) == STANDS:
        return STANDS
    verdict = _try(base, contacts, LARGER)
    if verdict not in (STANDS, UNSURE):
        return verdict
    if _try(base, contacts, TRUE) == STANDS and proves_standing(
        base.rows[_TRIAL], base.bases[_TRIAL], blocks, contacts
    ):
        return STANDS
    return solve_exactly(blocks, contacts)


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
        if RESTS[CARD[placement]][supported]:
            east = ARMS[base.tower[block]][under & 3][0] - ARMS[placement][cube][0]
            north = ARMS[base.tower[block]][under & 3][1] - ARMS[placement][cube][1]
            _solve_own(base, SMALLER)
            return carries(base.rows[SMALLER], base.bases[SMALLER], len(base.tower) - 1, block, east, north)
    return False


@compilable
def _under(owners: Ints, placement: int, cube: int) -> int:
    cell = CUBES[placement][cube]
    return FREE if cell < LAYER else int(owners[cell - LAYER])


@compilable
def _solve_own(base: Base, which: int) -> int:
    """Finds a basis for the tower without the trial. Whatever its verdict, it will do to go on from."""
    if base.verdicts[which] == _UNSOLVED:
        rows, basis, blocks = base.rows[which], base.bases[which], len(base.tower) - 1
        extend(rows, basis, 0, blocks)
        base.verdicts[which] = solve(rows, basis, blocks, base.contacts[: base.own_contacts], HALVES[which])
    return int(base.verdicts[which])


@compilable
def _try(base: Base, contacts: Ints, which: int) -> int:
    _solve_own(base, which)
    before = len(base.tower) - 1
    rows, basis = base.rows[_TRIAL], base.bases[_TRIAL]
    copy_basis(rows, basis, base.rows[which], base.bases[which], before)
    extend(rows, basis, before, before + 1)
    return solve(rows, basis, before + 1, contacts, HALVES[which])


@compilable
def falls_alone(owners: Ints, placement: int) -> bool:
    """Whether a new block has no support, or is off balance with nothing above to hold it."""
    supported, covered, cells = 0, False, CUBES[placement]
    for cube in range(4):
        cell = cells[cube]
        if cell < LAYER or owners[cell - LAYER] != FREE:
            supported |= 1 << cube
        if cell + LAYER < CELLS and owners[cell + LAYER] != FREE:
            covered = True
    return supported == 0 or not (covered or RESTS[CARD[placement]][supported])


@compilable
def rests_on_field(placement: int) -> bool:
    """Whether the field alone can carry the block, which then upsets no tower."""
    supported = 0
    for cube in range(4):
        if CUBES[placement][cube] < LAYER:
            supported |= 1 << cube
    return bool(RESTS[CARD[placement]][supported])
