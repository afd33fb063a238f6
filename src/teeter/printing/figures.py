"""Draws each kind of worksheet exercise and its answer. Blocks are grey, so that a photocopy loses nothing."""

from collections.abc import Collection, Sequence
from itertools import product

from teeter.angles.geometry import SIDE, Placement, placements
from teeter.learn.course.turning import BEARINGS
from teeter.printing.cards import HEIGHT, card_words, draw_card
from teeter.printing.cubes import Camera, as_seen, blocks_of, draw_block, draw_cubes, draw_field
from teeter.printing.exercises import LETTERS, Exercise
from teeter.printing.sheet import INK, RULE, SOFT, STRIPE, WHITE, Area, Sheet

LIGHT, MIDDLE, DARK = "#e6e6e6", "#b4b4b4", "#747474"


def draw_exercise(sheet: Sheet, exercise: Exercise, area: Area) -> None:
    drawers = {"compass": _point, "words": _shade, "naming": _name, "stand": _stand, "views": _views}
    drawers.get(exercise.task.lesson, _match)(sheet, exercise, area)


def centred_block(card: str) -> Placement:
    """Returns the card's placement that rests on the field nearest to the field's middle."""
    low = [each for each in placements() if each.card == card and any(up == 0 for _, _, up in each.cubes)]
    return min(low, key=lambda each: sum((east - 1.5) ** 2 + (north - 1.4) ** 2 for east, north, _ in each.cubes))


def _draw_grid(sheet: Sheet, x: float, y: float, unit: float, filled: Collection[tuple[int, int]]) -> None:
    """Draws a grid whose top left corner is (x, y). The `filled` squares are counted from the bottom left."""
    for across, up in product(range(SIDE), repeat=2):
        fill = DARK if (across, up) in filled else None
        sheet.box(x + across * unit, y + (SIDE - 1 - up) * unit, unit, unit, fill, SOFT, 0.2)


def draw_from_above(sheet: Sheet, x: float, y: float, unit: float, filled: Collection[tuple[int, int]] = ()) -> None:
    _draw_grid(sheet, x, y, unit, filled)
    sheet.box(x, y + SIDE * unit, SIDE * unit, 0.35 * unit, STRIPE, None)


def _scene(sheet: Sheet, camera: Camera, blocks: Sequence[Placement], greys: Sequence[str], facing: str = "N") -> None:
    draw_field(sheet, camera, facing=facing)
    colours = {as_seen(cube, facing): grey for block, grey in zip(blocks, greys, strict=False) for cube in block.cubes}
    draw_cubes(sheet, camera, colours)


def _tick_box(sheet: Sheet, x: float, y: float, index: int) -> None:
    sheet.label(x - 4.4, y, LETTERS[index], 10, bold=True)
    sheet.box(x - 2.2, y - 2.2, 4.4, 4.4, WHITE, INK, 0.35)


def _point(sheet: Sheet, exercise: Exercise, area: Area) -> None:
    task, unit = exercise.task, 6.0
    x, y = area.x + area.width - 29, area.y + area.height / 2
    sheet.text(area.x + 5, y + 2, sheet.say(f"angles.direction.{task.solution}"), 17, bold=True, within=30)
    with sheet.turned(x, y, 90 * BEARINGS.index(task.facing)):
        draw_from_above(sheet, x - 2 * unit, y - 2 * unit, unit)
    for index, (across, down) in enumerate(((0, -18.5), (22, 0), (0, 18.5), (-18.5, 0))):
        _tick_box(sheet, x + across, y + down, index)


def _shade(sheet: Sheet, exercise: Exercise, area: Area) -> None:
    card, unit = exercise.task.solution, 9.0
    draw_card(sheet, card, "words", area.x + 11, area.y + (area.height - HEIGHT * 0.56) / 2, 0.56)
    x, y = area.x + area.width - 6 - SIDE * unit, area.y + (area.height - 4.35 * unit) / 2
    draw_from_above(sheet, x, y, unit)
    east, north, _ = centred_block(card).cubes[0]
    sheet.circle(x + (east + 0.5) * unit, y + (SIDE - north - 0.5) * unit, 1.6, INK, None)


def _name(sheet: Sheet, exercise: Exercise, area: Area) -> None:
    task = exercise.task
    block = centred_block(task.solution)  # In the middle of the field, it cannot hide the stripe.
    _scene(sheet, Camera(area.x + 6, area.y + area.height / 2 + 10, 6.6), [block], [LIGHT], task.facing)
    for count, down in (("three", -18), ("two", 4)):
        x, y = area.x + 52, area.y + area.height / 2 + down
        sheet.text(x, y, sheet.say(f"angles.{count}"), 11)
        sheet.line((x, y + 12), (area.x + area.width - 3, y + 12), colour=SOFT)


