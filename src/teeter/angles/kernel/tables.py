"""The placements as arrays, which Numba builds into the compiled code as constants.

A set of cells is two int64 masks: floors 1 to 3, and floors 4 to 6. Lengths are in twentieths
of a cube's edge, which makes every centre of mass and every corner of a contact whole.
"""

from itertools import product

import numpy as np

from teeter.angles.geometry import CARDS, CELLS, WAYS, Placement, cell_index, placements, sweep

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
    verdicts = []
    for subset in range(16):
        held = [arm for cube, arm in enumerate(arms) if subset >> cube & 1]
        normals = [(1, 0), (-1, 0), (0, 1), (0, -1)]
        normals += [(ay - by, bx - ax) for (ax, ay), (bx, by) in product(held, held)]
        normals += [(-nx, -ny) for nx, ny in normals]
        verdicts.append(
            not any(all(nx * x + ny * y > HALF_CONTACT * (abs(nx) + abs(ny)) for x, y in held) for nx, ny in normals)
        )
    return verdicts


_RESTS_BY_CARD = {card: _rests(one) for card, one in {p.card: p for p in _PLACEMENTS}.items()}

CARD = np.array([CARDS.index(p.card) for p in _PLACEMENTS], np.int8)
CUBES = np.array([[cell_index(cube) for cube in p.cubes] for p in _PLACEMENTS], np.int8)
ARMS = np.array([_arms(p) for p in _PLACEMENTS], np.int8)
BODY = np.array([_halves(p.body) for p in _PLACEMENTS], np.int64)
SWEEPS = np.array([[_halves(sweep(p, way)) for way in WAYS] for p in _PLACEMENTS], np.int64)
RESTS = np.array([_RESTS_BY_CARD[card] for card in CARDS], np.bool_)
