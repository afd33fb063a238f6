"""The course's tasks and verdicts, against vector geometry and the SciPy reference."""

from dataclasses import replace
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest

import teeter
from benchmarks import reference
from teeter.angles.geometry import CARDS
from teeter.learn.course import LESSONS, LEVELS, MISTAKES, Switches, Views, judge, make_task, next_task
from teeter.texts import text

VECTORS = dict(zip("ENUWSD", np.vstack([np.eye(3), -np.eye(3)]), strict=True))
PLAIN = Switches()
EVERY_SETTING = [
    Switches(*setting) for setting in product([False, True], ["words", "picture"], [True, False], [False, True])
]


def tasks(lesson, level, count, switches=PLAIN):
    return [make_task(lesson, level, seed, switches) for seed in range(count)]


def classify(right, given, facing, naming):
    """The mistake, by dot products. The camera's axes are its right, its line of sight and the sky."""
    due, got = (np.array([VECTORS[each] for each in edges]) for edges in (right, given))
    camera = np.array([np.cross(VECTORS[facing], VECTORS["U"]), VECTORS[facing], VECTORS["U"]])
    dots = due @ got.T
    along = sorted(dots.diagonal())
    if min(along) == 1:
        return None
    if np.array_equal(due @ camera.T, got) if naming else np.array_equal(got @ camera.T, due):
        return "viewpoint"
    if dots.tolist() == [[0, 1], [1, 0]]:
        return "swapped"
    return "axis" if 0 in along else "opposite" if along == [-1, -1] else "reversed"


def outlines(blocks):
    box = np.zeros((4, 4, 6), bool)
    for east, north, up in reference.filled(blocks):
        box[east, north, up] = True
    floors = box.any(axis=(0, 1)).sum()
    seen = box.any(axis=2), box.any(axis=1)[:, :floors], box.any(axis=0)[:, :floors]
    return Views(*(tuple("".join(row) for row in np.where(np.rot90(view), "#", ".")) for view in seen))


@pytest.mark.parametrize("facing", "NESW")
@pytest.mark.parametrize("lesson", ["compass", "camera", "naming"])
def test_every_answer_to_every_card_is_classified_as_vectors_say(lesson, facing):
    blank = make_task(lesson, 1, 0, PLAIN)
    for right, given in product("NESW" if lesson == "compass" else CARDS, repeat=2):
        task = replace(blank, solution=right, facing=facing)
        assert judge(task, given) == classify(right, given, facing, lesson == "naming"), (right, given)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("lesson", LESSONS)
def test_tasks_are_seeded_solvable_and_obey_every_switch(lesson, level):
    for switches in EVERY_SETTING:
        made = tasks(lesson, level, 12, switches)
        assert made == tasks(lesson, level, 12, switches)
        for task in made:
            assert judge(task, task.solution) is None
            assert task.start != task.solution
            upright = bool(set("UD") & set(f"{task.solution}{task.start}{task.blocks}"))
            assert upright if lesson == "updown" else not (upright and switches.flat)
            assert task.facing != "N" if lesson == "camera" else task.facing == "N" or not switches.fixed_camera
            assert bool(task.compass) == switches.compass
            assert task.side == {"picture": "picture", "words": "words", "naming": "words"}.get(lesson, switches.side)


@pytest.mark.parametrize(
    ("lesson", "counts"),
    [
        ("compass", [4, 4, 4]),
        ("picture", [8, 8, 24]),
        ("words", [8, 8, 8]),
        ("naming", [4, 8, 8]),
        ("updown", [8, 16, 16]),
        ("camera", [8, 8, 24]),
    ],
)
def test_each_level_uses_all_its_cards(lesson, counts):
    assert [len({task.solution for task in tasks(lesson, level, 300)}) for level in LEVELS] == counts


