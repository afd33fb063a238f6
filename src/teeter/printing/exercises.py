"""The course's tasks, recast for a pencil: what cannot be turned or built on paper is picked from several."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from teeter.angles.geometry import CARDS, move_names
from teeter.learn.course import SEEDS, Switches, Task, judge, next_task
from teeter.learn.course.towers import landings, tipping, tower_of, views_of
from teeter.learn.course.turning import BEARINGS, FLAT, turned

LETTERS = "ABCD"
_DRAWS = 40  # Without a new question, after which a lesson is taken to have asked them all.


class Exercise(NamedTuple):
    task: Task
    options: tuple[str, ...]  # Answers to tick, of which one is right. Empty where the pupil writes or draws.

    @property
    def letter(self) -> str:
        return LETTERS[self.options.index(self.task.solution)]


def exercises(lesson: str, level: int, seed: int, switches: Switches) -> Iterator[Exercise]:
    """A lesson's exercises do not depend on which other lessons share its sheet."""
    random = Random(f"paper {lesson} {level} {seed}")
    places: list[int] = []
    for task in _tasks(lesson, level, switches, random):
        options = _options(task, switches, random)
        if options and task.kind != "point":
            # One letter three times running would look like a trick, or teach one.
            if places[-2:] == [options.index(task.solution)] * 2:
                by = random.randrange(1, len(options))
                options = options[by:] + options[:by]
            places.append(options.index(task.solution))
        yield Exercise(task, options)


def _tasks(lesson: str, level: int, switches: Switches, random: Random) -> Iterator[Task]:
    """On paper the earlier answers stay in sight, so a question comes again only when no new one turns up."""
    asked: set[object] = set()
    previous = None
    for _ in range(switches.tasks):
        for _ in range(_DRAWS):
            task = next_task(lesson, level, random.randrange(len(SEEDS)), switches, previous)
            question = task.views or (task.solution, task.facing, task.blocks if task.kind == "stand" else ())
            if question not in asked:
                break
        else:
            asked.clear()
        asked.add(question)
        yield task
        previous = task


def _options(task: Task, switches: Switches, random: Random) -> tuple[str, ...]:
    if task.kind == "point":  # Clockwise from the top of the picture.
        return tuple(turned(BEARINGS, BEARINGS, BEARINGS.index(task.facing)))
    if task.kind == "stand":
        return task.choices
    if task.lesson in ("words", "naming"):
        return ()
    wrong = _other_towers(task, switches, random) if task.kind == "build" else _other_cards(task, random)
    options = [task.solution, *wrong]
    random.shuffle(options)
    return tuple(options)


def _other_cards(task: Task, random: Random) -> list[str]:
    """Three that show different mistakes. One forgets that the camera is turned, if it is."""
    others = [card for card in (FLAT if task.solution in FLAT else CARDS) if card != task.solution]
    random.shuffle(others)
    by_mistake = {judge(task, card): card for card in others}
    forgetful = [by_mistake.pop("viewpoint")] if "viewpoint" in by_mistake else []
    return [*forgetful, *random.sample(list(by_mistake.values()), 3 - len(forgetful))]


def _other_towers(task: Task, switches: Switches, random: Random) -> list[str]:
    """Two that stand and differ in the last block, each with views of its own."""
    *below, _ = task.solution.split()
    tower, found = tower_of(below), {task.views: task.solution}
    spots = [spot for card in (FLAT if switches.flat else CARDS) for spot in landings(tower, card)]
    random.shuffle(spots)
    for spot in spots:
        if len(found) < 3 and not tipping((*tower, spot)):
            found.setdefault(views_of((*tower, spot)), " ".join([*below, move_names()[spot]]))
    return list(found.values())[1:]
