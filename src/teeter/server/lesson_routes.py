"""The course's routes: a task, and the verdict on an answer. They keep nothing, so any request may be repeated."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from teeter.learn.course import LEVELS, LONGEST_ANSWER, SEEDS, Task, judge, make_task, next_task
from teeter.learn.course.judging import tipped
from teeter.server import models
from teeter.server.bodies import JsonRoute
from teeter.server.routing import PROBLEMS

lesson_routes = APIRouter(prefix="/api/lessons", route_class=JsonRoute, responses=PROBLEMS)

Lesson = Literal["compass", "picture", "words", "naming", "updown", "camera", "stand", "views"]


class Draw(models.Strict):
    level: int = Field(default=1, ge=LEVELS[0], le=LEVELS[-1])
    seed: int = Field(default=0, ge=SEEDS[0], le=SEEDS[-1])


class LessonDraw(Draw):
    lesson: Lesson = "compass"
    switches: models.LessonSwitches = models.LessonSwitches()


class TaskRequest(LessonDraw):
    after: Draw | None = Field(default=None, description="The task before. Seeds that would repeat it are skipped.")


class AnswerRequest(LessonDraw):
    answer: Annotated[str, Field(max_length=LONGEST_ANSWER)] = "N"


class Judgement(BaseModel):
    mistake: str | None = Field(description="Null for a right answer.")
    tipping: list[str] = Field(description="The cards of the blocks that would fall.")


@lesson_routes.post("/task")
def lesson_task(body: TaskRequest) -> Task:
    """The task of a seed, with its solution: this is practice, and the page gives hints from it."""
    switches = body.switches.chosen()
    previous = make_task(body.lesson, body.after.level, body.after.seed, switches) if body.after else None
    return next_task(body.lesson, body.level, body.seed, switches, previous)


@lesson_routes.post("/answer")
def lesson_answer(body: AnswerRequest) -> Judgement:
    """Judges an answer to the task of a seed."""
    task = make_task(body.lesson, body.level, body.seed, body.switches.chosen())
    return Judgement(mistake=judge(task, body.answer), tipping=tipped(task, body.answer))
