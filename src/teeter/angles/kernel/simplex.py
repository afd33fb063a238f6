"""A revised dual simplex that only asks whether pushes exist, here in floating point.

`rows` holds the basic values (column 0) and the inverse of the basis. `basis` names each row's
push, or says SLACK: what is still missing from one equation, which has to end at zero.
"""

from typing import Any

from teeter.angles.kernel.contacts import FIELD, coefficient, columns_of, steepest_push
from teeter.jit.arrays import clear, copy, nonzero_columns
from teeter.jit.compiling import Floats, Ints, compilable

SLACK = -1
STANDS, UNSURE = 0, -1  # Any other verdict is a bit for each block that moves in a fall.

_ZERO = 1e-9
_SMALLEST_PIVOT = 1e-6
_PIVOTS_PER_ROW = 8


@compilable
def extend(rows: Any, basis: Ints, before: int, blocks: int) -> None:
    """Adds the equations of the blocks from index `before` on, with nothing yet holding them."""
    old, size = 3 * before, 3 * blocks
    for row in range(size):
        clear(rows[row], 1 + old if row < old else 0, 1 + size)
    for row in range(old, size):
        rows[row][0] = 0 if row % 3 else 1  # A weight of 1, and no moment about the centre.
        rows[row][1 + row] = 1
        basis[row] = SLACK


@compilable
def copy_basis(rows: Floats, basis: Ints, from_rows: Floats, from_basis: Ints, blocks: int) -> None:
    size = 3 * blocks
    copy(basis, from_basis, size)
    for row in range(size):
        copy(rows[row], from_rows[row], 1 + size)


@compilable
def worst_row(rows: Any, basis: Ints, size: int, zero: Any) -> int:
    """The row that is furthest from what it must be, or -1 if all are right."""
    worst = -1
    for row in range(size):
        value = rows[row][0]
        if -value > zero or (value > zero and basis[row] == SLACK):
            worst, zero = row, abs(value)
    return worst


@compilable
def scale(rows: Any, row: int, size: int, factor: Any) -> None:
    target = rows[row]
    for column in nonzero_columns(target, 1 + size):
        target[column] *= factor


@compilable
def moving_blocks(rows: Any, row: int, blocks: int, zero: Any) -> int:
    moving = 0
    for equation in range(3 * blocks):
        if abs(rows[row][1 + equation]) > zero:
            moving |= 1 << equation // 3
    return moving


@compilable
def solve(rows: Floats, basis: Ints, blocks: int, contacts: Ints, half: float) -> int:
    """Pivots on from the basis at hand, for contacts that reach `half` from their middle."""
    size = 3 * blocks
    for _ in range(_PIVOTS_PER_ROW * size + 1):
        row = worst_row(rows, basis, size, _ZERO)
        if row < 0:
            return STANDS
        if rows[row][0] > 0:
            scale(rows, row, size, -1.0)
        push = steepest_push(rows, row, contacts, half, -_ZERO)
        if push < 0:
            # This row's motion lowers the weight, and presses no contact together: a fall.
            return moving_blocks(rows, row, blocks, _ZERO) or UNSURE
        pivot = coefficient(rows, row, contacts, push, half)
        if pivot > -_SMALLEST_PIVOT:
            return UNSURE
        scale(rows, row, size, 1 / pivot)
        _eliminate(rows, row, size, contacts, push, half)
        basis[row] = push
    return UNSURE


@compilable
def still_falls(
    rows: Floats, basis: Ints, blocks: int, contacts: Ints, moving: int, half: float, growth: float
) -> bool:
    """Whether the fall that `solve` ended with survives the contacts' growing to `half`. False says nothing.

    A tilting block would now press on the edge of its contact. So each moving block also rises a little, and a later
    one more, as it usually lies on top. That motion is checked like any other. It goes in a spare last row.
    """
    size, spare, tilt = 3 * blocks, len(rows) - 1, 0.0
    motion = rows[spare]
    copy(motion, rows[worst_row(rows, basis, size, _ZERO)], 1 + size)
    for block in range(blocks):
        _, east, north = columns_of(block)
        tilt = max(tilt, abs(motion[east]) + abs(motion[north]))
    rise = 0.0
    for block in range(blocks):
        if moving >> block & 1:
            rise += 2 * growth * tilt
            motion[0] += 2 * rise  # The block may bear a load.
            motion[columns_of(block)[0]] += rise
    return motion[0] < -_SMALLEST_PIVOT and steepest_push(rows, spare, contacts, half, -_ZERO) < 0


@compilable
def add_load(rows: Floats, blocks: int, block: int, east: int, north: int) -> None:
    """Puts one more block's weight on `block`, at this arm."""
    rise, tilt_east, tilt_north = columns_of(block)
    for row in range(3 * blocks):
        motion = rows[row]
        motion[0] += motion[rise] + motion[tilt_east] * east + motion[tilt_north] * north


@compilable
def _eliminate(rows: Floats, row: int, size: int, contacts: Ints, push: int, half: float) -> None:
    # This is `coefficient` with the push looked up once.
    contact, source = contacts[push >> 2], rows[row]
    east, north = half if push & 1 else -half, half if push & 2 else -half
    upper, upper_east, upper_north = columns_of(contact[0])
    lower, lower_east, lower_north = columns_of(contact[3])
    upper_x, upper_y, lower_x, lower_y = contact[1] + east, contact[2] + north, contact[4] + east, contact[5] + north
    on_block, columns = contact[3] != FIELD, nonzero_columns(source, 1 + size)
    for other in range(size):
        target = rows[other]
        factor = target[upper] + target[upper_east] * upper_x + target[upper_north] * upper_y
        if on_block:
            factor -= target[lower] + target[lower_east] * lower_x + target[lower_north] * lower_y
        if abs(factor) > 1e-14 and other != row:
            for column in columns:
                target[column] -= factor * source[column]
