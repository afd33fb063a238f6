"""The routes of open classes, and those that erase."""

from typing import Annotated

from fastapi import Depends, Path, Query, Request, Response

from teeter.server.http.rate import address_of
from teeter.server.routes.common import LIMITED_BY_ADDRESS, Id, Sent, Token, reading, router, state_of, writing
from teeter.service.classes import shapes
from teeter.service.keys import Found, digest

routes = router("/api")


async def _within_token_rate(request: Request, token: Token) -> None:
    state_of(request).limits.class_requests.admit(digest(token or ""))


LIMITED_BY_TOKEN = [Depends(_within_token_rate)]
PupilNumber = Annotated[int, Path(json_schema_extra={"minimum": 1})]


@routes.post("/classes", status_code=201, response_model=shapes.NewClass, dependencies=LIMITED_BY_ADDRESS)
async def create_class(request: Request, body: Sent[shapes.ClassPlan]) -> Response:
    """Sets up an open class with these lessons and switches."""
    return await writing(request, state_of(request).classes.create, body, status=201)


@routes.get("/class-codes/{code}", response_model=Found)
async def find_class(request: Request, code: str) -> Response:
    """The class that has this short code, in any case and with any spaces or hyphens."""
    with state_of(request).limits.guessing_a_code(address_of(request)):
        return await reading(request, state_of(request).classes.find, code)


@routes.get("/classes/{id}", response_model=shapes.ClassView, dependencies=LIMITED_BY_ADDRESS)
async def get_class(request: Request, class_id: Id) -> Response:
    """The class's plan and code. It says nothing of any pupil."""
    return await reading(request, state_of(request).classes.get, class_id)


@routes.post("/classes/{id}/pupils", status_code=201, response_model=shapes.NewPupil, dependencies=LIMITED_BY_ADDRESS)
async def join_class(request: Request, class_id: Id, body: Sent[shapes.PupilRequest]) -> Response:
    """Gives a new pupil a nickname and a token."""
    return await writing(request, state_of(request).classes.join, class_id, body, status=201)


@routes.post("/classes/{id}/attempts", response_model=shapes.StoredAttempts, dependencies=LIMITED_BY_TOKEN)
async def record_attempts(request: Request, class_id: Id, token: Token, body: Sent[shapes.AttemptsRequest]) -> Response:
    """Judges and stores a pupil's answers. Sending one again is safe: it counts once."""
    return await writing(request, state_of(request).classes.add_attempts, class_id, token, body)


@routes.get("/classes/{id}/report", response_model=shapes.ClassReport, dependencies=LIMITED_BY_TOKEN)
async def get_class_report(
    request: Request,
    class_id: Id,
    token: Token,
    since: Annotated[int | None, Query(description="The `revision` of the last report.")] = None,
) -> Response:
    """For the teacher: who is where, and how the first tries went."""
    return await reading(request, state_of(request).classes.report, class_id, token, since)


@routes.get("/classes/{id}/export", response_model=shapes.ClassExport)
async def export_class(request: Request, class_id: Id, token: Token) -> Response:
    """For the teacher: the plan, the results and every attempt."""
    state_of(request).limits.class_exports.admit(digest(token or ""))
    return await reading(request, state_of(request).classes.export, class_id, token)


@routes.post("/classes/{id}/pupils/{number}/erase", response_model=shapes.Erased, dependencies=LIMITED_BY_TOKEN)
async def erase_pupil(request: Request, class_id: Id, number: PupilNumber, token: Token) -> Response:
    """For the teacher or that pupil: deletes the pupil and all their attempts."""
    return await writing(request, state_of(request).classes.erase_pupil, class_id, token, number)


@routes.post("/classes/{id}/erase", response_model=shapes.Erased, dependencies=LIMITED_BY_TOKEN)
async def erase_class(request: Request, class_id: Id, token: Token) -> Response:
    """For the teacher: deletes the class, its pupils and all their attempts."""
    return await writing(request, state_of(request).classes.erase, class_id, token)
