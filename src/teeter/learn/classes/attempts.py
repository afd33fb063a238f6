"""One answer of a pupil, and how the work that was assigned judges it."""

from typing import NamedTuple

from teeter.angles.geometry import CARDS
from teeter.learn.classes.versions import named
from teeter.learn.classes.work import CHECK, Work
from teeter.learn.course import Switches, judge, make_task
from teeter.learn.course.judging import misdirection

# In place of a mistake, for a fixed task that the pupil passed over with the answer `?`.
SKIPPED = "skipped"


class Attempt(NamedTuple):
    """`run` tells the goes at a lesson apart. `number` counts a go's tasks and `retry` a task's answers, from 0.

    `lesson` may also be `check`, for the fixed tasks, or `pairs`. In `pairs`, a go is a game and a task is a move. Its
    answer is the card, as in `ES`, or for a miss the card and what was put down, as in `ES=EN`.
    """

    lesson: str
    run: int
    number: int
    retry: int
    level: int
    seed: int
    answer: str
    mistake: str | None = None
    orientation: str | None = None
    # The name of the assignment's version, and the time in seconds. Both are None if it was sent without them.
    version: str | None = None
    at: int | None = None

    @property
    def place(self) -> tuple[str, int, int, int]:
        return self.lesson, self.run, self.number, self.retry

    @property
    def assignment(self) -> int:
        """An answer that names no version counts towards the first."""
        return named(self.version).assignment if self.version else 1

    def judged(self, work: Work) -> "Attempt":
        """Raises ValueError if this is no answer to the work."""
        if self.lesson == "pairs" and work.pairs:
            return self._judged_move()
        if self.lesson == "check" and work.check:
            if self.retry or self.number >= len(CHECK) or (self.level, self.seed) != CHECK[self.number][1:]:
                raise ValueError("This is not a first answer to one of the fixed tasks.")
            task = make_task(*CHECK[self.number], Switches())
            if self.answer == "?":
                return self._replace(mistake=SKIPPED, orientation=task.orientation)
        elif self.lesson not in work.lessons:
            raise ValueError(f"The lesson {self.lesson!r} is not one of this class's.")
        elif self.number >= work.switches.tasks:
            raise ValueError(f"This class's tasks are numbered from 0 to {work.switches.tasks - 1}.")
        else:
            task = make_task(self.lesson, self.level, self.seed, work.switches)
        return self._replace(mistake=judge(task, self.answer), orientation=task.orientation)

    def _judged_move(self) -> "Attempt":
        card, _, put_down = self.answer.partition("=")
        if self.retry or self.number >= len(CARDS) or not {card, put_down or card} <= set(CARDS):
            raise ValueError("This is not a move of a game in pairs.")
        return self._replace(mistake=misdirection(card, put_down or card), orientation=card)
