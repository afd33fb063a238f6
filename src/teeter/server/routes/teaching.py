"""The routes of a class's teacher, and of pupils who have cards."""

from typing import Annotated

from fastapi import Query, Request, Response

from teeter.server.http.rate import address_of
from teeter.server.routes.classes import LIMITED_BY_TOKEN, PupilNumber
from teeter.server.routes.common import LIMITED_BY_ADDRESS, Id, Sent, Token, reading, router, state_of, writing
from teeter.service.classes import requests, views
from teeter.service.classes.shapes import NewClass
from teeter.service.keys import digest

routes = router("/api")


@routes.post("/rosters", status_code=201, response_model=NewClass, dependencies=LIMITED_BY_ADDRESS)
async def create_roster(request: Request, body: Sent[requests.RosterRequest]) -> Response:
    """Sets up a class whose pupils sign in with cards."""
    return await writing(request, state_of(request).teaching.create, body, status=201)


@routes.get("/classes/{id}/overview", response_model=views.Overview, dependencies=LIMITED_BY_TOKEN)
async def get_overview(
    request: Request,
    class_id: Id,
    token: Token,
    since: Annotated[int | None, Query(description="The `revision` of the last overview.")] = None,
) -> Response:
    """For the teacher: the pupils, their cards, the assignments, and then and now."""
    return await reading(request, state_of(request).teaching.overview, class_id, token, since)


@routes.post("/classes/{id}/roster", response_model=views.Overview, dependencies=LIMITED_BY_TOKEN)
async def add_pupils(request: Request, class_id: Id, token: Token, body: Sent[requests.MorePupils]) -> Response:
    """For the teacher: adds pupils, each with a card."""
    return await writing(request, state_of(request).teaching.add_pupils, class_id, token, body)


@routes.post("/classes/{id}/pupils/{number}/card", response_model=views.Overview, dependencies=LIMITED_BY_TOKEN)
async def replace_card(request: Request, class_id: Id, number: PupilNumber, token: Token) -> Response:
    """For the teacher: gives a pupil a new card. The old one stops working."""
    return await writing(request, state_of(request).teaching.replace_card, class_id, token, number)


@routes.post("/classes/{id}/pupils/{number}/switches", response_model=views.Overview, dependencies=LIMITED_BY_TOKEN)
async def set_own_switches(
    request: Request, class_id: Id, number: PupilNumber, token: Token, body: Sent[requests.OwnSwitches]
) -> Response:
    """For the teacher: gives a pupil switches of their own. With null, the pupil has the assignment's again."""
    return await writing(request, state_of(request).teaching.set_switches, class_id, token, number, body)


@routes.post("/classes/{id}/pupils/{number}/remove", response_model=views.Overview, dependencies=LIMITED_BY_TOKEN)
async def remove_pupil(
    request: Request, class_id: Id, number: PupilNumber, token: Token, body: Sent[requests.Removal]
) -> Response:
    """For the teacher: takes a pupil out of the class, or undoes that within a week."""
    return await writing(request, state_of(request).teaching.remove, class_id, token, number, body)


@routes.post("/classes/{id}/assignments", response_model=views.Overview, dependencies=LIMITED_BY_TOKEN)
async def assign(request: Request, class_id: Id, token: Token, body: Sent[requests.AssignmentRequest]) -> Response:
    """For the teacher: adds, changes or gives an assignment."""
    return await writing(request, state_of(request).teaching.assign, class_id, token, body)


@routes.post("/classes/{id}/unit", response_model=views.Overview, dependencies=LIMITED_BY_TOKEN)
async def start_unit(request: Request, class_id: Id, token: Token) -> Response:
    """For the teacher: adds the six assignments of the ready unit, and gives the first."""
    return await writing(request, state_of(request).teaching.start_unit, class_id, token)


@routes.get("/classes/{id}/backup", response_model=requests.ClassBackup)
async def back_up_class(request: Request, class_id: Id, token: Token) -> Response:
    """For the teacher: the whole class, with every answer."""
    state_of(request).limits.class_exports.admit(digest(token or ""))
    return await reading(request, state_of(request).teaching.backup, class_id, token)


@routes.post("/classes/{id}/restore", response_model=views.Restored, dependencies=LIMITED_BY_ADDRESS)
async def restore_class(request: Request, class_id: Id, token: Token, body: Sent[requests.ClassBackup]) -> Response:
    """For the teacher: adds what a backup has and the server lacks, even the class itself."""
    return await writing(request, state_of(request).teaching.restore, class_id, token, body)


@routes.post("/cards", response_model=views.SignedIn)
async def sign_in(request: Request, body: Sent[requests.CardRequest]) -> Response:
    """Gives the pupil who has this card a token, and their work."""
    with state_of(request).limits.guessing_a_code(address_of(request)):
        return await reading(request, state_of(request).learning.sign_in, body)


@routes.get("/classes/{id}/work", response_model=views.PupilWork, dependencies=LIMITED_BY_TOKEN)
async def get_work(request: Request, class_id: Id, token: Token) -> Response:
    """For a pupil: the assignment that is given now. It says nothing of any other pupil."""
    return await reading(request, state_of(request).learning.work, class_id, token)


@routes.post("/classes/{id}/answers", response_model=views.Received, dependencies=LIMITED_BY_TOKEN)
async def add_answers(request: Request, class_id: Id, token: Token, body: Sent[requests.AnswersRequest]) -> Response:
    """Judges and stores a pupil's answers. One that is sent again counts once, and a bad one holds up no other."""
    return await writing(request, state_of(request).learning.add_answers, class_id, token, body)
