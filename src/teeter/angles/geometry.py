"""The box, the 24 cards, and the 992 placements, numbered once."""

from functools import cache
from itertools import product
from typing import NamedTuple

SIDE, FLOORS = 4, 6  # The whole box. A short game uses only its lower floors.
LAYER = SIDE * SIDE
CELLS = LAYER * FLOORS

Cube = tuple[int, int, int]  # East, north and up, each from 0.

STEPS: dict[str, Cube] = {
    "N": (0, 1, 0),
    "E": (1, 0, 0),
    "S": (0, -1, 0),
    "W": (-1, 0, 0),
    "U": (0, 0, 1),
    "D": (0, 0, -1),
}
WAYS = "UNESW"  # The sides by which a block may slide in or out, the handiest first.

_AXES = {"N": 1, "S": 1, "E": 0, "W": 0, "U": 2, "D": 2}
CARDS = tuple(sorted(a + b for a, b in product(STEPS, STEPS) if _AXES[a] != _AXES[b]))


class Placement(NamedTuple):
    card: str
    cell: str  # Of the corner cube.
    cubes: tuple[Cube, ...]
    body: int  # A bit for each cell filled.


def perfect_score(floors: int) -> int:
    """How many blocks fill the box up to this top floor."""
    return LAYER * floors // 4


def fits_under(placement: Placement, floors: int) -> bool:
    return not placement.body >> LAYER * floors


def inside(cube: Cube) -> bool:
    return 0 <= cube[0] < SIDE and 0 <= cube[1] < SIDE and 0 <= cube[2] < FLOORS


def cell_index(cube: Cube) -> int:
    return cube[0] + SIDE * cube[1] + LAYER * cube[2]


def _moved(cube: Cube, direction: str, distance: int) -> Cube:
    east, north, up = STEPS[direction]
    return cube[0] + distance * east, cube[1] + distance * north, cube[2] + distance * up


@cache
def placements() -> tuple[Placement, ...]:
    """Every placement inside the box, in the order in which their moves sort as strings."""
    found = []
    for card in CARDS:
        shape = [*(_moved((0, 0, 0), card[0], step) for step in range(3)), _moved((0, 0, 0), card[1], 1)]
        axes = zip(zip(*shape, strict=True), (SIDE, SIDE, FLOORS), strict=True)
        for x, y, z in product(*(range(-min(steps), size - max(steps)) for steps, size in axes)):
            cubes = tuple([(x + east, y + north, z + up) for east, north, up in shape])
            body = sum([1 << cell_index(cube) for cube in cubes])
            found.append(Placement(card, f"{'abcd'[x]}{y + 1}.{z + 1}", cubes, body))
    return tuple(found)


@cache
def move_names() -> tuple[str, ...]:
    return tuple(f"{placement.card}@{placement.cell}" for placement in placements())


@cache
def move_cards() -> tuple[str, ...]:
    return tuple(placement.card for placement in placements())


@cache
def numbers() -> dict[str, int]:
    """Each placement's number, by its move."""
    return {name: number for number, name in enumerate(move_names())}


@cache
def _ray(cube: Cube, way: str) -> int:
    beyond = _moved(cube, way, 1)
    return 1 << cell_index(beyond) | _ray(beyond, way) if inside(beyond) else 0


def sweep(placement: Placement, way: str) -> int:
    """The cells that the block passes through as it slides between its place and that side."""
    cells = 0
    for cube in placement.cubes:
        cells |= _ray(cube, way)
    return cells & ~placement.body
