"""The routes. Each reads its request, does the work off the event loop, and tells the sockets and the bots."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response, WebSocket
from starlette.concurrency import run_in_threadpool

from teeter.play import HOST, Holder, Table, seating
from teeter.server import consent, intake, joining, leases, models
from teeter.server.bodies import JsonRoute, RecordRoute
from teeter.server.live import watch
from teeter.server.problems import Refused
from teeter.server.rate import address_of
from teeter.server.routing import PROBLEMS, TableId, Token, json_answer, services_of, within_rate
from teeter.server.tables import fresh_seed, receipt_for
from teeter.server.views import to_json

table_routes = APIRouter(prefix="/api/tables/{id}", route_class=JsonRoute, responses=PROBLEMS)
creation_routes = APIRouter(route_class=RecordRoute, responses=PROBLEMS, dependencies=[Depends(within_rate)])
other_routes = APIRouter(responses=PROBLEMS)
ROUTERS = (creation_routes, table_routes, other_routes)


@creation_routes.post("/api/tables", status_code=201, response_model=models.NewTable)
async def create_table(request: Request, body: models.TableRequest) -> Response:
    """Deals a new game, or goes on from a record."""
    services = services_of(request)
    snapshot, token = await run_in_threadpool(lambda: services.tables.create(intake.new_table(body)))
    services.announce(snapshot, HOST)
    return json_answer(to_json({"id": snapshot.id, "token": token}), 201)


@table_routes.get("", response_model=models.View)
async def get_view(
    request: Request,
    table_id: TableId,
    token: Token,
    ply: Annotated[int | None, Query(ge=0, description="Show the game as it was after this many moves.")] = None,
) -> Response:
    """The table as the token's holder sees it. With no token, as a watcher does."""
    snapshot, holder = await asyncio.to_thread(services_of(request).tables.get_at, table_id, token, ply)
    return json_answer(snapshot.view(holder))


@table_routes.post("/join", response_model=models.Joined)
async def join(request: Request, table_id: TableId, token: Token, body: models.JoinRequest) -> Response:
    """Takes an open seat. With one of the table's tokens, adds the seat to that token."""
    services = services_of(request)
    snapshot, holder, seat, token = await asyncio.to_thread(joining.join, services.tables, table_id, token, body)
    services.announce(snapshot, holder)
    return json_answer(to_json({"seat": seat, "token": token}))


@table_routes.post("/seats/{seat}", response_model=models.View)
async def set_seat(request: Request, table_id: TableId, seat: int, token: Token, body: models.BotRequest) -> Response:
    """Gives an open seat to a bot, lets a bot stand in for someone who left, or takes one's own seat back."""
    services = services_of(request)

    def reseat(table: Table, holder: Holder) -> Table:
        if body.bot is None:
            return seating.reclaim(table, holder, seat)
        # Asked after the table is read, so that someone who has only just joined counts.
        return seating.give_to_bot(table, holder, seat, body.bot, services.hub.presence.at(table_id).holders)

    snapshot, holder = await asyncio.to_thread(services.tables.change, table_id, token, None, "seats", reseat)
    services.announce(snapshot, holder)
    return json_answer(snapshot.view(holder))


@table_routes.post("/moves", response_model=models.View)
async def move(request: Request, table_id: TableId, token: Token, body: models.MoveRequest) -> Response:
    """Answers once the move is stored. Sending the same request again is safe: it plays no second move."""
    tables = services_of(request).tables

    def play(table: Table, holder: Holder) -> Table:
        if table.by_hand and body.motion is None:
            raise Refused("bad-motion", "In the mode `hands`, a move needs its `motion`.")
        return table.play(holder, body.move, body.motion, leases.picks(tables, table_id, table, holder, body.runner))

    return await _change(request, table_id, token, body, play)


@table_routes.post("/touch", response_model=models.View)
async def touch(request: Request, table_id: TableId, token: Token, body: models.TouchRequest) -> Response:
    """In `hands`: stores a nudge, a drawn block or the start of a fall, so that a reload undoes none of them."""
    tables = services_of(request).tables

    def keep(table: Table, holder: Holder) -> Table:
        picks = leases.picks(tables, table_id, table, holder, body.runner)
        return table.touch(holder, body.place, body.poses, bool(body.drawn), bool(body.toppled), picks)

    return await _change(request, table_id, token, body, keep)


@table_routes.post("/lease", response_model=models.Lease)
async def lease(request: Request, table_id: TableId, token: Token, body: models.LeaseRequest) -> Response:
    """In `hands`: takes or renews the right to simulate the hand of the bot to move."""
    services = services_of(request)
    taken, holder = await asyncio.to_thread(leases.take, services.tables, table_id, token, body.runner)
    services.hub.presence.wrote(table_id, holder)
    return json_answer(to_json(taken))


