"""Pictures of cubes as the page draws them: east runs right, the sky up, and north away at a slant."""

from collections.abc import Iterable, Mapping
from itertools import pairwise, product
from math import floor
from typing import NamedTuple

from teeter.angles.geometry import CARDS, SIDE, STEPS, Cube, Placement, numbers, placements
from teeter.learn.course.turning import BEARINGS
from teeter.printing.sheet import INK, RULE, SOFT, STRIPE, WHITE, Point, Sheet

Place = tuple[float, float, float]

# The page's colours: four shades for each direction of the long edge.
_COLOURS = (
    *("#4f93d2", "#86bbe8", "#3a72b4", "#6aa9c9", "#f2b632", "#f8d571", "#dd9a1e", "#e9c545"),
    *("#5aab62", "#97cd7c", "#3d8c58", "#a9bd4c", "#ee8a4a", "#f6b088", "#d97436", "#f19c6b"),
    *("#43b5ae", "#8ad6cb", "#2a939b", "#63c5a4", "#a280cc", "#cda9de", "#8068b8", "#d58bbb"),
)
# The faces that show: which way each looks, its corners, and the light or shadow on it.
_FACES = (
    ((0, 0, 1), ((0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)), (WHITE, 0.44)),
    ((0, -1, 0), ((0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)), (WHITE, 0.0)),
    ((1, 0, 0), ((1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1)), (INK, 0.26)),
)
_ACROSS, _UP = 0.5, 0.42  # How far a step north goes in the picture.
_DASHES = 4  # To a cube's edge.


def colour_of(card: str) -> str:
    return _COLOURS[CARDS.index(card)]


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def add(cube: Cube, step: Cube, times: int = 1) -> Cube:
    return cube[0] + times * step[0], cube[1] + times * step[1], cube[2] + times * step[2]


def block(card: str, corner: Cube = (0, 0, 0)) -> tuple[Cube, ...]:
    """The corner cube comes first."""
    return (*(add(corner, STEPS[card[0]], step) for step in range(3)), add(corner, STEPS[card[1]]))


def blocks_of(moves: Iterable[str]) -> list[Placement]:
    return [placements()[numbers()[move]] for move in moves]


class Camera(NamedTuple):
    """Where the origin lies on the page, and how long a cube's edge is."""

    x: float
    y: float
    unit: float

    def __call__(self, place: Place) -> Point:
        east, north, up = place
        return self.x + self.unit * (east + _ACROSS * north), self.y - self.unit * (up + _UP * north)

    @classmethod
    def centred(cls, cubes: Iterable[Cube], x: float, y: float, unit: float) -> "Camera":
        plain = cls(0, 0, unit)
        xs, ys = zip(*(plain(add(cube, at)) for cube in cubes for at in ((0, 0, 0), (1, 1, 1))), strict=True)
        return cls(x - (min(xs) + max(xs)) / 2, y - (min(ys) + max(ys)) / 2, unit)


def draw_cubes(sheet: Sheet, camera: Camera, colours: Mapping[Cube, str], inks: Mapping[Cube, str] = {}) -> None:
    for cube in sorted(colours, key=lambda at: (-at[1], at[2], at[0])):
        for way, corners, (light, share) in _FACES:
            if add(cube, way) not in colours:
                points = [camera(add(cube, corner)) for corner in corners]
                weight = min(0.45, 0.045 * camera.unit)
                sheet.shape(points, mixed(colours[cube], light, share), inks.get(cube, INK), weight)


def draw_block(sheet: Sheet, card: str, x: float, y: float, unit: float, colour: str | None = None) -> None:
    """With its middle on a point."""
    cubes = block(card)
    draw_cubes(sheet, Camera.centred(cubes, x, y, unit), dict.fromkeys(cubes, colour or colour_of(card)))


def seen(cube: Cube, facing: str) -> Cube:
    """Where a cube lies in the picture, for an eye that looks towards `facing`."""
    for _ in range(BEARINGS.index(facing)):
        cube = SIDE - 1 - cube[1], cube[0], cube[2]
    return cube


def draw_field(sheet: Sheet, camera: Camera, named: bool = False, facing: str = "N") -> None:
    """The field under a tower, with its stripe in the south and, if `named`, the squares' letters and numbers."""

    def patch(east: float, north: float, width: float, depth: float) -> list[Point]:
        corners = [(east, north), (east + width, north), (east + width, north + depth), (east, north + depth)]
        for _ in range(BEARINGS.index(facing)):
            corners = [(SIDE - y, x) for x, y in corners]
        return [camera((*corner, 0)) for corner in corners]

    depth = 0.9 if facing == "S" else 0.5  # Far away, it has to show behind a block.
    sheet.shape(patch(0, -depth, SIDE, depth), STRIPE, None)
    for east, north in product(range(SIDE), repeat=2):
        sheet.shape(patch(east, north, 1, 1), WHITE, RULE, 0.2)
    for index in range(SIDE if named else 0):
        x, y = camera((index + 0.5, -0.5, 0))
        sheet.label(x - 0.6, y + 2, "abcd"[index], 7, colour=SOFT)
        x, y = camera((SIDE, index + 0.5, 0))
        sheet.label(x + 2.4, y + 0.5, str(index + 1), 7, colour=SOFT)


def draw_outline(sheet: Sheet, camera: Camera, cubes: Iterable[Cube]) -> None:
    """Dashes along a solid's edges, but for those that it hides itself."""
    solid = set(cubes)
    for start, end in _edges(solid):
        for dash in range(_DASHES):
            first, middle, last = (_between(start, end, (dash + part) / _DASHES) for part in (0.25, 0.5, 0.75))
            if not _hidden(middle, solid):
                sheet.line(camera(first), camera(last), weight=0.4)


def _edges(solid: set[Cube]) -> list[tuple[Cube, Cube]]:
    """The rims of the faces that look towards the eye, a cube's length at a time."""
    found = set()
    for way, corners, _ in _FACES:
        rim: set[tuple[Cube, Cube]] = set()
        for cube in solid:
            if add(cube, way) not in solid:
                points = [add(cube, corner) for corner in corners]
                rim ^= {(min(pair), max(pair)) for pair in pairwise([*points, points[0]])}
        found |= rim
    return sorted(found)


def _between(start: Cube, end: Cube, share: float) -> Place:
    east, north, up = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return east, north, up


def _hidden(place: Place, solid: set[Cube]) -> bool:
    """Walks from a point towards the eye, for as long as a block is."""
    east, north, up = place
    steps = (step / 10 - 0.05 for step in range(1, 31))
    return any((floor(east + _ACROSS * far), floor(north - far), floor(up + _UP * far)) in solid for far in steps)
