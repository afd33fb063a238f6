"""What a pupil's answers add up to. Accuracy and mistakes count first tries only: later ones have had help."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from typing_extensions import TypedDict

from teeter.learn.classes.attempts import Attempt
from teeter.learn.course.task import Lesson

# A pupil seems stuck after this many wrong answers to the task in hand,
STUCK_ON_ONE_TASK = 2
# or with this many tasks in a row wrong at the first try.
STUCK_IN_A_ROW = 3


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
    if not attempts:
        return Progress(lesson=None, done=0, finished=finished, stuck=False, tally=tally(attempts))
    last = attempts[-1]
    done = ended[last.lesson, last.run]
    stuck = done < tasks and is_stuck([each for each in attempts if each.place[:2] == last.place[:2]])
    return Progress(lesson=last.lesson, done=done, finished=finished, stuck=stuck, tally=tally(attempts))


def tally(attempts: Iterable[Attempt]) -> Tally:
    whole = total(())
    first_tries = Counter((each.lesson, each.orientation, each.mistake) for each in attempts if each.retry == 0)
    for (lesson, orientation, mistake), count in first_tries.items():
        score = Score(tasks=count, right=0 if mistake else count)
        _add(whole["score"], score)
        _add_each(whole["lessons"], {lesson: score})
        _add_each(whole["orientations"], {orientation: score} if orientation else {})
        if mistake:
            whole["mistakes"][mistake] = whole["mistakes"].get(mistake, 0) + count
    return whole


def total(tallies: Iterable[Tally]) -> Tally:
    whole = Tally(score=Score(tasks=0, right=0), lessons={}, orientations={}, mistakes={})
    for part in tallies:
        _add(whole["score"], part["score"])
        _add_each(whole["lessons"], part["lessons"])
        _add_each(whole["orientations"], part["orientations"])
        for mistake, count in part["mistakes"].items():
            whole["mistakes"][mistake] = whole["mistakes"].get(mistake, 0) + count
    return whole


def is_stuck(go: Sequence[Attempt]) -> bool:
    if go[-1].mistake and go[-1].retry + 1 >= STUCK_ON_ONE_TASK:
        return True
    latest = [each for each in go if each.retry == 0][-STUCK_IN_A_ROW:]
    return len(latest) == STUCK_IN_A_ROW and all(each.mistake for each in latest)


def _add(score: Score, more: Score) -> None:
    score["tasks"] += more["tasks"]
    score["right"] += more["right"]


def _add_each(scores: dict[str, Score], more: Mapping[str, Score]) -> None:
    for key, score in more.items():
        _add(scores.setdefault(key, Score(tasks=0, right=0)), score)
