"""The course's routes."""

from fastapi import Request, Response

from teeter.learn.course import Task
from teeter.server.routes.common import Sent, reading, router
from teeter.service import lessons

routes = router("/api/lessons")


@routes.post("/task", response_model=Task)
async def lesson_task(request: Request, body: Sent[lessons.TaskRequest]) -> Response:
    """The task of a seed, with its solution: this is practice, and the page gives hints from it."""
    return await reading(request, lessons.task, body)


@routes.post("/answer", response_model=lessons.Judgement)
async def lesson_answer(request: Request, body: Sent[lessons.AnswerRequest]) -> Response:
    """Judges an answer to the task of a seed."""
    return await reading(request, lessons.answer, body)
