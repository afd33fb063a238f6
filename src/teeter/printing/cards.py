"""Draws the cards of Angles, singly or as the kit's pages of all 24 fronts and backs."""

from teeter.angles.geometry import CARDS
from teeter.printing.cubes import draw_block
from teeter.printing.sheet import MARGIN, RULE, SOFT, STRIPE, Sheet

WIDTH, HEIGHT, BAND = 52.0, 57.0, 6.0
COLUMNS, ROWS = 3, 4
# The stripe runs past the cuts, so that it reaches the edge even if a printer shifts the backs a little.
_BLEED = 2.0
_PITCH = HEIGHT + 2 * _BLEED
_TOP = MARGIN + 5


def card_words(sheet: Sheet, card: str) -> str:
    long, short = (sheet.say(f"angles.direction.{direction}") for direction in card)
    return f"{sheet.say('angles.three')} {long}, {sheet.say('angles.two')} {short}"


def draw_card(sheet: Sheet, card: str, side: str | None, x: float, y: float, scale: float) -> None:
    """Draws a scaled card with its outline, as an illustration. The card is blank if `side` is None."""
    sheet.box(x, y, WIDTH * scale, BAND * scale, STRIPE, None)
    sheet.box(x, y, WIDTH * scale, HEIGHT * scale, None, SOFT)
    if side:
        _draw_face(sheet, card, side, x, y, scale)


def _draw_face(sheet: Sheet, card: str, side: str, x: float, y: float, scale: float) -> None:
    middle = x + WIDTH * scale / 2
    if side == "picture":
        draw_block(sheet, card, middle, y + (HEIGHT + BAND) * scale / 2, 10.5 * scale)
        return
    for count, direction, down in (("three", card[0], 18), ("two", card[1], 39)):
        word = sheet.say(f"angles.direction.{direction}")
        sheet.text(middle, y + down * scale, sheet.say(f"angles.{count}"), 17 * scale, colour=SOFT, align="centre")
        sheet.text(middle, y + (down + 9.5) * scale, word, 27 * scale, bold=True, align="centre")


def card_pages(sheet: Sheet) -> None:
    """Follows each page of fronts with its backs. Two-sided printing swaps left and right, so backs are reversed."""
    left, per_page = (sheet.width - COLUMNS * WIDTH) / 2, COLUMNS * ROWS
    for first in range(0, len(CARDS), per_page):
        for side in ("words", "picture"):
            for row in range(ROWS):
                y = _TOP + row * _PITCH
                sheet.box(left - _BLEED, y - _BLEED, COLUMNS * WIDTH + 2 * _BLEED, BAND + _BLEED, STRIPE, None)
                cards = CARDS[first + row * COLUMNS :][:COLUMNS]
                for column, card in enumerate(cards if side == "words" else cards[::-1]):
                    _draw_face(sheet, card, side, left + column * WIDTH, y, 1)
            _cut_marks(sheet, left, lines=side == "words")
            sheet.end_page(sheet.say(f"paper.cards.{side}"))


def _cut_marks(sheet: Sheet, left: float, lines: bool) -> None:
    """Draws the crop marks. Only the fronts get full `lines`, which would show on the backs if those were shifted."""
    right, bottom = sheet.width - left, _TOP + (ROWS - 1) * _PITCH + HEIGHT
    for x in (left + column * WIDTH for column in range(COLUMNS + 1)):
        sheet.line((x, _TOP - 6), (x, _TOP - 3), weight=0.2)
        sheet.line((x, bottom + 2), (x, bottom + 5), weight=0.2)
        if lines:
            sheet.line((x, _TOP), (x, bottom), colour=RULE, weight=0.12)
    for y in (_TOP + row * _PITCH + down for row in range(ROWS) for down in (0, HEIGHT)):
        sheet.line((left - 9, y), (left - 3, y), weight=0.2)
        sheet.line((right + 3, y), (right + 9, y), weight=0.2)
        if lines:
            sheet.line((left, y), (right, y), colour=RULE, weight=0.12)
