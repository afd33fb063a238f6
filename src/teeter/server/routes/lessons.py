"""The course's routes."""

from fastapi import Response

from teeter.learn.course import Task
from teeter.server.routes.common import Sent, answer, router
from teeter.service import lessons

routes = router("/api/lessons")


@routes.post("/task", response_model=Task)
def lesson_task(body: Sent[lessons.TaskRequest]) -> Response:
    """The task of a seed, with its solution: this is practice, and the page gives hints from it."""
    return answer(lessons.task(body))


@routes.post("/answer", response_model=lessons.Judgement)
def lesson_answer(body: Sent[lessons.AnswerRequest]) -> Response:
    """Judges an answer to the task of a seed."""
    return answer(lessons.answer(body))
