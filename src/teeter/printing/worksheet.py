"""Makes a worksheet, a PDF with each lesson's exercises on their own pages and an answer key at the end."""

from collections.abc import Mapping, Sequence

from teeter.core.arguments import choice, whole
from teeter.learn.course import LESSONS, LEVELS, Switches
from teeter.printing.choices import SEEDS
from teeter.printing.compass import draw_axes
from teeter.printing.exercises import Exercise, exercises
from teeter.printing.figures import draw_answer, draw_exercise, draw_from_above
from teeter.printing.sheet import MARGIN, RULE, SOFT, Area, Sheet

_ROWS, _TOP = 4, MARGIN + 40
_SMALL = ("compass", "words", "naming")  # These lessons have two exercises in a row.
_KEY_COLUMNS = 4


def worksheet(
    seed: int,
    lang: str = "en",
    paper: str = "a4",
    lessons: Sequence[str] = LESSONS,
    level: int = 1,
    switches: Switches | None = None,
) -> bytes:
    """Returns a PDF with `switches.tasks` exercises for each lesson, in the course's order. Raises BadArgument."""
    seed, level, switches = whole("seed", seed, SEEDS), whole("level", level, LEVELS), switches or Switches()
    wanted = {choice("lesson", lesson, LESSONS) for lesson in lessons} or set(LESSONS)
    sheet = Sheet(lang, paper, "paper.sheet")
    by_lesson = {lesson: list(exercises(lesson, level, seed, switches)) for lesson in LESSONS if lesson in wanted}
    footer = _footer(sheet, seed, level, switches)
    for lesson, found in by_lesson.items():
        columns = 2 if lesson in _SMALL else 1
        width, height = sheet.inner_width / columns, (sheet.bottom - _TOP) / _ROWS
        for first in range(0, len(found), columns * _ROWS):
            _header(sheet, lesson, found[0].task.compass)
            for index, exercise in enumerate(found[first : first + columns * _ROWS]):
                row, column = divmod(index, columns)
                area = Area(sheet.left + column * width, _TOP + row * height, width, height)
                sheet.box(*area, None, RULE)
                sheet.badge(area.x + 5.4, area.y + 5.4, first + index + 1)
                draw_exercise(sheet, exercise, area)
            sheet.end_page(footer)
    _answer_key(sheet, by_lesson, footer)
    return sheet.pdf()


def _footer(sheet: Sheet, seed: int, level: int, switches: Switches) -> str:
    """Lists the settings that make the same worksheet again."""
    changed = {
        "flat": switches.flat,
        "picture": switches.side == "picture",
        "no-compass": not switches.compass,
        "fixed-camera": switches.fixed_camera,
    }
    parts = [sheet.say("paper.seed", seed=seed), sheet.say("paper.level", level=level)]
    parts.append(sheet.say("paper.tasks", count=switches.tasks))
    return " · ".join(parts + [sheet.say(f"paper.switch.{name}") for name, on in changed.items() if on])


def _header(sheet: Sheet, lesson: str, compass: str) -> None:
    width = sheet.inner_width - 56
    x = sheet.left
    for key, share in (("name", 0.66), ("date", 0.34)):
        words = sheet.say(f"paper.sheet.{key}")
        sheet.text(x, MARGIN + 5, words, 10, colour=SOFT)
        sheet.line((x + sheet.measure(words, 10) + 1.5, MARGIN + 5.5), (x + share * width - 3, MARGIN + 5.5))
        x += share * width
    sheet.text(sheet.left, MARGIN + 17, sheet.say(f"learn.lesson.{lesson}"), 20, bold=True, within=width)
    sheet.paragraph(sheet.left, MARGIN + 20, width, sheet.say(f"paper.do.{lesson}"), 11)
    if not compass:
        return
    x, y = sheet.right - 26, MARGIN + 19
    if lesson in ("picture", "updown", "stand", "views"):
        draw_axes(sheet, x, y, 10, 9, compass + "UD")
        return
    draw_from_above(sheet, x - 8, y - 8, 4)
    for direction, (across, down) in {"N": (0, -11), "E": (1, 0), "S": (0, 12.5), "W": (-1, 0)}.items():
        word = sheet.say(f"angles.direction.{direction}")
        if direction in compass:
            sheet.label(x + across * (9.5 + sheet.measure(word, 10) / 2), y + down, word, 10)


def _answer_key(sheet: Sheet, by_lesson: Mapping[str, Sequence[Exercise]], footer: str) -> None:
    title, pitch = sheet.say("paper.key"), sheet.inner_width / _KEY_COLUMNS
    y = sheet.heading(title, sheet.say("paper.key.note"))
    for lesson, found in by_lesson.items():
        height = 14 if lesson == "words" else 6
        if y + 10 + height * -(-len(found) // _KEY_COLUMNS) > sheet.bottom:
            sheet.end_page(footer)
            y = sheet.heading(title)
        sheet.text(sheet.left, y + 6, sheet.say(f"learn.lesson.{lesson}"), 12, bold=True)
        sheet.line((sheet.left, y + 7.8), (sheet.right, y + 7.8), colour=RULE)
        y += 9
        for first in range(0, len(found), _KEY_COLUMNS):
            for column, exercise in enumerate(found[first : first + _KEY_COLUMNS]):
                x = sheet.left + column * pitch + 5
                sheet.text(x, y + 4, f"{first + column + 1}.", 10, colour=SOFT, align="right")
                draw_answer(sheet, exercise, x + 1.5, y + 4, pitch - 7.5)
            y += height
        y += 1
    sheet.end_page(footer)
