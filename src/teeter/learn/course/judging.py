"""Says whether an answer is right, and names the mistake if it is not."""

from collections.abc import Sequence

from teeter.angles.geometry import CARDS, numbers
from teeter.angles.tower import Tower, filled
from teeter.core.errors import BadArgument, quote
from teeter.learn.course.task import Task
from teeter.learn.course.towers import tipping, tower_of, views_of
from teeter.learn.course.turning import BEARINGS, OPPOSITE, turned

MISTAKES = (
    "swapped",  # The long edge points where the short one should, and the short where the long should.
    "reversed",  # One direction is the opposite of the right one.
    "opposite",  # Both are.
    "axis",  # A direction lies along another line altogether.
    "viewpoint",  # It would be right if the camera looked north.
    "overhang",  # The new block tips off.
    "topples",  # The new block takes an earlier one with it.
    "outline",  # The tower has other views.
    "falls",  # It has the views, but does not stand.
)
_MOST_BLOCKS = 8
LONGEST_ANSWER = len(" ".join(["ES@b3.2"] * _MOST_BLOCKS))


def judge(task: Task, answer: str) -> str | None:
    """None for a right answer, else one of `MISTAKES`. Raises BadArgument for what is no answer to the task."""
    if task.kind == "build":
        tower = _built(answer)
        return "outline" if views_of(tower) != task.views else "falls" if tipping(tower) else None
    if task.kind == "stand":
        moving = tipped(task, answer)
        return None if not moving else "overhang" if moving == [task.card] else "topples"
    answer = _among(answer, tuple(BEARINGS) if task.kind == "point" else CARDS)
    # Taking "away" for north turns a block with the camera, and its name against it.
    quarters = BEARINGS.index(task.facing)
    if task.solution != answer == turned(task.solution, BEARINGS, -quarters if task.kind == "name" else quarters):
        return "viewpoint"
    return misdirection(task.solution, answer)


def tipped(task: Task, answer: str) -> list[str]:
    """The cards of the blocks that fall in the tower which the answer makes, if it makes one."""
    if task.kind == "stand":
        return tipping(tower_of([*task.blocks, _among(answer, task.choices)]))
    return tipping(_built(answer)) if task.kind == "build" else []


def misdirection(right: str, answer: str) -> str | None:
    """How a card or a direction differs from the right one, if it does."""
    if answer == right:
        return None
    if answer == right[::-1]:
        return "swapped"
    wrong = [(given, due) for given, due in zip(answer, right, strict=True) if given != due]
    if all(given == OPPOSITE[due] for given, due in wrong):
        return "reversed" if len(wrong) == 1 else "opposite"
    return "axis"


def _among(answer: str, choices: Sequence[str]) -> str:
    if answer not in choices:
        raise BadArgument("not-a-choice", what="answer", value=quote(answer), choices=", ".join(choices))
    return answer


def _built(answer: str) -> Tower:
    moves = answer.split() if isinstance(answer, str) and len(answer) <= LONGEST_ANSWER else []
    if moves and all(move in numbers() for move in moves):
        tower = tower_of(moves)
        # Cells are added up, so two blocks in one cell carry over and leave fewer bits.
        if filled(tower).bit_count() == 4 * len(tower):
            return tower
    raise BadArgument("not-a-tower", value=quote(answer), most=_MOST_BLOCKS)
