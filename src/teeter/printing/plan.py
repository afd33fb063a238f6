"""Makes a building plan, a PDF that shows a tower step by step. It uses only a view, so hidden piles stay hidden."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from teeter.angles.geometry import SIDE, Cube, Placement, placements
from teeter.angles.notation import Move, parse
from teeter.angles.tower import Tower, enter, open_way
from teeter.core import BadArgument, View
from teeter.printing.cards import card_words, draw_card
from teeter.printing.compass import draw_axes
from teeter.printing.cubes import Camera, add, colour_of, draw_cubes, draw_field, draw_outline, mixed
from teeter.printing.sheet import INK, MARGIN, PALE, RULE, SOFT, STRIPE, WHITE, Area, Sheet

_COLUMNS, _ROWS = 2, 3
_NEW, _LIFTED, _OLD = "#1f66b3", "#f5c542", "#f4f1ec"


class Step(NamedTuple):
    move: Move
    seat: int
    before: Mapping[int, Placement]  # The blocks already placed, by step number.
    block: Placement
    way: str
    lift: tuple[int, str, str] | None  # The lifted block's step number, its way out and its way back.


def plan(view: View, lang: str = "en", paper: str = "a4", seed: int | None = None) -> bytes:
    """Returns the PDF. For a perfect tower, give its `seed`, which replaces the players' names. Raises BadArgument."""
    if view.name != "angles":
        raise BadArgument("print-not-angles")
    steps = list(_steps(view))
    blocks = {number: step.block for number, step in enumerate(steps, 1) if not step.move.miss}
    if not blocks:
        raise BadArgument("print-no-tower")
    sheet = Sheet(lang, paper, "paper.plan")
    footer = sheet.say("paper.plan") + ("" if seed is None else f" · {sheet.say('paper.seed', seed=seed)}")
    origin = "paper.plan.by" if seed is None else "paper.plan.perfect"
    names = [_printed_name(sheet, name, seat) for seat, name in enumerate(view.players)]
    _cover(sheet, blocks, sheet.say(origin, names=", ".join(names)))
    width, height = sheet.inner_width / _COLUMNS, (sheet.bottom - MARGIN) / _ROWS
    for index, step in enumerate(steps):
        row, column = divmod(index % (_COLUMNS * _ROWS), _COLUMNS)
        if not row and not column:
            sheet.end_page(footer)
        x, y = sheet.left + column * width, MARGIN + row * height
        sheet.box(x, y, width, height, None, RULE)
        player = names[step.seat] if len(names) > 1 else None
        _draw_step(sheet, index + 1, step, Area(x + 3, y + 3, width - 6, height - 6), player)
    sheet.end_page(footer)
    return sheet.pdf()


def _printed_name(sheet: Sheet, name: str, seat: int) -> str:
    """Returns the name without the symbols that the font lacks. If it lacks a letter, returns the seat's name."""
    letters = unicodedata.normalize("NFC", name)
    lacking = {letter for letter in letters if not letter.isspace() and not sheet.can_print(letter)}
    rest = " ".join("".join(letter for letter in letters if letter not in lacking).split())
    if rest and not any(letter.isalnum() for letter in lacking):
        return rest
    return sheet.say("setup.player", number=seat + 1)


def _steps(view: View) -> Iterator[Step]:
    placed: dict[int, int] = {}
    for number, (written, seat) in enumerate(zip(view.moves, view.movers, strict=True), 1):
        move = parse(written)
        tower: Tower = tuple(placed.values())
        new, lifted = enter(tower, move, stands=True)
        rest, lift = [block for block in tower if block != lifted], None
        if lifted is not None:
            earlier = next(step for step, block in placed.items() if block == lifted)
            lift = earlier, _way(rest, lifted), _way([*rest, new], lifted)
        before = {step: placements()[block] for step, block in placed.items()}
        yield Step(move, seat, before, placements()[new], _way(rest, new), lift)
        if not move.miss:
            placed[number] = new


def _way(tower: Sequence[int], block: int) -> str:
    way = open_way(tower, block)
    assert way
    return way


def _cover(sheet: Sheet, blocks: Mapping[int, Placement], origin: str) -> None:
    y = sheet.heading(sheet.say("paper.plan"), f"{sheet.say('paper.plan.blocks', count=len(blocks))} {origin}")
    colours = {cube: colour_of(block.card) for block in blocks.values() for cube in block.cubes}
    floors = 1 + max(up for _, _, up in colours)
    camera = Camera(sheet.left + 6, y + 62 + 6 * floors, 12)
    draw_field(sheet, camera, named=True)
    draw_cubes(sheet, camera, colours)
    x, down = sheet.left + 94, y + 4
    sheet.text(x, down + 4, sheet.say("paper.plan.reading"), 13, bold=True)
    down += 7
    for hint in ("field", "new", "floors", "hidden"):
        down = sheet.paragraph(x, down, sheet.right - x, sheet.say(f"paper.plan.reading.{hint}"), 10.5) + 2
    draw_axes(sheet, (x + sheet.right) / 2, down + 18, 11, 9)
    y += 114
    sheet.text(sheet.left, y, sheet.say("paper.plan.floors"), 13, bold=True)
    pitch = sheet.inner_width / 3
    fills = {number: mixed(colour_of(block.card), WHITE, 0.4) for number, block in blocks.items()}
    for floor in range(floors):
        row, column = divmod(floor, 3)
        _draw_floor(sheet, sheet.left + 8 + column * pitch, y + 10 + row * 55, 10.5, floor, blocks, fills)


