"""The course's verbs. They store nothing, so any request may be repeated."""

from dataclasses import dataclass
from typing import Annotated

from typing_extensions import TypedDict

from teeter.core.shapes import Closed, Field, within
from teeter.learn import course
from teeter.learn.course import Switches, Task
from teeter.learn.course.judging import tipped
from teeter.learn.course.task import Lesson
from teeter.service.messages import checked

Level = Annotated[int, within(course.LEVELS)]
Seed = Annotated[int, within(course.SEEDS)]
Answer = Annotated[str, Field(maxLength=course.LONGEST_ANSWER)]


@dataclass(frozen=True)
class Draw(Closed):
    """Which of a lesson's tasks is meant."""

    level: Level = 1
    seed: Seed = 0


@dataclass(frozen=True)
class _LessonDraw(Draw):
    lesson: Lesson = "compass"
    switches: Switches = Switches()


@dataclass(frozen=True)
class TaskRequest(_LessonDraw):
    after: Annotated[Draw | None, Field("The task before. Seeds that would repeat it are skipped.")] = None


@dataclass(frozen=True)
class AnswerRequest(_LessonDraw):
    answer: Answer = "N"


class Judgement(TypedDict):
    mistake: Annotated[str | None, Field("Null for a right answer.")]
    tipping: Annotated[list[str], Field("The cards of the blocks that would fall.")]


def task(body: object) -> Task:
    asked = checked(TaskRequest, body)
    after = asked.after
    previous = course.make_task(asked.lesson, after.level, after.seed, asked.switches) if after else None
    return course.next_task(asked.lesson, asked.level, asked.seed, asked.switches, previous)


def answer(body: object) -> Judgement:
    asked = checked(AnswerRequest, body)
    task = course.make_task(asked.lesson, asked.level, asked.seed, asked.switches)
    return {"mistake": course.judge(task, asked.answer), "tipping": tipped(task, asked.answer)}
