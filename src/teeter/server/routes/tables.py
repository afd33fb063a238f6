"""The routes of tables and of saved games."""

from functools import partial
from typing import Annotated

from fastapi import Query, Request, Response, WebSocket
from fastapi.routing import APIRoute

from teeter.server.http.bodies import RecordRoute, read_file, read_sent
from teeter.server.http.rate import address_of
from teeter.server.live.sockets import watch
from teeter.server.routes.common import (
    LIMITED_BY_ADDRESS,
    GameNumber,
    Id,
    QuickRoute,
    Sent,
    Token,
    answer,
    at_least,
    reading,
    router,
    state_of,
    writing,
)
from teeter.service import files
from teeter.service.keys import Found
from teeter.service.tables import requests
from teeter.service.tables.creating import asked_table
from teeter.service.tables.views import Joined, Lease, NewTable, View
from teeter.stacko.shapes import MoveMotion
from teeter.texts import Language

routes = router("/api/tables/{id}")
move_routes = router("/api/tables/{id}", QuickRoute)
creation_routes = router("/api", RecordRoute, dependencies=LIMITED_BY_ADDRESS)
other_routes = router("/api", route_class=APIRoute)

_FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
_EXAMPLE = {"application/json": {"example": {"game": "stacko", "seats": [{"name": "Ada"}, {"bot": "easy"}]}}}


@creation_routes.post(
    "/tables", status_code=201, response_model=NewTable, openapi_extra={"requestBody": {"content": _EXAMPLE}}
)
async def create_table(request: Request, body: Sent[requests.TableRequest]) -> Response:
    """Deals a new game, or goes on from a record."""
    table = await read_sent(request, body, asked_table)
    return await writing(request, state_of(request).tables.add, table, status=201)


@routes.get("", response_model=View)
async def get_view(
    request: Request,
    table_id: Id,
    token: Token,
    ply: Annotated[int | None, at_least(0, "Show the game as it was after this many moves.")] = None,
    game: GameNumber = None,
) -> Response:
    """The table as the token's holder sees it. With no token, as a watcher does."""
    return await reading(request, state_of(request).tables.view, table_id, token, ply, game)


@routes.post("/join", response_model=Joined)
async def join(request: Request, table_id: Id, token: Token, body: Sent[requests.JoinRequest]) -> Response:
    """Takes an open seat. With one of the table's tokens, adds the seat to that token."""
    return await writing(request, state_of(request).tables.join, table_id, token, body)


@routes.post("/seats/{seat}", response_model=View)
async def set_seat(
    request: Request, table_id: Id, seat: int, token: Token, body: Sent[requests.BotRequest]
) -> Response:
    """Gives an open seat to a bot, lets a bot stand in for someone who left, or takes one's own seat back."""
    return await writing(request, state_of(request).tables.set_seat, table_id, token, seat, body)


@routes.post("/players/{seat}", response_model=View)
async def set_player(
    request: Request, table_id: Id, seat: int, token: Token, body: Sent[requests.PlayerRequest]
) -> Response:
    """Changes the name, animal, colour or helping hand of one of the token's seats."""
    return await writing(request, state_of(request).tables.set_player, table_id, token, seat, body)


@move_routes.post("/moves", response_model=View)
async def move(request: Request, table_id: Id, token: Token, body: Sent[requests.MoveRequest]) -> Response:
    """Answers once the move is stored. Sending the same request again is safe: it plays no second move."""
    return await writing(request, state_of(request).tables.move, table_id, token, body)


@routes.post("/touch", response_model=View)
async def touch(request: Request, table_id: Id, token: Token, body: Sent[requests.TouchRequest]) -> Response:
    """In `hands`: stores a nudge, a drawn block or the start of a fall, so that a reload undoes none of them."""
    return await writing(request, state_of(request).tables.touch, table_id, token, body)


@routes.post("/lease", response_model=Lease)
async def lease(request: Request, table_id: Id, token: Token, body: Sent[requests.LeaseRequest]) -> Response:
    """In `hands`: takes or renews the right to simulate the hand of the bot to move."""
    return await writing(request, state_of(request).tables.lease, table_id, token, body)


@routes.get("/motion", response_model=MoveMotion | None)
async def get_motion(
    request: Request, table_id: Id, ply: Annotated[int, at_least(1, "The move's number.")], game: GameNumber = None
) -> Response:
    """One move's poses and tracks, or null if it has none."""
    return await reading(request, state_of(request).tables.motion, table_id, ply, game)


@routes.post("/takeback", response_model=View)
async def take_back(
    request: Request, table_id: Id, token: Token, body: Sent[requests.TakebackRequest | None] = None
) -> Response:
    """Asks to go back to before one's latest move or resignation, or answers the request that is waiting."""
    return await writing(request, state_of(request).tables.take_back, table_id, token, body)


@routes.post("/resign", response_model=View)
async def resign(
    request: Request, table_id: Id, token: Token, body: Sent[requests.ResignRequest | None] = None
) -> Response:
    """Ends the game: that seat loses and the others win."""
    return await writing(request, state_of(request).tables.resign, table_id, token, body)


@routes.post("/rematch", response_model=View)
async def rematch(
    request: Request, table_id: Id, token: Token, body: Sent[requests.RematchRequest | None] = None
) -> Response:
    """Deals the table's next game, once this one is over. With `ask`, it waits until the others agree."""
    return await writing(request, state_of(request).tables.rematch, table_id, token, body)


@routes.post("/retry", status_code=201, response_model=NewTable, dependencies=LIMITED_BY_ADDRESS)
async def retry(request: Request, table_id: Id, body: Sent[requests.RetryRequest]) -> Response:
    """Makes a new table with a finished game as it stood before one move. The new token holds that move's seat."""
    return await writing(request, state_of(request).tables.second_try, table_id, body, status=201)


@routes.get("/record", response_model=files.GameRecord)
async def get_record(
    request: Request,
    table_id: Id,
    game: GameNumber = None,
) -> Response:
    """The game's record. A pile game has none until it is over."""
    return await reading(request, state_of(request).tables.record, table_id, game)


@routes.get("/copy", response_model=files.GameRecord)
async def get_copy(request: Request, table_id: Id) -> Response:
    """A small record from which the game can go on elsewhere. It has no tracks, and hidden cards are drawn anew."""
    return await reading(request, state_of(request).tables.copy, table_id)


@routes.websocket("/live")
async def live(socket: WebSocket, table_id: Id) -> None:
    await watch(socket, table_id, state_of(socket).hub, state_of(socket).events)


@other_routes.get("/codes/{code}", response_model=Found)
async def find_table(request: Request, code: str) -> Response:
    """The table that has this short code, in any case and with any spaces or hyphens."""
    with state_of(request).limits.guessing_a_code(address_of(request)):
        return await reading(request, state_of(request).tables.find, code)


@other_routes.post(
    "/records", response_model=files.Records, dependencies=LIMITED_BY_ADDRESS, openapi_extra={"requestBody": _FILE}
)
async def read_records(
    request: Request,
    name: Annotated[str, Query(max_length=255, description="The file's name, for messages.")] = "record.json",
    lang: Annotated[Language, Query(description="The language of messages.")] = "en",
) -> Response:
    """Reads a file as it was saved, and gives its records checked and clean. Nothing is stored."""
    read = partial(files.records_text, name=name, lang=lang)
    return answer(await read_file(request, str(files.file_too_large(name, lang)), read))