def _draw_step(sheet: Sheet, number: int, step: Step, area: Area, player: str | None) -> None:
    x, y, width, height = area
    sheet.badge(x + 3.4, y + 3.6, number)
    sheet.text(x + 9, y + 3.6, card_words(sheet, step.move.card), 12, bold=True, within=width - 9)
    if player:
        sheet.text(x + width, y + 3.6, _shortened(sheet, player, 23), 8, colour=SOFT, align="right")
    if step.move.miss:
        words = sheet.say("paper.plan.miss", held=card_words(sheet, step.move.miss))
        sheet.paragraph(x + 9, y + 4.8, width - 9, words, 9.5)
        draw_card(sheet, step.move.card, "picture", x + width / 2 - 15.6, y + 26, 0.6)
        sheet.line((x + width / 2 - 19, y + 63), (x + width / 2 + 19, y + 23), weight=0.7)
        return
    cell = sheet.say("angles.cell", square=step.block.cell[:2], floor=step.block.cell[3:])
    words = sheet.say("paper.plan.place", cell=cell, way=sheet.say(f"paper.in.{step.way}"))
    fills = dict.fromkeys(step.before, _OLD) | {number: _NEW}
    if step.lift:
        earlier, out, back = step.lift
        fills[earlier] = _LIFTED
        first = sheet.say("paper.plan.lift", number=earlier, way=sheet.say(f"paper.out.{out}"))
        words = f"{first} {words} {sheet.say('paper.plan.back', number=earlier, way=sheet.say(f'paper.in.{back}'))}"
    sheet.paragraph(x + 9, y + 4.8, width - (35 if step.lift else 9), words, 8.5 if step.lift else 9.5)

    blocks = {**step.before, number: step.block}
    camera = Camera(x + 3, y + height - 7, 6.1 if step.lift else 7)
    draw_field(sheet, camera, named=True)
    colours = {cube: fills[index] for index, block in blocks.items() for cube in block.cubes}
    draw_cubes(sheet, camera, colours, {cube: RULE for cube, fill in colours.items() if fill == _OLD})
    with sheet.translucent(0.4):
        draw_cubes(sheet, camera, dict.fromkeys(step.block.cubes, _NEW))
    draw_outline(sheet, camera, step.block.cubes)

    floors = sorted({up for _, _, up in step.block.cubes}, reverse=True)
    unit = {1: 6.0, 2: 5.0, 3: 3.6}[len(floors)]
    pitch = SIDE * unit + 1.1 * unit + 3.6
    top = y + height - 3 - SIDE * unit - (len(floors) - 1) * pitch
    for index, floor in enumerate(floors):
        left = x + width - 13 - SIDE * unit / 2
        _draw_floor(sheet, left, top + index * pitch, unit, floor, blocks, fills, step.block.cubes[0])


def _shortened(sheet: Sheet, name: str, width: float) -> str:
    while sheet.measure(name, 8) > width:
        name = name[:-2] + "…"
    return name


def _draw_floor(
    sheet: Sheet,
    x: float,
    y: float,
    unit: float,
    floor: int,
    blocks: Mapping[int, Placement],
    fills: Mapping[int, str],
    corner: Cube | None = None,
) -> None:
    """Draws one floor from above. Each cube shows the number of the step that placed its block."""
    owners = {cube: number for number, block in blocks.items() for cube in block.cubes if cube[2] == floor}
    side, size = SIDE * unit, min(10, 1.2 * unit + 2)
    sheet.text(x, y - 1.3, sheet.say("angles.floor", floor=floor + 1), size + 1, bold=True)
    for east, north in product(range(SIDE), repeat=2):
        number = owners.get((east, north, floor))
        fill = None if number is None else PALE if fills[number] == _OLD else fills[number]
        sheet.box(x + east * unit, y + side - (north + 1) * unit, unit, unit, fill, RULE, 0.12)
    sheet.box(x, y + side, side, 0.6, STRIPE, None)
    for cube, number in owners.items():
        left, low = x + cube[0] * unit, y + side - cube[1] * unit
        corners = (left, low), (left + unit, low), (left + unit, low - unit), (left, low - unit)
        for index, way in enumerate(((0, -1, 0), (1, 0, 0), (0, 1, 0), (-1, 0, 0))):
            if owners.get(add(cube, way)) != number:
                sheet.line(corners[index], corners[(index + 1) % 4], weight=0.03 * unit + 0.1)
        if cube == corner:
            sheet.circle(left + unit / 2, low - unit / 2, 0.27 * unit, WHITE, None)
        elif fills[number] != _NEW:
            sheet.label(left + unit / 2, low - unit / 2, str(number), size, bold=fills[number] == _LIFTED, colour=INK)
    for index in range(SIDE):
        along = (index + 0.5) * unit
        sheet.label(x + along, y + side + 0.8 + size / 5.5, "abcd"[index], size, colour=SOFT)
        sheet.label(x - size / 4.5, y + side - along, str(index + 1), size, colour=SOFT)