def _match(sheet: Sheet, exercise: Exercise, area: Area) -> None:
    task, scale = exercise.task, 0.58
    x, y = area.x + 10, area.y + (area.height - HEIGHT * scale) / 2
    if task.side == "words":
        draw_card(sheet, task.solution, "words", x, y, scale)
    else:
        draw_card(sheet, task.solution, None, x, y, scale)
        draw_block(sheet, task.solution, x + 15, y + 18.3, 6.2, LIGHT)
        if task.facing != "N":  # The blocks to choose from are seen from another side than the card's.
            sheet.text(
                x + 15,
                y + HEIGHT * scale + 4.5,
                sheet.say("paper.from-south"),
                10,
                bold=True,
                align="centre",
                within=40,
            )
    pitch = (area.width - 44) / len(exercise.options)
    for index, card in enumerate(exercise.options):
        left = area.x + 45.5 + index * pitch
        _scene(sheet, Camera(left, area.y + area.height / 2 + 7, 5.1), [centred_block(card)], [LIGHT], task.facing)
        _tick_box(sheet, left + 13, area.y + area.height / 2 + 14, index)


def _stand(sheet: Sheet, exercise: Exercise, area: Area) -> None:
    below, unit = blocks_of(exercise.task.blocks), 4.0
    heights = {(east, north): up + 1 for east, north, up in sorted(cube for block in below for cube in block.cubes)}
    pitch = (area.width - 10) / len(exercise.options)
    for index, new in enumerate(blocks_of(exercise.options)):
        left, low = area.x + 10 + (index + 0.5) * pitch - 17, area.y + area.height - 3
        _scene(sheet, Camera(left + 1, low - 19.4, 4.7), [new, *below], [DARK, LIGHT, WHITE, "#c4c4c4"])
        x, y, over = left + 1, low - 15.8, {cube[:2] for cube in new.cubes}
        draw_from_above(sheet, x, y, unit, over)
        for (east, north), height in heights.items():
            across, down, covered = x + east * unit, y + (SIDE - 1 - north) * unit, (east, north) in over
            if not covered:
                sheet.box(across, down, unit, unit, LIGHT, SOFT, 0.2)
            sheet.label(across + unit / 2, down + unit / 2, str(height), 8, bold=True, colour=WHITE if covered else INK)
        _tick_box(sheet, left + 27, low - 7, index)


def _views(sheet: Sheet, exercise: Exercise, area: Area) -> None:
    views, unit, low = exercise.task.views, 4.6, area.y + area.height / 2 + 11
    assert views
    for index, (name, rows) in enumerate((("top", views.top), ("front", views.front), ("side", views.side))):
        x = area.x + 5 + index * 22.5
        filled = [(across, up) for up, row in enumerate(rows[::-1]) for across in range(SIDE) if row[across] == "#"]
        _draw_grid(sheet, x, low - SIDE * unit, unit, filled)
        sheet.text(x + 2 * unit, low + 5.5, sheet.say(f"paper.view.{name}"), 9, align="centre", within=21)
    sheet.box(area.x + 5, low, SIDE * unit, 1.2, STRIPE, None)
    sheet.line((area.x + 72, area.y + 5), (area.x + 72, area.y + area.height - 5), colour=RULE, weight=0.15)
    pitch = (area.width - 75) / 3
    for index, tower in enumerate(exercise.options):
        left = area.x + 76.5 + index * pitch
        _scene(sheet, Camera(left, low, 5.5), blocks_of(tower.split()), [LIGHT, MIDDLE, DARK])
        _tick_box(sheet, left + 14, low + 7, index)


def draw_answer(sheet: Sheet, exercise: Exercise, x: float, y: float, width: float) -> None:
    """Draws the exercise's entry in the answer key, on the baseline `y`."""
    task = exercise.task
    if task.lesson == "words":
        draw_from_above(sheet, x, y - 3, 2.6, [cube[:2] for cube in centred_block(task.solution).cubes])
        return
    if exercise.options:
        sheet.text(x, y, exercise.letter, 11, bold=True)
        x, width = x + 4, width - 4
    if task.kind in ("turn", "name"):
        sheet.text(x, y, card_words(sheet, task.solution), 9, bold=not exercise.options, within=width)
