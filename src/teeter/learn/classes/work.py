"""What a teacher can assign: lessons, the fixed set of tasks, and a game in pairs. Also the ready six-week unit."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from teeter.core.shapes import Closed, Field, one_of
from teeter.learn.course import LESSONS, Switches
from teeter.learn.course.task import Lesson, Side

ACTIVITIES = ("check", *LESSONS, "pairs")
Activity = Annotated[str, one_of(ACTIVITIES)]


@dataclass(frozen=True)
class Pairs(Closed):
    """The settings of a game of Angles for two pupils at one device."""

    by_the_book: bool = True
    floors: Annotated[int, Field(minimum=3, maximum=6)] = 3
    side: Side = "words"
    hand: Literal["spread", "pile"] = "spread"


@dataclass(frozen=True)
class Work(Closed):
    lessons: Annotated[list[Lesson], Field(maxItems=len(LESSONS))] = field(default_factory=list)
    switches: Switches = Switches()
    check: Annotated[bool, Field("Whether the fixed set of tasks is given.")] = False
    pairs: Pairs | None = None
    week: Annotated[int, Field("Its week in the ready unit.", minimum=1, maximum=6)] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "lessons", [lesson for lesson in LESSONS if lesson in self.lessons])
        if not (self.lessons or self.check or self.pairs):
            raise ValueError("it must have a lesson, the fixed tasks or a game in pairs")


class FixedTask(NamedTuple):
    lesson: str
    level: int
    seed: int


# Every pupil gets these in this order, under the default switches. Stored answers name them by position, and results
# from different weeks are compared, so they can never change. No task has the answer of the one before it, or of the
# demonstration that the page shows before it.
CHECK = (
    FixedTask("compass", 1, 1),
    FixedTask("compass", 2, 10),
    FixedTask("picture", 1, 4),
    FixedTask("picture", 2, 6),
    FixedTask("words", 1, 7),
    FixedTask("words", 2, 7),
    FixedTask("naming", 1, 9),
    FixedTask("naming", 2, 5),
    FixedTask("updown", 1, 9),
    FixedTask("camera", 1, 2),
    FixedTask("stand", 1, 11),
    FixedTask("views", 1, 12),
)

_SHORT = Switches(tasks=6)
UNIT = (
    Work(["compass"], _SHORT, check=True, week=1),
    Work(["picture", "words"], _SHORT, week=2),
    Work(["naming", "updown"], _SHORT, week=3),
    Work(["stand"], _SHORT, pairs=Pairs(), week=4),
    Work(["camera", "views"], Switches(tasks=4), pairs=Pairs(), week=5),
    Work(check=True, pairs=Pairs(), week=6),
)
