"""Makes each lesson's tasks from a seed. Stored attempts and printed sheets rely on a seed keeping its task."""

from dataclasses import replace
from random import Random

from teeter.angles.geometry import CARDS, move_names
from teeter.core.arguments import choice, whole
from teeter.learn.course.task import LESSONS, LEVELS, Side, Switches, Task
from teeter.learn.course.towers import grow, landings, tipping, views_of
from teeter.learn.course.turning import BEARINGS, FLAT, UPRIGHT, turns_from

SEEDS = range(2**53)  # What a page can count exactly.


def make_task(lesson: str, level: int, seed: int, switches: Switches) -> Task:
    """The same task for the same arguments."""
    lesson, level, seed = choice("lesson", lesson, LESSONS), whole("level", level, LEVELS), whole("seed", seed, SEEDS)
    random = Random(f"{lesson} {level} {seed}")
    side: Side = "picture" if lesson == "picture" else "words" if lesson in ("words", "naming") else switches.side
    sparse = level == 3 and lesson not in ("picture", "stand", "views")
    compass = "" if not switches.compass else "N" if sparse else BEARINGS
    blank = Task(lesson, level, seed, "turn", None, "", compass=compass, side=side)
    maker = {"compass": _point, "naming": _name, "stand": _stand, "views": _build}.get(lesson, _turn)
    return maker(blank, random, switches)


def next_task(lesson: str, level: int, seed: int, switches: Switches, previous: Task | None) -> Task:
    """The task of the first seed from `seed` on that asks about something else than `previous` did."""
    while True:
        task = make_task(lesson, level, seed, switches)
        if previous is None or (task.orientation, task.views) != (previous.orientation, previous.views):
            return task
        seed = (seed + 1) % SEEDS.stop  # In the browser, `len` cannot count past 2**31.


def _point(blank: Task, random: Random, switches: Switches) -> Task:
    direction = random.choice(BEARINGS)
    facing = "N" if blank.level == 1 or switches.fixed_camera else random.choice("ESW")
    return replace(blank, kind="point", orientation=direction, solution=direction, facing=facing)


def _turn(blank: Task, random: Random, switches: Switches) -> Task:
    lesson, level = blank.lesson, blank.level
    if lesson == "updown":
        cards = tuple(card for card in UPRIGHT if level > 1 or card[0] in BEARINGS)
    else:
        cards = CARDS if level == 3 and lesson != "words" and not switches.flat else FLAT
    card = random.choice(cards)
    starts = FLAT if level < 3 or (switches.flat and lesson != "updown") else CARDS
    away = turns_from(card)
    start = random.choice([start for start in starts if (away[start] == 1 if level == 1 else away[start] > 1)])
    facing = random.choice("EW" if level == 1 else "ESW") if lesson == "camera" else "N"
    return replace(blank, orientation=card, solution=card, card=card, start=start, facing=facing)


def _name(blank: Task, random: Random, switches: Switches) -> Task:
    # At first the long edge runs across the picture, where it is the easiest to see.
    card = random.choice([card for card in FLAT if blank.level > 1 or card[0] in "EW"])
    facing = "N" if blank.level < 3 or switches.fixed_camera else random.choice(BEARINGS)
    block = move_names()[random.choice(landings((), card))]
    return replace(blank, kind="name", orientation=card, solution=card, card=card, blocks=(block,), facing=facing)


def _stand(blank: Task, random: Random, switches: Switches) -> Task:
    cards = FLAT if switches.flat or blank.level == 1 else CARDS
    names, wrong = move_names(), 3 if blank.level == 3 else 2
    while True:
        tower = grow(random, cards, blank.level)
        card = random.choice([card for card in cards if all(names[block][:2] != card for block in tower)])
        falls = {spot: bool(tipping((*tower, spot))) for spot in landings(tower, card)}
        standing, falling = [spot for spot in falls if not falls[spot]], [spot for spot in falls if falls[spot]]
        if standing and len(falling) >= wrong:
            break
    right = random.choice(standing)
    spots = [right, *random.sample(falling, wrong)]
    random.shuffle(spots)
    blocks, choices = tuple(names[block] for block in tower), tuple(names[spot] for spot in spots)
    return replace(
        blank, kind="stand", orientation=card, solution=names[right], card=card, blocks=blocks, choices=choices
    )


def _build(blank: Task, random: Random, switches: Switches) -> Task:
    tower = grow(random, FLAT if switches.flat else CARDS, blank.level)
    solution = " ".join(move_names()[block] for block in tower)
    return replace(blank, kind="build", solution=solution, views=views_of(tower))
