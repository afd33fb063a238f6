"""Worksheets: what is drawn beside the key's letter is what `judge` accepts."""

import re

import pytest

from teeter.learn.course import LESSONS, Switches, judge
from teeter.printing.exercises import exercises
from teeter.printing.worksheet import worksheet
from tests.printing.reading import RED, WHITE, card_drawn, check_margins, middle, read, within

DIRECTIONS = dict(zip(["north", "east", "south", "west", "sky", "earth"], "NESWUD", strict=True))


def sheet_and_key(lesson, level, seed=5):
    """The tasks, the page, each task's frame on it, and the key's page."""
    switches = Switches(tasks=4)
    page, key = read(worksheet(seed, lessons=[lesson], level=level, switches=switches))
    frames = [shape.box for shape in page.shapes if not shape.fill and shape.box[3] - shape.box[1] > 50]
    return list(exercises(lesson, level, seed, switches)), page, frames, key


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("lesson", ["compass", "picture", "updown", "camera", "stand", "views"])
def test_the_key_names_the_only_option_that_is_right(lesson, level):
    made, _, _, key = sheet_and_key(lesson, level)
    letters = re.findall(r"\d\. ?([A-D])", key.text)
    for (task, options), letter in zip(made, letters, strict=True):
        assert len(set(options)) == len(options) >= 3
        assert ["ABCD"[index] for index, option in enumerate(options) if judge(task, option) is None] == [letter]


@pytest.mark.parametrize(("lesson", "level", "tasks"), [("compass", 1, 4), ("picture", 2, 8), ("naming", 2, 8)])
def test_every_question_is_asked_before_one_comes_again(lesson, level, tasks):
    made = [task.solution for task, _ in exercises(lesson, level, 7, Switches(tasks=2 * tasks))]
    assert len(set(made[:tasks])) == len(set(made[tasks:])) == tasks


@pytest.mark.parametrize("lesson", ["picture", "stand", "views"])
def test_no_letter_is_right_three_times_running(lesson):
    letters = "".join(each.letter for each in exercises(lesson, 2, 7, Switches(tasks=40)))
    assert not re.search(r"(.)\1\1", letters)


@pytest.mark.parametrize(("lang", "words"), [("en", "from the south"), ("pl", "od południa"), ("pt", "do sul")])
def test_each_picture_card_says_that_it_is_seen_from_the_south_when_the_blocks_are_not(lang, words):
    page, _ = read(worksheet(11, lang, lessons=["camera"], level=3, switches=Switches(side="picture", tasks=4)))
    frames = [shape.box for shape in page.shapes if not shape.fill and shape.box[3] - shape.box[1] > 50]
    assert [sum(words in each.text for each in within(page.words, *frame)) for frame in frames] == [1] * 4


def turned_to_north(card, field, stripe):
    """What a block's directions are, given how they look and on which side of the picture the stripe lies."""
    (x, y), (stripe_x, stripe_y) = field, middle(stripe)
    wide = abs(stripe_y - y) > 1
    south = ("S" if stripe_y > y else "N") if wide else "E" if stripe_x > x else "W"
    turn = 2 - "NESW".index(south)
    return "".join("NESW"[("NESW".index(each) + turn) % 4] if each in "NESW" else each for each in card)


def block_in(shapes):
    [stripe] = [shape for shape in shapes if shape.fill == RED]
    squares = [middle(shape) for shape in shapes if shape.fill == WHITE][:16]
    field = [sum(part) / 16 for part in zip(*squares, strict=True)]
    faces = [shape for shape in shapes if shape.fill not in (None, RED, WHITE) and len(shape.points) == 4]
    return turned_to_north(card_drawn(faces), field, stripe)


@pytest.mark.parametrize(("lesson", "level"), [("picture", 3), ("updown", 2), ("camera", 1), ("camera", 3)])
def test_the_picture_at_the_keys_letter_is_the_right_block(lesson, level):
    made, page, frames, key = sheet_and_key(lesson, level)
    for (task, _), frame, letter in zip(made, frames, re.findall(r"\d\. ?([A-D])", key.text), strict=True):
        labels = [words for words in within(page.words, *frame) if words.text in "ABCD"]
        assert [label.text for label in labels] == list("ABCD")
        for label in labels:
            x = middle(label)[0]
            drawn = block_in(within(page.shapes, x - 12, frame[1], x + 23.4, frame[3]))
            assert (judge(task, drawn) is None) == (label.text == letter)


def test_the_key_gives_the_words_for_the_block_drawn():
    made, page, frames, key = sheet_and_key("naming", 3)
    for (task, _), frame, words in zip(made, frames, re.findall(r"three (\w+), two (\w+)", key.text), strict=True):
        card = "".join(DIRECTIONS[word] for word in words)
        assert judge(task, card) is None and block_in(within(page.shapes, *frame)) == card


def test_the_key_shades_the_squares_that_the_words_ask_for():
    made, page, frames, key = sheet_and_key("words", 2)
    squares = [shape for shape in key.shapes if len(shape.points) == 4 and shape.fill != RED]
    for index, ((task, _), frame) in enumerate(zip(made, frames, strict=True)):
        shaded = {divmod(at, 4) for at, square in enumerate(squares[16 * index :][:16]) if square.fill}
        shapes = within(page.shapes, *frame)
        grid, dot = [shape for shape in shapes if abs(shape.box[2] - shape.box[0] - 9) < 0.1], shapes[-1]
        [(x, y)] = [divmod(at, 4) for at, square in enumerate(grid) if within([dot], *square.box)]
        ways = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
        [long] = [way for way, (a, b) in ways.items() if {(x, y), (x + a, y + b), (x + 2 * a, y + 2 * b)} <= shaded]
        [short] = [way for way, (a, b) in ways.items() if way != long and (x + a, y + b) in shaded]
        assert len(shaded) == 4 and judge(task, long + short) is None


@pytest.mark.parametrize(("lang", "paper", "level"), [("en", "a4", 1), ("pl", "letter", 3), ("pt", "letter", 2)])
def test_every_lesson_fits_the_page_and_says_its_seed(lang, paper, level):
    pages = read(worksheet(4711, lang, paper, level=level, switches=Switches(flat=level == 1, tasks=4)))
    check_margins(pages)
    assert len(pages) == len(LESSONS) + 1 and all("4711" in page.text for page in pages)


def test_a_long_key_goes_on_to_another_page():
    pages = read(worksheet(1, "en", "letter", ["compass", "picture", "words"], switches=Switches(tasks=40)))
    keys = [page for page in pages if "Answer key" in page.text]
    check_margins(keys)
    assert keys == pages[-2:] and sum(page.text.count("40.") for page in keys) == 3


def test_switches_change_the_sheet_and_are_printed_on_it():
    def first(**switches):
        return read(worksheet(1, lessons=["updown"], switches=Switches(tasks=1, **switches)))[0].text

    assert "west" in first(side="picture") and "west" not in first(side="picture", compass=False)
    assert "three" in first() and "three" not in first(side="picture")
    assert "Seed 1 · level 1 · 1 task a lesson · picture side · no compass" in first(side="picture", compass=False)
