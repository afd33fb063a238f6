"""Draws the net, the flat shape that is cut out and folded into a block. Each of its eleven seams has a glue tab."""

import math
from itertools import pairwise, product

from teeter.printing.sheet import DASH, INK, PALE, RULE, SOFT, Point, Sheet

Edge = tuple[Point, Point]

# The unit is a cube's edge. All faces list their corners in the same direction, so a fold appears once each way.
_FACES: tuple[tuple[Point, ...], ...] = (
    ((1, 3), (4, 3), (4, 4), (2, 4), (2, 5), (1, 5)),
    ((1, 2), (4, 2), (4, 3), (1, 3)),
    ((1, 0), (2, 0), (2, 1), (4, 1), (4, 2), (1, 2)),
    ((2, 0), (4, 0), (4, 1), (2, 1)),
    ((4, 3), (5, 3), (5, 4), (4, 4)),
    ((0, 3), (1, 3), (1, 5), (0, 5)),
    ((1, 5), (2, 5), (2, 6), (1, 6)),
    ((2, 5), (3, 5), (3, 6), (2, 6)),
)
# Two faces touch here on the paper, but not in the block.
_SLIT: Edge = ((2, 0), (2, 1))
# Each seam is the edge with the tab and the edge that the tab is glued under. They are in the order of gluing.
_SEAMS: tuple[tuple[Edge, Edge], ...] = (
    (((4, 2), (4, 3)), ((4, 3), (5, 3))),
    (((1, 3), (1, 2)), ((0, 3), (1, 3))),
    (((1, 6), (1, 5)), ((1, 5), (0, 5))),
    (((2, 4), (2, 5)), ((2, 5), (3, 5))),
    (((4, 1), (4, 2)), ((5, 3), (5, 4))),
    (((1, 2), (1, 0)), ((0, 5), (0, 3))),
    (((2, 6), (1, 6)), ((1, 0), (2, 0))),
    (((3, 6), (2, 6)), ((2, 0), (2, 1))),
    (((3, 5), (3, 6)), ((2, 1), (2, 0))),
    (((4, 0), (4, 1)), ((5, 4), (4, 4))),
    (((2, 0), (4, 0)), ((4, 4), (2, 4))),
)
# These lines are drawn faintly, to show the block's four cubes.
_CUBE_LINES: tuple[Edge, ...] = (((2, 1), (2, 4)), ((3, 0), (3, 4)), ((1, 1), (2, 1)), ((0, 4), (2, 4)))
_ACROSS, _DOWN, _GAP = 5, 6, 3.0


def draw_nets(sheet: Sheet, top: float, bottom: float, cube: float) -> None:
    """Draws as many nets as fit between `top` and `bottom`."""
    columns, rows, sideways = _layout(sheet.inner_width, bottom - top, cube)
    for row, column in product(range(rows), range(columns)):
        x = sheet.left + (column + 0.5) * sheet.inner_width / columns
        y = top + (row + 0.5) * (bottom - top) / rows
        with sheet.turned(x, y, 90 * sideways):
            _draw_net(sheet, x - _ACROSS * cube / 2, y - _DOWN * cube / 2, cube)


def nets_fitting(width: float, height: float, cube: float) -> int:
    columns, rows, _ = _layout(width, height, cube)
    return columns * rows


def _tab_depth(cube: float) -> float:
    return min(0.36 * cube, 6.5)


def _layout(width: float, height: float, cube: float) -> tuple[int, int, bool]:
    across, down = _ACROSS * cube + _GAP, _DOWN * cube + 2 * _tab_depth(cube) + _GAP
    upright = int((width + _GAP) / across), int((height + _GAP) / down), False
    sideways = int((width + _GAP) / down), int((height + _GAP) / across), True
    return max(upright, sideways, key=lambda layout: layout[0] * layout[1])


def _draw_net(sheet: Sheet, x: float, y: float, cube: float) -> None:
    def at(edge: Edge, along: float, out: float = 0) -> Point:
        """Returns the point that lies `along` millimetres along the edge and `out` millimetres outside its face."""
        (x0, y0), (x1, y1), length = *edge, math.dist(*edge)
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        return x + x0 * cube + dx * along + dy * out, y + y0 * cube + dy * along - dx * out

    def placed(*points: Point) -> list[Point]:
        return [(x + across * cube, y + down * cube) for across, down in points]

    for face in _FACES:
        sheet.shape(placed(*face), "#fdf1cf", None)
    for line in _CUBE_LINES:
        sheet.line(*placed(*line), colour=RULE, weight=0.12)
    depth, size = _tab_depth(cube), min(9, 0.6 * cube)
    for number, (tab, mate) in enumerate(_SEAMS, 1):
        length = math.dist(*tab) * cube
        name = f"{number}." if number in (6, 9) else str(number)  # The dot tells 6 from 9 upside down.
        outline = at(tab, 0), at(tab, depth, depth), at(tab, length - depth, depth), at(tab, length)
        sheet.shape(outline, PALE, INK, 0.35, closed=False)
        sheet.label(*at(tab, length / 2, depth / 2), name, size, bold=True)
        sheet.label(*at(mate, cube / 2, -size / 3.6), name, size, colour=SOFT)
    sides = [side for face in _FACES for side in pairwise((*face, face[0]))]
    for side in sides:
        fold = side[::-1] in sides and _SLIT not in (side, side[::-1])
        if not fold and all(side != tab for tab, _ in _SEAMS):
            sheet.line(*placed(*side), weight=0.35)
        elif not fold or side < side[::-1]:
            sheet.line(*placed(*side), dash=DASH)
