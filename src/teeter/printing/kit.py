"""Makes the kit, a PDF with the rules, cards, field and nets of Angles. It is laid out for two-sided printing."""

import math

from teeter.angles.geometry import CARDS, SIDE
from teeter.printing.cards import HEIGHT, WIDTH, card_pages, card_words, draw_card
from teeter.printing.choices import CUBE, KIT_CUBES, cube_within
from teeter.printing.compass import arrow, draw_axes, draw_rose
from teeter.printing.cubes import Camera, blocks_of, colour_of, draw_cubes, draw_field
from teeter.printing.net import draw_nets, nets_fitting
from teeter.printing.sheet import DASH, INK, MARGIN, PALE, RULE, SOFT, STRIPE, WHITE, Sheet

_RULES = ("deal", "turn", "miss", "lift", "pass", "win")
_RULINGS = ("corner", "balance", "way-in", "refusal", "fourth-floor", "stuck", "pile", "end")
_ASSEMBLY_STEPS = ("print", "scale", "cards", "field", "blocks", "cubes")
_BORDER = 22.0  # The width of the border around the field's squares.
_NETS_TOP, _RULER = MARGIN + 14.5, 8.0


def kit(lang: str = "en", paper: str = "a4", cube: float = CUBE) -> bytes:
    """Returns the PDF for cubes with an edge of `cube` millimetres. Raises BadArgument."""
    cube = cube_within(cube, KIT_CUBES, "kit")
    sheet = Sheet(lang, paper, "paper.kit")
    sheet.two_sided()
    footer = f"{sheet.say('paper.kit')} · {sheet.say('paper.cube', size=sheet.number(cube))}"
    nets_bottom = sheet.bottom - _RULER
    nets = nets_fitting(sheet.inner_width, nets_bottom - _NETS_TOP, cube)

    _rules(sheet)
    sheet.end_page(footer)
    _assembly(sheet, cube, copies=math.ceil(len(CARDS) / nets))
    sheet.end_page(footer)
    card_pages(sheet)
    _field(sheet, cube)
    _ruler(sheet)
    sheet.end_page(footer)
    sheet.end_page(sheet.say("paper.blank"))
    sheet.heading(sheet.say("paper.net.title"), sheet.say("paper.net.note"))
    draw_nets(sheet, _NETS_TOP, nets_bottom, cube)
    _ruler(sheet)
    sheet.end_page(footer)
    return sheet.pdf()


def _tower(sheet: Sheet, camera: Camera, moves: str) -> None:
    blocks = blocks_of(moves.split())
    draw_field(sheet, camera)
    draw_cubes(sheet, camera, {cube: colour_of(block.card) for block in blocks for cube in block.cubes})


def _rules(sheet: Sheet) -> None:
    left, width = sheet.left, sheet.inner_width
    y = sheet.heading(sheet.say("paper.rules.title"), sheet.say("paper.rules.note")) + 1
    draw_card(sheet, "ES", "words", left, y, 0.52)
    draw_card(sheet, "ES", "picture", left + 30, y, 0.52)
    arrow(sheet, (left + 61, y + 17), (left + 70, y + 17), 0.5)
    _tower(sheet, Camera(left + 73, y + 25, 8.5), "ES@a3.1")
    draw_axes(sheet, sheet.right - 25, y + 15, 10, 9)
    example = sheet.say("paper.rules.example", card=card_words(sheet, "ES").capitalize())
    y = sheet.paragraph(left, y + 33, width, example, 11) + 4
    for number, rule in enumerate(_RULES, 1):
        y = _numbered_item(sheet, y, number, f"paper.rules.{rule}", 11) + 2.2
    sheet.line((left, y + 1), (sheet.right, y + 1), colour=RULE)
    sheet.text(left, y + 8, sheet.say("rules.rulings"), 14, bold=True)
    top = sheet.paragraph(left, y + 9.5, width, sheet.say("rules.rulings-note"), 9.5, colour=SOFT) + 2
    for column, rulings in enumerate((_RULINGS[:4], _RULINGS[4:])):
        x, y = left + column * (width / 2 + 2), top
        for ruling in rulings:
            # The web page's text for "refusal" mentions the screen, so paper has its own.
            key = "paper.ruling.refusal" if ruling == "refusal" else f"angles.ruling.{ruling}"
            sheet.shape([(x, y + 2.4), (x + 1.2, y + 1.2), (x + 2.4, y + 2.4), (x + 1.2, y + 3.6)], STRIPE, None)
            y = sheet.paragraph(x + 4, y, width / 2 - 7, sheet.say(key), 10) + 1.8


