"""The coach's routes."""

from fastapi import Request, Response

from teeter.server.routes.common import GameNumber, Id, Sent, Token, answer, router, state_of
from teeter.server.routes.waiting import while_connected
from teeter.service.coach import Hint, HintRequest, Review, SoloOutlook

routes = router("/api/tables/{id}")


@routes.post("/hint", response_model=Hint)
async def hint(request: Request, table_id: Id, token: Token, body: Sent[HintRequest]) -> Response:
    """What `expert` would play for the caller's seat, and why. The answer waits for the search."""
    return answer(await while_connected(request, state_of(request).coach.hint(table_id, token, body)))


@routes.get("/outlook", response_model=SoloOutlook)
async def outlook(request: Request, table_id: Id) -> Response:
    """In Angles alone: how many blocks can still be placed, and whether a perfect tower is possible."""
    return answer(await while_connected(request, state_of(request).coach.outlook(table_id)))


@routes.get("/review", response_model=Review)
async def review(request: Request, table_id: Id, game: GameNumber = None) -> Response:
    """Starts to search every position of a finished game, and gives what is known so far. Ask again until `done`."""
    return answer(await state_of(request).coach.review(table_id, game))
