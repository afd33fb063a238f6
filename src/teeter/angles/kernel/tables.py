"""The placements as arrays, which Numba builds into the compiled code as constants.

A set of cells is two int64 masks: floors 1 to 3, and floors 4 to 6. Lengths are in twentieths
of a cube's edge, which makes every centre of mass and every corner of a contact whole.
"""

from bisect import bisect_left
from itertools import product

from teeter.angles.geometry import CARDS, CELLS, WAYS, Placement, cell_index, placements, sweep
from teeter.jit.arrays import array, int8, int64

EDGE = 20
HALF_CONTACT = 9  # From the middle of a contact square to its edge, once shrunk by 0.05.
MOST_BLOCKS = 24

HALF_BOX = CELLS // 2
_PLACEMENTS = placements()


def _halves(cells: int) -> tuple[int, int]:
    return cells & (1 << HALF_BOX) - 1, cells >> HALF_BOX


def _arms(placement: Placement) -> list[tuple[int, int]]:
    """How far east and north each cube's middle lies from the block's centre of mass."""
    east = sum(cube[0] for cube in placement.cubes) * EDGE // 4
    north = sum(cube[1] for cube in placement.cubes) * EDGE // 4
    return [(EDGE * x - east, EDGE * y - north) for x, y, _ in placement.cubes]


def _rests(placement: Placement) -> list[bool]:
    """For each subset of the cubes: whether the block, bearing no load, balances on just those.

    It does unless some line through its centre has all the contacts strictly on one side. If
    there is such a line, there is one along an axis or along the step between two contacts.
    """
    arms = _arms(placement)
    normals = {(1, 0), (-1, 0), (0, 1), (0, -1)} | {(ay - by, bx - ax) for (ax, ay), (bx, by) in product(arms, arms)}
    beyond_a_line = {
        sum([1 << cube for cube, (x, y) in enumerate(arms) if nx * x + ny * y > HALF_CONTACT * (abs(nx) + abs(ny))])
        for nx, ny in normals
    }
    return [all(subset & ~cubes for cubes in beyond_a_line) for subset in range(16)]


_EXAMPLES = {p.card: p for p in _PLACEMENTS}
_ARMS_BY_CARD = {card: _arms(example) for card, example in _EXAMPLES.items()}

CARD = array([CARDS.index(p.card) for p in _PLACEMENTS], int8)
FIRST = array([bisect_left(CARD, card) for card in range(len(CARDS) + 1)], int64)  # Each card's first placement.
CUBES = array([[cell_index(cube) for cube in p.cubes] for p in _PLACEMENTS], int8)
ARMS = array([_ARMS_BY_CARD[p.card] for p in _PLACEMENTS], int8)
BODY = array([_halves(p.body) for p in _PLACEMENTS], int64)
SWEEPS = array([[_halves(sweep(p, way)) for way in WAYS] for p in _PLACEMENTS], int64)
RESTS = array([_rests(_EXAMPLES[card]) for card in CARDS], bool)