@table_routes.get("/motion", response_model=dict[str, Any] | None)
async def get_motion(
    request: Request, table_id: TableId, ply: Annotated[int, Query(ge=1, description="The move's number, from 1.")]
) -> Response:
    """One move's poses and tracks, or null if it has none."""
    return json_answer(await asyncio.to_thread(services_of(request).tables.motion, table_id, ply))


@table_routes.post("/takeback", response_model=models.View)
async def take_back(
    request: Request, table_id: TableId, token: Token, body: models.TakebackRequest | None = None
) -> Response:
    """Asks to go back to before one's latest move or resignation, or answers the request that is waiting."""
    store = services_of(request).tables.store
    asked = body or models.TakebackRequest()

    def answer(table: Table, holder: Holder) -> Table:
        receipt = receipt_for(holder, _repeatable(request, asked))
        return consent.answer(table, holder, asked, lambda: store.has_receipt(table_id, table.version, receipt))

    return await _change(request, table_id, token, asked, answer)


@table_routes.post("/resign", response_model=models.View)
async def resign(
    request: Request, table_id: TableId, token: Token, body: models.ResignRequest | None = None
) -> Response:
    """Ends the game: that seat loses and the others win."""
    asked = body or models.ResignRequest()
    return await _change(request, table_id, token, asked, lambda table, holder: table.resign(holder, asked.seat))


@table_routes.post("/rematch", response_model=models.View)
async def rematch(
    request: Request, table_id: TableId, token: Token, body: models.RematchRequest | None = None
) -> Response:
    """Deals the table's next game, once this one is over."""
    asked = body or models.RematchRequest()
    return await _change(
        request, table_id, token, asked, lambda table, _: table.rematch(fresh_seed(), asked.first or 0)
    )


@table_routes.get("/record", response_model=dict[str, Any])
async def get_record(
    request: Request,
    table_id: TableId,
    game: Annotated[int | None, Query(ge=1, description="The number of an earlier game at this table.")] = None,
) -> Response:
    """The game's record. A pile game has none until it is over."""
    tables = services_of(request).tables
    return json_answer(await asyncio.to_thread(lambda: to_json(tables.record(table_id, game))))


@table_routes.websocket("/live")
async def live(socket: WebSocket, table_id: TableId) -> None:
    await watch(socket, table_id, services_of(socket))


@other_routes.get("/api/codes/{code}", response_model=models.Found)
async def find_table(request: Request, code: str) -> Response:
    """The table that has this short code, in any case and with any spaces or hyphens."""
    return json_answer(to_json({"id": await services_of(request).codes.table_id(code, address_of(request))}))


@other_routes.post(
    "/api/records",
    response_model=models.Records,
    dependencies=[Depends(within_rate)],
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
        }
    },
)
async def read_records(
    request: Request,
    name: Annotated[str, Query(max_length=255, description="The file's name, for messages.")] = "record.json",
    lang: Annotated[Literal["en", "pl", "pt"], Query(description="The language of messages.")] = "en",
) -> Response:
    """Reads a file as it was saved, and gives its records checked and clean. Nothing is stored."""
    return json_answer(await intake.read_file(request, name, lang))


@other_routes.head("/healthz", include_in_schema=False)
@other_routes.get("/healthz", response_model=models.Health)
async def health(request: Request) -> Response:
    """Answers 200 while the server can play."""
    await asyncio.to_thread(services_of(request).tables.store.ping)
    return json_answer(to_json({"ok": True}))


async def _change(
    request: Request, table_id: str, token: str | None, body: models.Change, action: Callable[[Table, Holder], Table]
) -> Response:
    services = services_of(request)
    # Everyone who presses "rematch" on the same game means the same thing.
    shared = isinstance(body, models.RematchRequest)
    asked = "rematch" if shared else _repeatable(request, body)
    change = partial(services.tables.change, table_id, token, body.version, asked, action, shared)
    # A thread would pass the GIL to and fro at every call into SQLite, which takes longer than the move itself.
    snapshot, holder = change() if services.tables.changes_quickly(table_id) else await asyncio.to_thread(change)
    services.announce(snapshot, holder)
    await asyncio.sleep(0)  # The others' sockets go first: the mover already knows the move.
    return json_answer(snapshot.view(holder))


def _repeatable(request: Request, body: models.Change) -> object:
    """What a retry of this request would have in common with it."""
    return [request.scope["path"].rpartition("/")[2], body.model_dump(exclude_none=True)]
