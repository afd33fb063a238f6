"""Draws cubes, blocks and the field as the web page does: east is right, up is up, and north slants away."""

from collections.abc import Iterable, Mapping
from itertools import pairwise, product
from math import floor
from typing import NamedTuple

from teeter.angles.geometry import CARDS, SIDE, STEPS, Cube, Placement, numbers, placements
from teeter.learn.course.turning import BEARINGS
from teeter.printing.sheet import INK, RULE, SOFT, STRIPE, WHITE, Point, Sheet

Point3 = tuple[float, float, float]

# These are the web page's colours for the cards. Each direction of the long edge has four shades.
_COLOURS = (
    *("#4f93d2", "#86bbe8", "#3a72b4", "#6aa9c9", "#f2b632", "#f8d571", "#dd9a1e", "#e9c545"),
    *("#5aab62", "#97cd7c", "#3d8c58", "#a9bd4c", "#ee8a4a", "#f6b088", "#d97436", "#f19c6b"),
    *("#43b5ae", "#8ad6cb", "#2a939b", "#63c5a4", "#a280cc", "#cda9de", "#8068b8", "#d58bbb"),
)
# Each visible face has its normal, its corners, and the colour and amount of its shading.
_FACES = (
    ((0, 0, 1), ((0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)), (WHITE, 0.44)),
    ((0, -1, 0), ((0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)), (WHITE, 0.0)),
    ((1, 0, 0), ((1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1)), (INK, 0.26)),
)
_ACROSS, _UP = 0.5, 0.42  # How far a step north goes in the picture.
_DASHES_PER_EDGE = 4


def colour_of(card: str) -> str:
    return _COLOURS[CARDS.index(card)]


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def add(cube: Cube, step: Cube, times: int = 1) -> Cube:
    return cube[0] + times * step[0], cube[1] + times * step[1], cube[2] + times * step[2]


def block(card: str) -> tuple[Cube, ...]:
    """Returns the cubes of the card's block, starting with the corner cube at the origin."""
    return (*(add((0, 0, 0), STEPS[card[0]], step) for step in range(3)), STEPS[card[1]])


def blocks_of(moves: Iterable[str]) -> list[Placement]:
    return [placements()[numbers()[move]] for move in moves]


class Camera(NamedTuple):
    """Projects 3D points onto the page. The origin lies at (x, y), and a cube's edge is `unit` long."""

    x: float
    y: float
    unit: float

    def __call__(self, point: Point3) -> Point:
        east, north, up = point
        return self.x + self.unit * (east + _ACROSS * north), self.y - self.unit * (up + _UP * north)

    @classmethod
    def centred(cls, cubes: Iterable[Cube], x: float, y: float, unit: float) -> "Camera":
        plain = cls(0, 0, unit)
        xs, ys = zip(*(plain(add(cube, at)) for cube in cubes for at in ((0, 0, 0), (1, 1, 1))), strict=True)
        return cls(x - (min(xs) + max(xs)) / 2, y - (min(ys) + max(ys)) / 2, unit)


def draw_cubes(sheet: Sheet, camera: Camera, colours: Mapping[Cube, str], inks: Mapping[Cube, str] = {}) -> None:
    for cube in sorted(colours, key=lambda at: (-at[1], at[2], at[0])):
        for normal, corners, (light, share) in _FACES:
            if add(cube, normal) not in colours:
                points = [camera(add(cube, corner)) for corner in corners]
                weight = min(0.45, 0.045 * camera.unit)
                sheet.shape(points, mixed(colours[cube], light, share), inks.get(cube, INK), weight)


def draw_block(sheet: Sheet, card: str, x: float, y: float, unit: float, colour: str | None = None) -> None:
    """Draws the card's block centred on the point."""
    cubes = block(card)
    draw_cubes(sheet, Camera.centred(cubes, x, y, unit), dict.fromkeys(cubes, colour or colour_of(card)))


def as_seen(cube: Cube, facing: str) -> Cube:
    """Returns where a cube appears to be when the viewer looks towards `facing`."""
    for _ in range(BEARINGS.index(facing)):
        cube = SIDE - 1 - cube[1], cube[0], cube[2]
    return cube


def draw_field(sheet: Sheet, camera: Camera, named: bool = False, facing: str = "N") -> None:
    """Draws the field with its stripe in the south. If `named`, the squares get their letters and numbers."""

    def patch(east: float, north: float, width: float, depth: float) -> list[Point]:
        corners = [(east, north), (east + width, north), (east + width, north + depth), (east, north + depth)]
        for _ in range(BEARINGS.index(facing)):
            corners = [(SIDE - y, x) for x, y in corners]
        return [camera((*corner, 0)) for corner in corners]

    depth = 0.9 if facing == "S" else 0.5  # At the far side, the stripe must show behind a block.
    sheet.shape(patch(0, -depth, SIDE, depth), STRIPE, None)
    for east, north in product(range(SIDE), repeat=2):
        sheet.shape(patch(east, north, 1, 1), WHITE, RULE, 0.2)
    for index in range(SIDE if named else 0):
        x, y = camera((index + 0.5, -0.5, 0))
        sheet.label(x - 0.6, y + 2, "abcd"[index], 7, colour=SOFT)
        x, y = camera((SIDE, index + 0.5, 0))
        sheet.label(x + 2.4, y + 0.5, str(index + 1), 7, colour=SOFT)


def draw_outline(sheet: Sheet, camera: Camera, cubes: Iterable[Cube]) -> None:
    """Draws a solid's edges as dashed lines, leaving out the parts that the solid itself hides."""
    solid = set(cubes)
    for start, end in _edges(solid):
        for dash in range(_DASHES_PER_EDGE):
            first, middle, last = (_between(start, end, (dash + part) / _DASHES_PER_EDGE) for part in (0.25, 0.5, 0.75))
            if not _hidden(middle, solid):
                sheet.line(camera(first), camera(last), weight=0.4)


def _edges(solid: set[Cube]) -> list[tuple[Cube, Cube]]:
    """Returns the outlines of the faces that point towards the viewer, in pieces one cube long."""
    found = set()
    for normal, corners, _ in _FACES:
        rim: set[tuple[Cube, Cube]] = set()
        for cube in solid:
            if add(cube, normal) not in solid:
                points = [add(cube, corner) for corner in corners]
                rim ^= {(min(pair), max(pair)) for pair in pairwise([*points, points[0]])}
        found |= rim
    return sorted(found)


def _between(start: Cube, end: Cube, share: float) -> Point3:
    east, north, up = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return east, north, up


def _hidden(point: Point3, solid: set[Cube]) -> bool:
    """Whether the solid hides the point. It samples the line from the point to the viewer, over a block's length."""
    east, north, up = point
    steps = (step / 10 - 0.05 for step in range(1, 31))
    return any((floor(east + _ACROSS * far), floor(north - far), floor(up + _UP * far)) in solid for far in steps)