def _numbered_item(sheet: Sheet, y: float, number: int, key: str, size: float, /, **params: object) -> float:
    x, width = sheet.left + 10, sheet.inner_width - 10
    sheet.badge(sheet.left + 3.4, y + 3.6, number)
    y = sheet.paragraph(x, y, width, sheet.say(f"{key}.title"), size + 0.5, bold=True)
    return sheet.paragraph(x, y, width, sheet.say(f"{key}.text", **params), size)


def _assembly(sheet: Sheet, cube: float, copies: int) -> None:
    y = sheet.heading(sheet.say("paper.making.title"), sheet.say("paper.making.note")) + 3
    for number, step in enumerate(_ASSEMBLY_STEPS, 1):
        y = _numbered_item(sheet, y, number, f"paper.making.{step}", 11, count=copies, size=sheet.number(cube)) + 4
    y += 46
    for x, side in ((sheet.width / 2 - 70, "words"), (sheet.width / 2 + 16, "picture")):
        _tower(sheet, Camera(x + 2, y, 9), "UE@b2.1")
        draw_card(sheet, "UE", side, x + 17.8 - WIDTH * 0.3, y + 2.4, 0.6)
    caption = sheet.say("paper.making.stripe")
    sheet.text(sheet.width / 2, y + HEIGHT * 0.6 + 10, caption, 11, align="centre", within=sheet.inner_width)


def _field(sheet: Sheet, cube: float) -> None:
    top = sheet.heading(sheet.say("paper.field.title"), sheet.say("paper.field.note"))
    side, middle = SIDE * cube, sheet.width / 2
    x, y = middle - side / 2, (top + sheet.bottom - _RULER - 22 - side) / 2
    south = y + side + _BORDER
    sheet.box(x - _BORDER, y - _BORDER, side + 2 * _BORDER, side + 2 * _BORDER, None, SOFT, 0.3)
    sheet.box(x - _BORDER, south - 6, side + 2 * _BORDER, 6, STRIPE, None)
    for row in range(SIDE):
        for column in range(SIDE):
            sheet.box(x + column * cube, y + row * cube, cube, cube, PALE if (row + column) % 2 else WHITE, INK, 0.35)
        along = (row + 0.5) * cube
        sheet.label(x + along, y + side + 3, "abcd"[row], 10, colour=SOFT)
        sheet.label(x - 3, y + side - along, str(row + 1), 10, colour=SOFT)
    for direction, degrees in (("N", 0), ("W", 90), ("E", -90)):
        with sheet.turned(middle, y + side / 2, degrees):
            sheet.label(middle, y - 10, sheet.say(f"angles.direction.{direction}"), 19, bold=True)
            sheet.shape([(middle - 3, y - 15.5), (middle + 3, y - 15.5), (middle, y - 19.5)], INK, None)
    sheet.label(middle, y + side + 9.8, sheet.say("angles.direction.S"), 19, bold=True)
    sheet.shape([(middle - 3, south - 5), (middle + 3, south - 5), (middle, south - 1)], WHITE, None)
    draw_rose(sheet, x + side + _BORDER / 2, y - _BORDER / 2, 8.5)
    left, right = middle - WIDTH / 2, middle + WIDTH / 2
    sheet.line((left, south + 20), (left, south), colour=SOFT, dash=DASH)
    sheet.line((right, south + 20), (right, south), colour=SOFT, dash=DASH)
    arrow(sheet, (middle, south + 7), (middle, south + 1.5), 0.4, SOFT)
    for line, key in enumerate(("card", "stripe")):
        words = sheet.say(f"paper.field.{key}")
        sheet.text(middle, south + 12 + 4.5 * line, words, 10, colour=SOFT, align="centre", within=WIDTH - 4)


def _ruler(sheet: Sheet) -> None:
    x, y = sheet.left + 1, sheet.bottom - 0.5
    sheet.line((x, y), (x + 100, y))
    for mark in range(101):
        sheet.line((x + mark, y), (x + mark, y - (1.2 if mark % 5 else 2 if mark % 10 else 3)), weight=0.15)
        if mark % 10 == 0:
            sheet.label(x + mark, y - 4.8, str(mark // 10), 7)
    sheet.text(x + 104, y, sheet.say("paper.ruler"), 9, within=sheet.right - x - 104)
