"""Angles' placement rules, written plainly on SciPy's HiGHS. It shares no code with the library.

A block is its move, such as `ES@b3.2`, and a tower is a list of those.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

import numpy as np
from scipy.optimize import linprog

Cube = tuple[int, int, int]

STEPS = {"N": (0, 1, 0), "E": (1, 0, 0), "S": (0, -1, 0), "W": (-1, 0, 0), "U": (0, 0, 1), "D": (0, 0, -1)}
BOX = frozenset(product(range(4), range(4), range(6)))
CELLS = [f"{file}{row}.{floor}" for file in "abcd" for row in "1234" for floor in "123456"]


def shifted(cube: Cube, direction: str, steps: int = 1) -> Cube:
    dx, dy, dz = STEPS[direction]
    return cube[0] + steps * dx, cube[1] + steps * dy, cube[2] + steps * dz


@cache
def cubes(block: str) -> frozenset[Cube]:
    corner = "abcd".index(block[3]), int(block[4]) - 1, int(block[6]) - 1
    return frozenset([corner, shifted(corner, block[0]), shifted(corner, block[0], 2), shifted(corner, block[1])])


def filled(tower: Iterable[str]) -> set[Cube]:
    return {cube for block in tower for cube in cubes(block)}


def balances(tower: Sequence[str], inset: float = 0.05) -> bool:
    """One linear program: a push at each corner of each shrunk contact, three equations a block."""
    owner = {cube: index for index, block in enumerate(tower) for cube in cubes(block)}
    pushes = []
    for (x, y, z), upper in owner.items():
        lower = owner.get((x, y, z - 1))
        if lower == upper or (lower is None and z > 0):
            continue
        for east, north in product((x + inset, x + 1 - inset), (y + inset, y + 1 - inset)):
            push = np.zeros((len(tower), 3))
            push[upper] = 1, east, north
            if lower is not None:
                push[lower] = -1, -east, -north
            pushes.append(push.ravel())
    if not pushes:
        return not tower
    weights = np.zeros((len(tower), 3))
    for (x, y, _), index in owner.items():
        weights[index] += 1, x + 0.5, y + 0.5
    result = linprog(np.zeros(len(pushes)), A_eq=np.array(pushes).T, b_eq=weights.ravel(), method="highs")
    if result.status not in (0, 2):
        raise RuntimeError(f"HiGHS gave no verdict on {tower}: {result.message}")
    return bool(result.status == 0)


def candidates(tower: Sequence[str], cards: Iterable[str]) -> list[str]:
    """The placements that are inside the box, on free cells, and on top of something."""
    taken = filled(tower)
    free = BOX - taken
    return [
        block
        for block in (f"{card}@{cell}" for card in cards for cell in CELLS)
        if cubes(block) <= free and any(z == 0 or (x, y, z - 1) in taken for x, y, z in cubes(block))
    ]


def standing(tower: Sequence[str], cards: Iterable[str]) -> list[str]:
    """The candidates with which the tower balances: one call of HiGHS for each."""
    return [block for block in candidates(tower, cards) if balances([*tower, block])]


def slides(block: str, others: Iterable[str]) -> bool:
    taken = filled(others)
    return any(
        all(shifted(cube, way, steps) not in taken for cube in cubes(block) for steps in range(1, 6)) for way in "UNESW"
    )


def lift_works(tower: Sequence[str], block: str, lifted: str) -> bool:
    rest = [other for other in tower if other != lifted]
    return (
        slides(lifted, rest)
        and slides(block, rest)
        and slides(lifted, [*rest, block])
        and balances(rest)
        and balances([*rest, block])
    )


def has_way_in(tower: Sequence[str], block: str) -> bool:
    return slides(block, tower) or any(lift_works(tower, block, lifted) for lifted in tower)


def legal_moves(tower: Sequence[str], cards: Iterable[str]) -> list[str]:
    return sorted(block for block in standing(tower, cards) if has_way_in(tower, block))
