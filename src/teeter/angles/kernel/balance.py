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
from teeter.angles.kernel.simplex import STANDS, UNSURE, add_load, copy_basis, extend, solve, still_falls
from teeter.angles.kernel.tables import ARMS, CARD, CUBES, HALF_BOX, HALF_CONTACT, RESTS
from teeter.jit.arrays import copy, empty, int64
from teeter.jit.compiling import Floats, Ints, compilable, compiled, inlined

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
    rows, bases = empty((_TRIAL + 1, size + 1, 1 + size)), empty((_TRIAL + 1, size), int64)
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
    _solve_own(base, SMALLER)
    own = base.contacts[: base.own_contacts]
    verdict = tipping_as_load(
        base.rows, base.bases, SMALLER, _TRIAL, own, base.owners, base.tower, blocks - 1, HALVES[SMALLER]
    )
    if verdict != UNSURE:
        return verdict
    count = add_contacts(base.contacts, base.own_contacts, base.owners, base.tower, blocks - 1)
    contacts = base.contacts[:count]
    verdict = _try(base, contacts, SMALLER)
    if verdict == STANDS or falls_clearly(base.rows[_TRIAL], base.bases[_TRIAL], blocks, contacts, verdict):
        return verdict
    verdict = _try(base, contacts, LARGER)
    if verdict not in (STANDS, UNSURE):
        return verdict
    if _try(base, contacts, TRUE) == STANDS and proves_standing(
        base.rows[_TRIAL], base.bases[_TRIAL], blocks, contacts
    ):
        return STANDS
    return solve_exactly(blocks, contacts)


@compilable
def falls_clearly(rows: Floats, basis: Ints, blocks: int, contacts: Ints, verdict: int) -> bool:
    """Whether a fall that was just found on the smaller contacts also happens on the larger ones."""
    return verdict != UNSURE and still_falls(rows, basis, blocks, contacts, verdict, HALVES[LARGER], 2 * MARGIN)


@compilable
def tipping_as_load(
    rows: Floats, bases: Ints, own: int, trial: int, contacts: Ints, owners: Ints, tower: Ints, last: int, half: float
) -> int:
    """The verdict on a tower whose last block rests on one other, and so is only a load on it. Otherwise UNSURE.

    That needs no further equations. `rows[own]` and `contacts` are those of the blocks before `last`.
    """
    placement = tower[last]
    supported, touching, block, east, north = 0, 0, FREE, 0, 0
    for cube in range(4):
        cell = CUBES[placement][cube]
        under = owners[cell - LAYER] if cell >= LAYER else FREE
        over = owners[cell + LAYER] if cell + LAYER < CELLS else FREE
        on_another = under != FREE and under >> 2 != last
        if on_another and block in (FREE, under >> 2):
            block, arm, own_arm = under >> 2, ARMS[tower[under >> 2]][under & 3], ARMS[placement][cube]
            supported, east, north = supported | 1 << cube, arm[0] - own_arm[0], arm[1] - own_arm[1]
        elif on_another or cell < LAYER:
            touching += 1
        if over != FREE and over >> 2 != last:
            touching += 1
    if touching or not RESTS[CARD[placement]][supported]:
        return UNSURE
    copy_basis(rows[trial], bases[trial], rows[own], bases[own], last)
    add_load(rows[trial], last, block, east, north)
    verdict = solve(rows[trial], bases[trial], last, contacts, half)
    if verdict == STANDS:
        return STANDS
    if not falls_clearly(rows[trial], bases[trial], last, contacts, verdict):
        return UNSURE
    return verdict | (verdict >> block & 1) << last


@compilable
def _solve_own(base: Base, which: int) -> int:
    """Finds a basis for the tower without the trial. Whatever its verdict, it will do to go on from."""
    if base.verdicts[which] == _UNSOLVED:
        rows, basis, contacts, count = base.rows[which], base.bases[which], base.contacts, 0
        base.verdicts[which] = STANDS
        # A block at a time, so that most pivots work on a small basis.
        for block in range(len(base.tower) - 1):
            while count < base.own_contacts and max(contacts[count][0], contacts[count][3]) == block:
                count += 1
            extend(rows, basis, block, block + 1)
            base.verdicts[which] = solve(rows, basis, block + 1, contacts[:count], HALVES[which])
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


@inlined
def footing(low: int, high: int) -> tuple[int, int]:
    """The cells that have no gap between them and the field, among these filled ones."""
    floor = (1 << LAYER) - 1
    first = low & floor
    second = first & low >> LAYER
    third = second & low >> 2 * LAYER
    fourth = third & high
    return floor | first << LAYER | second << 2 * LAYER, third | fourth << LAYER | (fourth & high >> LAYER) << 2 * LAYER


@inlined
def rests_on_footing(placement: int, low: int, high: int) -> bool:
    """Whether the block balances on cells of the `footing` alone. Its weight then goes straight down."""
    supported, cells = 0, CUBES[placement]
    for cube in range(4):
        cell = cells[cube]
        supported |= ((low >> cell if cell < HALF_BOX else high >> cell - HALF_BOX) & 1) << cube
    return bool(RESTS[CARD[placement]][supported])
