"""Then and now, for one pupil and for a class. The figures do not depend on the order in which answers arrived."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Annotated, TypeVar

from typing_extensions import TypedDict

from teeter.core.shapes import Field
from teeter.learn.classes.attempts import Attempt
from teeter.learn.classes.progress import Score, Tally, is_stuck, tally, total
from teeter.learn.classes.versions import Version, named
from teeter.learn.classes.work import ACTIVITIES, CHECK, Activity, Work
from teeter.learn.course import LESSONS, MISTAKES
from teeter.learn.course.task import Lesson

_K = TypeVar("_K", bound=Hashable)

# A lesson needs practice if less than this share of its latest first tries were right.
_RECENT_TASKS, _GOOD_SHARE = 8, 0.75
_MOST_TO_PRACTISE = 2


class Round(Score):
    """The first tries of one go, or of the fixed tasks in one assignment. For a class, the sum of its pupils'."""

    level: Annotated[float, Field("Of the last task. For a class, the mean.")]
    at: Annotated[int | None, Field("The time of the last answer, in seconds. Null for answers with no date.")]
    mistakes: dict[str, int]


class Change(TypedDict):
    then: Round
    now: Round | None
    pupils: Annotated[int, Field("How many are counted. Once anybody has both rounds, only those with both are.")]


class PairsTally(TypedDict):
    games: int
    placed: int
    missed: int
    mistakes: dict[str, int]


class Practice(TypedDict):
    lessons: Annotated[list[Lesson], Field("The weakest first.")]
    mistake: Annotated[str | None, Field("The commonest in the latest tasks of those lessons.")]


class AssignmentTally(Score):
    """First tries in the assignment's lessons."""

    number: int
    finished: list[Activity]
    at: int | None


class Doing(TypedDict):
    """The go of the latest answer."""

    assignment: int
    lesson: Activity
    done: int
    tasks: Annotated[int | None, Field("Null for a game.")]
    stuck: bool


class Figures(TypedDict):
    tally: Annotated[Tally, Field("Of the lessons, without the fixed tasks and the games.")]
    check: Annotated[Change | None, Field("The fixed tasks. A class counts only rounds with every task answered.")]
    lessons: Annotated[dict[str, Change], Field("The first go at each lesson, and the latest.")]
    pairs: PairsTally
    recent: Annotated[dict[str, Round], Field("The latest first tries of each lesson, the fixed tasks included.")]
    practise: Practice


class PupilFigures(Figures):
    marks: Annotated[list[list[bool | None]], Field("For then and now, whether each fixed task was right.")]
    assignments: list[AssignmentTally]
    doing: Doing | None
    goes: Annotated[dict[str, int], Field("How many answers each go has, by `LESSON/GO`.")]


def pupil_figures(attempts: Sequence[Attempt], plan: Work) -> PupilFigures:
    """`plan` is the work of the attempts that name no version."""

    def version(attempt: Attempt) -> Version:
        return named(attempt.version) if attempt.version else Version(1, plan)

    def done(go: Sequence[Attempt]) -> int:
        return len({each.number for each in go if each.mistake is None or each.lesson not in LESSONS})

    def finished(go: Sequence[Attempt]) -> bool:
        return done(go) >= version(go[0]).work.switches.tasks

    dated = sorted((each for each in attempts if each.at), key=lambda each: (each.at, each.place))
    ordered = [*(each for each in attempts if not each.at), *dated]
    goes = _grouped(ordered, lambda each: (each.lesson, each.run))
    by_activity = _grouped(ordered, lambda each: each.lesson)
    # On another device a pupil starts the fixed tasks again. The earlier answer to each is the one that counts.
    sittings = {
        number: list({each.number: each for each in reversed(sitting)}.values())[::-1]
        for number, sitting in sorted(_grouped(by_activity["check"], lambda each: each.assignment).items())
    }
    checks = _first_and_last(list(sittings.values()))
    lessons: dict[str, Change] = {}
    for lesson in LESSONS:
        begun = [go for (name, _), go in goes.items() if name == lesson and any(each.retry == 0 for each in go)]
        whole = [go for go in begun if finished(go)]
        if change := _change(_first_and_last(whole if len(whole) > 1 else begun)):
            lessons[lesson] = change

    assignments: list[AssignmentTally] = []
    for number, given in sorted(_grouped(ordered, lambda each: each.assignment).items()):
        its_goes = _grouped(given, lambda each: (each.lesson, each.run))
        over = {name for (name, _), go in its_goes.items() if name == "pairs" or (name in LESSONS and finished(go))}
        over |= {"check"} if len(sittings.get(number, ())) == len(CHECK) else set()
        score = tally(each for each in given if each.lesson in LESSONS)["score"]
        names = [name for name in ACTIVITIES if name in over]
        assignments.append({**score, "number": number, "finished": names, "at": given[-1].at})

    doing: Doing | None = None
    if ordered:
        last = ordered[-1]
        go, (assignment, work) = goes[last.lesson, last.run], version(last)
        tasks = {"check": len(CHECK), "pairs": None}.get(last.lesson, work.switches.tasks)
        stuck = last.lesson in LESSONS and not finished(go) and is_stuck(sorted(go, key=lambda each: each.place))
        doing = {"assignment": assignment, "lesson": last.lesson, "done": done(go), "tasks": tasks, "stuck": stuck}

    moves = tally(by_activity["pairs"])
    recent = _recent(ordered, {each for sitting in sittings.values() for each in sitting})
    return {
        "tally": tally(each for each in ordered if each.lesson in LESSONS),
        "check": _change(checks),
        "lessons": lessons,
        "pairs": {
            "games": sum(name == "pairs" for name, _ in goes),
            "placed": moves["score"]["right"],
            "missed": moves["score"]["tasks"] - moves["score"]["right"],
            "mistakes": moves["mistakes"],
        },
        "recent": recent,
        "practise": _practice(recent),
        "marks": [_marks(sitting) for sitting in checks],
        "assignments": assignments,
        "doing": doing,
        "goes": {f"{name}/{run}": len(go) for (name, run), go in goes.items()},
    }


