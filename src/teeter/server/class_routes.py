"""A class's routes. Whoever knows its id may join; results need the teacher's token, and attempts a pupil's."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from teeter.core import BadArgument, Json
from teeter.learn.classes.progress import Attempt
from teeter.learn.course import Switches
from teeter.server.bodies import JsonRoute
from teeter.server.classes import models
from teeter.server.codes import CLASS_LENGTH, read_code
from teeter.server.models import Found
from teeter.server.problems import Refused
from teeter.server.rate import RateLimit, address_of, too_many
from teeter.server.routing import PROBLEMS, Token, json_answer, never_cached, services_of, within_rate
from teeter.server.tables import digest
from teeter.server.views import to_json

class_routes = APIRouter(prefix="/api", route_class=JsonRoute, responses=PROBLEMS, dependencies=[Depends(never_cached)])

ClassId = Annotated[str, Path(alias="id")]


def _admit(limit: RateLimit, token: str | None) -> None:
    if wait := limit.take(digest(token or "")):
        raise too_many(wait, "requests with this token")


async def _within_token_rate(request: Request, token: Token) -> None:
    _admit(services_of(request).class_rate, token)


_BY_ADDRESS = [Depends(within_rate)]
_BY_TOKEN = [Depends(_within_token_rate)]


@class_routes.post("/classes", status_code=201, response_model=models.NewClass, dependencies=_BY_ADDRESS)
async def create_class(request: Request, body: models.ClassPlan) -> Json:
    """Sets up a class with these lessons and switches."""
    return await asyncio.to_thread(services_of(request).classes.create, body.model_dump())


@class_routes.get("/class-codes/{code}", response_model=Found)
async def find_class(request: Request, code: str) -> Json:
    """The class that has this short code, in any case and with any spaces or hyphens."""
    services, read = services_of(request), read_code(code, CLASS_LENGTH)
    return {"id": await services.codes.look_up(read, address_of(request), services.classes.with_code, "class")}


@class_routes.get("/classes/{id}", response_model=models.ClassView, dependencies=_BY_ADDRESS)
async def get_class(request: Request, class_id: ClassId) -> Json:
    """The class's plan and code. It says nothing of any pupil."""
    return await asyncio.to_thread(services_of(request).classes.describe, class_id)


@class_routes.post("/classes/{id}/pupils", status_code=201, response_model=models.NewPupil, dependencies=_BY_ADDRESS)
async def join_class(request: Request, class_id: ClassId, body: models.PupilRequest) -> Json:
    """Gives a new pupil a nickname and a token."""
    return await asyncio.to_thread(services_of(request).classes.join, class_id, body.key)


@class_routes.post("/classes/{id}/attempts", response_model=models.StoredAttempts, dependencies=_BY_TOKEN)
async def record_attempts(request: Request, class_id: ClassId, token: Token, body: models.AttemptsRequest) -> Json:
    """Judges and stores a pupil's answers. Sending one again is safe: it counts once."""
    classes = services_of(request).classes

    def record() -> int:
        plan = classes.plan_for(class_id, token)
        return classes.record(class_id, token, [_judged(given, plan) for given in body.attempts])

    return {"stored": await asyncio.to_thread(record)}


@class_routes.get("/classes/{id}/report", response_model=models.ClassReport, dependencies=_BY_TOKEN)
async def get_class_report(
    request: Request,
    class_id: ClassId,
    token: Token,
    since: Annotated[int | None, Query(description="The `revision` of the last report.")] = None,
) -> Response:
    """For the teacher: who is where, and how the first tries went."""
    classes = services_of(request).classes
    return json_answer(await asyncio.to_thread(lambda: to_json(classes.report(class_id, token, since))))


@class_routes.get("/classes/{id}/export", response_model=models.ClassExport)
async def export_class(request: Request, class_id: ClassId, token: Token) -> Response:
    """For the teacher: the plan, the results and every attempt."""
    services = services_of(request)
    _admit(services.export_rate, token)
    return json_answer(await asyncio.to_thread(lambda: to_json(services.classes.export(class_id, token))))


@class_routes.post("/classes/{id}/pupils/{number}/erase", dependencies=_BY_TOKEN)
async def erase_pupil(
    request: Request, class_id: ClassId, number: Annotated[int, Path(ge=1, lt=2**31)], token: Token
) -> models.Erased:
    """For the teacher or that pupil: deletes the pupil and all their attempts."""
    await asyncio.to_thread(services_of(request).classes.remove, class_id, token, number)
    return models.Erased()


@class_routes.post("/classes/{id}/erase", dependencies=_BY_TOKEN)
async def erase_class(request: Request, class_id: ClassId, token: Token) -> models.Erased:
    """For the teacher: deletes the class, its pupils and all their attempts."""
    await asyncio.to_thread(services_of(request).classes.erase, class_id, token)
    return models.Erased()


def _judged(given: models.GivenAttempt, plan: Json) -> Attempt:
    switches = Switches(**plan["switches"])
    if given.lesson not in plan["lessons"]:
        raise Refused("bad-request", f"The lesson {given.lesson!r} is not one of this class's.")
    if given.number >= switches.tasks:
        raise Refused("bad-request", f"This class's tasks are numbered from 0 to {switches.tasks - 1}.")
    try:
        return Attempt(**given.model_dump()).judged(switches)
    except BadArgument as error:
        raise Refused("bad-request", str(error)) from None