def test_a_seed_keeps_its_task():
    solutions = [make_task(lesson, 3, 1, PLAIN).solution for lesson in LESSONS]
    assert solutions == ["W", "WD", "NE", "NW", "DN", "DS", "NU@b1.3", "WS@c4.1 WN@d3.2 NW@c2.3"]


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_task_repeats_the_one_before(lesson):
    random, run = Random(1), [None]
    for _ in range(100):
        run.append(next_task(lesson, random.choice(LEVELS), random.randrange(3), PLAIN, run[-1]))
    assert all(before.solution != after.solution for before, after in pairwise(run[1:]))
    assert all(task == make_task(lesson, task.level, task.seed, PLAIN) for task in run[1:])


@pytest.mark.parametrize("level", LEVELS)
def test_just_one_choice_stands_by_the_reference(level):
    made = tasks("stand", level, 25)
    for task in made:
        assert len(task.blocks) == level
        assert reference.balances(task.blocks)
        assert [move for move in task.choices if reference.balances([*task.blocks, move])] == [task.solution]
        assert [move for move in task.choices if judge(task, move) is None] == [task.solution]
    assert len({task.blocks for task in made}) > 15
    assert len({task.choices.index(task.solution) for task in made}) == len(made[0].choices)


def test_a_block_that_tips_off_is_told_from_one_that_tips_another():
    task = make_task("stand", 1, 0, PLAIN)
    # The base's long edge juts out from the top of a block that stands on one square.
    base = replace(task, blocks=("DE@a1.3",), card="UN", choices=("UN@b1.4",))
    assert judge(base, "UN@b1.4") == "topples"
    assert judge(replace(task, blocks=("EN@a2.1",), card="NE", choices=("NE@c2.2",)), "NE@c2.2") == "overhang"


@pytest.mark.parametrize("level", LEVELS)
def test_views_are_those_of_a_tower_that_stands(level):
    made = tasks("views", level, 25)
    for task in made:
        assert task.views == outlines(task.solution.split())
        assert reference.balances(task.solution.split())
    assert len({task.views for task in made}) > 20


def test_any_tower_with_the_views_is_right_exactly_if_it_stands():
    random, blank, verdicts = Random(2), make_task("views", 1, 0, PLAIN), set()
    for _ in range(150):
        tower = []
        for _ in range(random.randint(1, 4)):
            # Cards may repeat, and blocks may hang in the air or come in any order.
            floor = random.choice("112")
            spots = [move for move in reference.candidates(tower, CARDS) if move.endswith(floor)]
            tower += random.sample(spots, min(len(spots), 1))
        random.shuffle(tower)
        if tower:
            verdict = judge(replace(blank, views=outlines(tower)), " ".join(tower))
            assert verdict == (None if reference.balances(tower) else "falls"), tower
            verdicts.add(verdict)
    assert verdicts == {None, "falls"}
    slab = replace(blank, solution="EN@a1.1 WS@d2.1", views=outlines(["EN@a1.1", "WS@d2.1"]))
    assert [judge(slab, tower) for tower in ("ES@a2.1 WN@d1.1", "EN@a1.1")] == [None, "outline"]


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize("answer", ["", "NS", "U", None, "EN@d4.1", "EN@a1.1 NE@a1.1", "EN@a1.1 " * 1000])
def test_what_is_no_answer_is_refused(lesson, answer):
    with pytest.raises(teeter.BadArgument, match=r"answer|not a tower"):
        judge(make_task(lesson, 1, 0, PLAIN), answer)


@pytest.mark.parametrize("arguments", [("algebra", 1, 0), ("words", 4, 0), ("words", 1, -1), ("words", 1, "x")])
def test_an_unknown_lesson_level_or_seed_is_refused(arguments):
    with pytest.raises(teeter.BadArgument):
        make_task(*arguments, PLAIN)


def test_every_lesson_and_mistake_has_its_words():
    keys = [f"learn.{part}.{lesson}" for part in ("lesson", "about", "opening") for lesson in LESSONS]
    assert all(text("en", key) for key in keys + [f"learn.mistake.{mistake}" for mistake in MISTAKES])