def class_figures(pupils: Sequence[Figures]) -> Figures:
    recent = {
        lesson: _sum(rounds)
        for lesson in LESSONS
        if (rounds := [pupil["recent"][lesson] for pupil in pupils if lesson in pupil["recent"]])
    }
    games = [pupil["pairs"] for pupil in pupils]
    checks = [check for pupil in pupils if (check := pupil["check"]) and _is_whole(check["then"])]
    return {
        "tally": total(pupil["tally"] for pupil in pupils),
        "check": _sum_of_changes([each if _is_whole(each["now"]) else each | {"now": None} for each in checks]),
        "lessons": {
            lesson: change
            for lesson in LESSONS
            if (change := _sum_of_changes([each["lessons"][lesson] for each in pupils if lesson in each["lessons"]]))
        },
        "pairs": {
            "games": sum(each["games"] for each in games),
            "placed": sum(each["placed"] for each in games),
            "missed": sum(each["missed"] for each in games),
            "mistakes": _counted(each["mistakes"] for each in games),
        },
        "recent": recent,
        "practise": _practice(recent),
    }


def _grouped(attempts: Iterable[Attempt], key: Callable[[Attempt], _K]) -> defaultdict[_K, list[Attempt]]:
    groups = defaultdict(list)
    for attempt in attempts:
        groups[key(attempt)].append(attempt)
    return groups


def _first_and_last(goes: list[list[Attempt]]) -> list[list[Attempt]]:
    return goes[:1] + goes[1:][-1:]


def _round(go: Sequence[Attempt]) -> Round:
    counted = tally(go)
    return {**counted["score"], "level": go[-1].level, "at": go[-1].at, "mistakes": counted["mistakes"]}


def _change(goes: Sequence[Sequence[Attempt]]) -> Change | None:
    return {"then": _round(goes[0]), "now": _round(goes[1]) if goes[1:] else None, "pupils": 1} if goes else None


def _marks(sitting: Sequence[Attempt]) -> list[bool | None]:
    right = {each.number: each.mistake is None for each in sitting}
    return [right.get(number) for number in range(len(CHECK))]


def _recent(ordered: Sequence[Attempt], counted_checks: set[Attempt]) -> dict[str, Round]:
    first_tries = (each for each in ordered if (each.lesson in LESSONS and each.retry == 0) or each in counted_checks)
    tries = _grouped(first_tries, lambda each: CHECK[each.number].lesson if each.lesson == "check" else each.lesson)
    return {lesson: _round(tries[lesson][-_RECENT_TASKS:]) for lesson in LESSONS if lesson in tries}


def _practice(recent: dict[str, Round]) -> Practice:
    shares = {lesson: each["right"] / each["tasks"] for lesson, each in recent.items()}
    weak = sorted((lesson for lesson in shares if shares[lesson] < _GOOD_SHARE), key=shares.__getitem__)
    made = _counted(recent[lesson]["mistakes"] for lesson in weak[:_MOST_TO_PRACTISE])
    mistake = max((each for each in MISTAKES if each in made), key=made.__getitem__, default=None)
    return {"lessons": weak[:_MOST_TO_PRACTISE], "mistake": mistake}


def _is_whole(sitting: Round | None) -> bool:
    return sitting is not None and sitting["tasks"] == len(CHECK)


def _counted(counts: Iterable[dict[str, int]]) -> dict[str, int]:
    return dict(sum(map(Counter, counts), Counter[str]()))


def _sum(rounds: Sequence[Round]) -> Round:
    return {
        "tasks": sum(each["tasks"] for each in rounds),
        "right": sum(each["right"] for each in rounds),
        "level": round(sum(each["level"] for each in rounds) / len(rounds), 1),
        "at": max((each["at"] for each in rounds if each["at"]), default=None),
        "mistakes": _counted(each["mistakes"] for each in rounds),
    }


def _sum_of_changes(changes: Sequence[Change]) -> Change | None:
    """Then and now are of the same pupils. Otherwise an absence would look like a change."""
    if not (counted := [each for each in changes if each["now"]] or changes):
        return None
    now = [each["now"] for each in counted if each["now"]]
    return {"then": _sum([each["then"] for each in counted]), "now": _sum(now) if now else None, "pupils": len(counted)}
