"""Draws arrows, the axes of the six directions, and a compass rose."""

import math

from teeter.printing.sheet import INK, SOFT, WHITE, Point, Sheet

# Each direction as a unit vector on the page.
_AXES = {"N": (0.77, -0.64), "E": (1, 0), "S": (-0.77, 0.64), "W": (-1, 0), "U": (0, -1), "D": (0, 1)}


def arrow(sheet: Sheet, start: Point, end: Point, weight: float = 0.3, colour: str = INK) -> None:
    length, head = math.dist(start, end), 0.8 + 2.6 * weight
    dx, dy = (end[0] - start[0]) / length * head, (end[1] - start[1]) / length * head
    x, y = end[0] - dx, end[1] - dy
    sheet.line(start, (x, y), colour=colour, weight=weight)
    sheet.shape([end, (x - dy / 2, y + dx / 2), (x + dy / 2, y - dx / 2)], colour, None)


def draw_axes(sheet: Sheet, x: float, y: float, length: float, size: float, named: str = "NESWUD") -> None:
    for direction, (dx, dy) in _AXES.items():
        arrow(sheet, (x, y), (x + dx * length, y + dy * length), 0.25, SOFT)
        if direction in named:
            word = sheet.say(f"angles.direction.{direction}")
            aside = math.copysign(sheet.measure(word, size) / 2, dx) if dx else 0
            sheet.label(x + dx * (length + 0.8) + aside, y + dy * (length + size / 4.5), word, size)


def draw_rose(sheet: Sheet, x: float, y: float, radius: float) -> None:
    """Draws a compass rose. Its dark point shows north."""
    sheet.circle(x, y, radius * 0.7, None, SOFT, 0.2)
    waist = radius * 0.22
    for turn in range(4):
        with sheet.turned(x, y, 90 * turn):
            sheet.shape([(x, y), (x - waist, y - waist), (x, y - radius)], WHITE if turn else INK, weight=0.2)
            sheet.shape([(x, y), (x + waist, y - waist), (x, y - radius)], WHITE if turn else INK, weight=0.2)
