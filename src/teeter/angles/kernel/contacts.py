"""Where blocks touch, and what a push there does.

A contact is a row: the upper block, its arm east and north, then the same for the lower block.
The balance program has three equations for each block (its weight and its two moments) and four
unknowns for each contact: a push, never negative, at each corner of the shrunk square.
"""

from typing import Any

from teeter.angles.geometry import CELLS, LAYER
from teeter.angles.kernel.tables import ARMS, CUBES
from teeter.jit.arrays import uint64
from teeter.jit.compiling import Ints, compilable, inlined

FIELD = -1  # As a contact's lower block.
FREE = -1  # As a cell's owner.


@compilable
def occupy(owners: Ints, placement: int, block: int) -> None:
    """A cell's owner is 4 times its block's index in the tower, plus its cube's in the block."""
    for cube in range(4):
        owners[CUBES[placement][cube]] = 4 * block + cube


@compilable
def add_contacts(contacts: Ints, count: int, owners: Ints, tower: Ints, block: int) -> int:
    """Appends the contacts of a block that is not yet among `owners`; returns the new count."""
    for cube in range(4):
        cell, own = CUBES[tower[block]][cube], 4 * block + cube
        if cell < LAYER:
            _set_side(contacts, count, 0, tower, own)
            contacts[count][3] = FIELD
            count += 1
        elif owners[cell - LAYER] != FREE:
            _set_side(contacts, count, 0, tower, own)
            _set_side(contacts, count, 3, tower, owners[cell - LAYER])
            count += 1
        if cell + LAYER < CELLS and owners[cell + LAYER] != FREE:
            _set_side(contacts, count, 0, tower, owners[cell + LAYER])
            _set_side(contacts, count, 3, tower, own)
            count += 1
    return count


@compilable
def _set_side(contacts: Ints, contact: int, side: int, tower: Ints, owner: int) -> None:
    block, cube = owner >> 2, owner & 3
    entries, arm = contacts[contact], ARMS[tower[block]][cube]
    entries[side], entries[side + 1], entries[side + 2] = block, arm[0], arm[1]


@compilable
def find_contacts(contacts: Ints, owners: Ints, tower: Ints) -> int:
    """Fills in a whole tower's contacts and owners; returns the number of contacts."""
    for cell in range(CELLS):
        owners[cell] = FREE
    count = 0
    for block in range(len(tower)):
        count = add_contacts(contacts, count, owners, tower, block)
        occupy(owners, tower[block], block)
    return count


# A row of the simplex is a value and then a multiplier for each equation. The multipliers can be
# read as a small motion of the blocks: for each, a rise and two tilts. The functions below serve
# floats, int64 and Python's own integers alike.


@inlined
def columns_of(block: int) -> tuple[uint64, uint64, uint64]:
    """Where a row has this block's rise and tilts. Unsigned numbers spare Numba its test for negative ones."""
    return uint64(3 * block + 1), uint64(3 * block + 2), uint64(3 * block + 3)


@inlined
def opening_speed(motion: Any, contact: Any) -> tuple[Any, Any, Any]:
    """How fast a row's motion opens a contact: at its middle, and per step east and north."""
    rise, tilt_east, tilt_north = columns_of(contact[0])
    east, north = motion[tilt_east], motion[tilt_north]
    middle = motion[rise] + east * contact[1] + north * contact[2]
    if contact[3] == FIELD:
        return middle, east, north
    rise, tilt_east, tilt_north = columns_of(contact[3])
    under_east, under_north = motion[tilt_east], motion[tilt_north]
    under = motion[rise] + under_east * contact[4] + under_north * contact[5]
    return middle - under, east - under_east, north - under_north


@compilable
def coefficient(rows: Any, row: int, contacts: Any, push: int, half: Any) -> Any:
    """A push's coefficient in a row. Pushes are numbered 4 to a contact, by corner."""
    middle, east, north = opening_speed(rows[row], contacts[push >> 2])
    return middle + half * ((east if push & 1 else -east) + (north if push & 2 else -north))


@compilable
def steepest_push(rows: Any, row: int, contacts: Any, half: Any, below: Any) -> int:
    """The push with the lowest coefficient in a row, or -1 if none is under `below`."""
    push, motion = -1, rows[row]
    for contact in range(len(contacts)):
        middle, east, north = opening_speed(motion, contacts[contact])
        lowest = middle - half * (abs(east) + abs(north))
        if lowest < below:
            below, push = lowest, 4 * contact + int(east < 0) + 2 * int(north < 0)
    return push
