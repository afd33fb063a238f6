"""What a pupil's answers add up to. Accuracy and mistakes count first tries only: later ones have had help."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from teeter.learn.course import Switches, judge, make_task
from teeter.learn.course.task import Lesson

# A pupil seems stuck after this many wrong answers to the task in hand,
STUCK_ON_ONE_TASK = 2
# or with this many tasks in a row wrong at the first try.
STUCK_IN_A_ROW = 3


class Attempt(NamedTuple):
    """One answer. `run` counts the goes at a lesson, `number` a go's tasks and `retry` a task's answers, from 0."""

    lesson: str
    run: int
    number: int
    retry: int
    level: int
    seed: int
    answer: str
    mistake: str | None = None
    orientation: str | None = None

    @property
    def place(self) -> tuple[str, int, int, int]:
        return self.lesson, self.run, self.number, self.retry

    def judged(self, switches: Switches) -> "Attempt":
        task = make_task(self.lesson, self.level, self.seed, switches)
        return self._replace(mistake=judge(task, self.answer), orientation=task.orientation)


class Score(TypedDict):
    """The tasks answered, and those that were right at the first try."""

    tasks: int
    right: int


class Tally(TypedDict):
    """First tries: in all, by lesson and by orientation, and the wrong ones by kind of mistake."""

    score: Score
    lessons: dict[str, Score]
    orientations: dict[str, Score]
    mistakes: dict[str, int]


class Progress(TypedDict):
    # The lesson of the latest answer, and how many tasks of that go have ended.
    lesson: Lesson | None
    done: int
    finished: list[Lesson]
    stuck: bool
    tally: Tally


def progress(attempts: Sequence[Attempt], tasks: int) -> Progress:
    """`attempts` are judged and in the order given; a go has `tasks` tasks."""
    ended = Counter(task[:2] for task in {each.place[:3] for each in attempts if each.mistake is None})
    finished = sorted({lesson for (lesson, _), count in ended.items() if count >= tasks})
    tally = total(_tally(each) for each in attempts if each.retry == 0)
    if not attempts:
        return Progress(lesson=None, done=0, finished=finished, stuck=False, tally=tally)
    last = attempts[-1]
    done = ended[last.lesson, last.run]
    stuck = done < tasks and _stuck([each for each in attempts if each.place[:2] == last.place[:2]])
    return Progress(lesson=last.lesson, done=done, finished=finished, stuck=stuck, tally=tally)


def total(tallies: Iterable[Tally]) -> Tally:
    whole = Tally(score=Score(tasks=0, right=0), lessons={}, orientations={}, mistakes={})
    for tally in tallies:
        _add(whole["score"], tally["score"])
        _add_each(whole["lessons"], tally["lessons"])
        _add_each(whole["orientations"], tally["orientations"])
        for mistake, count in tally["mistakes"].items():
            whole["mistakes"][mistake] = whole["mistakes"].get(mistake, 0) + count
    return whole


def _stuck(go: Sequence[Attempt]) -> bool:
    if go[-1].mistake and go[-1].retry + 1 >= STUCK_ON_ONE_TASK:
        return True
    latest = [each for each in go if each.retry == 0][-STUCK_IN_A_ROW:]
    return len(latest) == STUCK_IN_A_ROW and all(each.mistake for each in latest)


def _tally(attempt: Attempt) -> Tally:
    score = Score(tasks=1, right=int(attempt.mistake is None))
    return Tally(
        score=score,
        lessons={attempt.lesson: score},
        orientations={attempt.orientation: score} if attempt.orientation else {},
        mistakes={attempt.mistake: 1} if attempt.mistake else {},
    )


def _add(score: Score, more: Score) -> None:
    score["tasks"] += more["tasks"]
    score["right"] += more["right"]


def _add_each(scores: dict[str, Score], more: Mapping[str, Score]) -> None:
    for key, score in more.items():
        _add(scores.setdefault(key, Score(tasks=0, right=0)), score)
