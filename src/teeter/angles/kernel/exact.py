"""The same simplex in whole numbers, for the few towers near a tie that `certificate` cannot settle.

Only signs matter, so each row is kept as integers with no common factor. The code runs compiled
on int64 and, should a number outgrow that, as plain Python on unbounded integers.
"""

import math
from typing import Any

from teeter.angles.kernel.contacts import coefficient, steepest_push
from teeter.angles.kernel.simplex import SLACK, STANDS, UNSURE, extend, moving_blocks, scale, worst_row
from teeter.angles.kernel.tables import HALF_CONTACT
from teeter.jit.arrays import as_list, empty, int64
from teeter.jit.compiling import COMPILED, Ints, compilable, compiled, compiled_with_gil

if COMPILED:
    from numba import objmode

# A coefficient is under 2**8 times its row's largest number, so below this it fits in an int64.
_INT64_ROOM = 2.0**54
_GREEDY_PIVOTS_PER_ROW = 4


@compiled
def solve_exactly(blocks: int, contacts: Ints) -> int:
    """The exact verdict: STANDS, or a bit for each block that moves in a fall."""
    if not COMPILED:
        return _solve_in_python(blocks, contacts)
    rows = empty((3 * blocks, 1 + 3 * blocks), int64)
    verdict = _solve(rows, empty(3 * blocks, int64), contacts, _INT64_ROOM)
    return solve_unbounded(blocks, contacts) if verdict == UNSURE else verdict


@compiled_with_gil
def solve_unbounded(blocks: int, contacts: Ints) -> int:
    with objmode(verdict="int64"):
        verdict = _solve_in_python(blocks, contacts)
    return verdict  # noqa: RET504 (Numba allows no return inside the block)


def _solve_in_python(blocks: int, contacts: Ints) -> int:
    rows = [[0] * (1 + 3 * blocks) for _ in range(3 * blocks)]
    return _solve(rows, [SLACK] * (3 * blocks), as_list(contacts), math.inf)


@compilable
def _solve(rows: Any, basis: Any, contacts: Any, room: float) -> int:
    size = len(basis)
    extend(rows, basis, 0, size // 3)
    pivots = 0
    while True:
        # The greedy choice is quick but could go round in circles. Bland's rule cannot.
        greedy = pivots < _GREEDY_PIVOTS_PER_ROW * size
        row = worst_row(rows, basis, size, 0) if greedy else _first_row(rows, basis)
        if row < 0:
            return STANDS
        if rows[row][0] > 0:
            scale(rows, row, size, -1)
        push = steepest_push(rows, row, contacts, HALF_CONTACT, 0)
        if push < 0:
            return moving_blocks(rows, row, size // 3, 0)
        if not greedy:
            push = _first_push(rows, row, contacts)
        scale(rows, row, size, -1)
        for other in range(size):
            if other != row and not _eliminate(rows, other, row, contacts, push, room):
                return UNSURE
        basis[row] = push
        pivots += 1


@compilable
def _first_row(rows: Any, basis: Ints) -> int:
    first = -1
    for row in range(len(basis)):
        value = rows[row][0]
        if (value < 0 or (value > 0 and basis[row] == SLACK)) and (first < 0 or basis[row] < basis[first]):
            first = row
    return first


@compilable
def _first_push(rows: Any, row: int, contacts: Any) -> int:
    push = 0
    while coefficient(rows, row, contacts, push, HALF_CONTACT) >= 0:
        push += 1
    return push


@compilable
def _eliminate(rows: Any, other: int, row: int, contacts: Any, push: int, room: float) -> bool:
    """Takes the push out of the other row. False if a number would outgrow `room`."""
    factor = coefficient(rows, other, contacts, push, HALF_CONTACT)
    if factor == 0:
        return True
    pivot = coefficient(rows, row, contacts, push, HALF_CONTACT)
    common = math.gcd(factor, pivot)
    factor, pivot = factor // common, pivot // common
    target, source, common = rows[other], rows[row], 0
    for column in range(len(target)):
        kept, taken = target[column], source[column]
        if kept or taken:
            if abs(float(pivot) * kept) + abs(float(factor) * taken) > room:
                return False
            target[column] = pivot * kept - factor * taken
            if common != 1:
                common = math.gcd(common, target[column])
    if common > 1:
        for column in range(len(target)):
            if target[column]:
                target[column] //= common
    return True
