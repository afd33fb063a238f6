"""What a task is, and the switches that shape it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from teeter.core.arguments import choice, whole
from teeter.core.shapes import Closed, Field, one_of, within
from teeter.learn.course.turning import BEARINGS

LESSONS = ("compass", "picture", "words", "naming", "updown", "camera", "stand", "views")
LEVELS = range(1, 4)
TASKS = range(1, 41)  # In one go at a lesson.

Lesson = Annotated[str, one_of(LESSONS)]
Side = Literal["words", "picture"]


@dataclass(frozen=True)
class Switches(Closed):
    flat: Annotated[bool, Field("Only the eight cards that lie flat.")] = False
    side: Side = "words"
    compass: bool = True
    fixed_camera: bool = False
    tasks: Annotated[int, within(TASKS)] = 8

    def __post_init__(self) -> None:
        object.__setattr__(self, "side", choice("side", self.side, ("words", "picture")))
        whole("tasks", self.tasks, TASKS)


@dataclass(frozen=True)
class Views:
    """A tower's three outlines. Each is rows of four squares, the upper row first, with `#` for a filled one."""

    top: tuple[str, ...]  # From the sky, with north up.
    front: tuple[str, ...]  # From the south: west is on the left.
    side: tuple[str, ...]  # From the east: south is on the left.


@dataclass(frozen=True)
class Task(Closed):
    """One question. Its `kind` says what is asked, and what an answer is.

    - `point`: where is the direction `orientation`? The answer is the direction pointed at, such as `E`.
    - `turn`: turn a block from `start` until it matches `card`, shown on its `side`. The answer is a card.
    - `name`: which card does the one block in `blocks` show? The answer is a card.
    - `stand`: at which of `choices` does one more block stand on `blocks`? Exactly one does, and is the answer.
    - `build`: build a tower that has these `views`. The answer is its blocks, such as `ES@b3.1 NU@b2.2`.
    """

    lesson: Lesson
    level: int
    seed: int
    kind: Literal["point", "turn", "name", "stand", "build"]
    orientation: str | None  # The card, or the direction, that the task is about.
    solution: str
    facing: Annotated[str, one_of(BEARINGS)] = "N"  # The bearing that the camera looks towards.
    compass: str = "NESW"  # The bearings that are labelled. The red stripe always marks the south.
    side: Side = "words"
    card: str | None = None
    start: str | None = None
    blocks: tuple[str, ...] = ()  # Written as moves.
    choices: tuple[str, ...] = ()
    views: Views | None = None
