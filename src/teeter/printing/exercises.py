"""Turns the course's tasks into worksheet exercises. A task that needs turning or building becomes multiple choice."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from teeter.angles.geometry import CARDS, move_names
from teeter.learn.course import SEEDS, Switches, Task, judge, next_task
from teeter.learn.course.towers import landings, tipping, tower_of, views_of
from teeter.learn.course.turning import BEARINGS, FLAT, turned

LETTERS = "ABCD"
_MAX_TRIES = 40  # If this many tries give no new question, the lesson starts to repeat its questions.


class Exercise(NamedTuple):
    task: Task
    options: tuple[str, ...]  # The answers to choose from. There are none if the pupil writes or draws.

    @property
    def letter(self) -> str:
        return LETTERS[self.options.index(self.task.solution)]


def exercises(lesson: str, level: int, seed: int, switches: Switches) -> Iterator[Exercise]:
    """Yields a lesson's exercises. They do not depend on which other lessons are on the worksheet."""
    random = Random(f"paper {lesson} {level} {seed}")
    answer_indexes: list[int] = []
    for task in _tasks(lesson, level, switches, random):
        options = _options(task, switches, random)
        if options and task.kind != "point":
            # The right answer never has the same letter three times in a row, or pupils would look for a pattern.
            if answer_indexes[-2:] == [options.index(task.solution)] * 2:
                by = random.randrange(1, len(options))
                options = options[by:] + options[:by]
            answer_indexes.append(options.index(task.solution))
        yield Exercise(task, options)


def _tasks(lesson: str, level: int, switches: Switches, random: Random) -> Iterator[Task]:
    """Yields tasks with as few repeats as possible, because a pupil can see the earlier answers on the page."""
    asked: set[object] = set()
    previous = None
    for _ in range(switches.tasks):
        for _ in range(_MAX_TRIES):
            task = next_task(lesson, level, random.randrange(SEEDS.stop), switches, previous)
            question = task.views or (task.solution, task.facing, task.blocks if task.kind == "stand" else ())
            if question not in asked:
                break
        else:
            asked.clear()
        asked.add(question)
        yield task
        previous = task


def _options(task: Task, switches: Switches, random: Random) -> tuple[str, ...]:
    if task.kind == "point":  # The options go clockwise from the top of the picture.
        return tuple(turned(BEARINGS, BEARINGS, BEARINGS.index(task.facing)))
    if task.kind == "stand":
        return task.choices
    if task.lesson in ("words", "naming"):
        return ()
    wrong = _wrong_towers(task, switches, random) if task.kind == "build" else _wrong_cards(task, random)
    options = [task.solution, *wrong]
    random.shuffle(options)
    return tuple(options)


def _wrong_cards(task: Task, random: Random) -> list[str]:
    """Returns three wrong cards, each for a different mistake. If the camera is turned, one of them ignores that."""
    others = [card for card in (FLAT if task.solution in FLAT else CARDS) if card != task.solution]
    random.shuffle(others)
    by_mistake = {judge(task, card): card for card in others}
    viewpoint = [by_mistake.pop("viewpoint")] if "viewpoint" in by_mistake else []
    return [*viewpoint, *random.sample(list(by_mistake.values()), 3 - len(viewpoint))]


def _wrong_towers(task: Task, switches: Switches, random: Random) -> list[str]:
    """Returns two wrong towers. They stand, differ from the right one in the last block, and have different views."""
    *below, _ = task.solution.split()
    tower, found = tower_of(below), {task.views: task.solution}
    spots = [spot for card in (FLAT if switches.flat else CARDS) for spot in landings(tower, card)]
    random.shuffle(spots)
    for spot in spots:
        if len(found) < 3 and not tipping((*tower, spot)):
            found.setdefault(views_of((*tower, spot)), " ".join([*below, move_names()[spot]]))
    return list(found.values())[1:]
