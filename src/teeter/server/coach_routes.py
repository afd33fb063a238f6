"""The coach's routes: a hint, the outlook of a solo tower, a review, and a second try."""

import asyncio
from typing import Any, Literal

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from teeter.angles.geometry import CARDS
from teeter.bots.coach import Advice, settle, turning_point
from teeter.play import HOST, coaching
from teeter.server import models
from teeter.server.bodies import JsonRoute
from teeter.server.problems import Refused, stale_version
from teeter.server.routing import PROBLEMS, TableId, Token, never_cached, services_of, within_rate

coach_routes = APIRouter(
    prefix="/api/tables/{id}", route_class=JsonRoute, responses=PROBLEMS, dependencies=[Depends(never_cached)]
)


class HintRequest(models.Strict):
    version: models.Version


class RetryRequest(models.Strict):
    ply: int = Field(ge=1, description="The move to try again, counting from 1.")


class Outlook(BaseModel):
    blocks: float = Field(description="The most blocks found. With a pile, an estimate.")
    most: int = Field(description="Proved: no play places more.")
    proved: bool


class SoloOutlook(Outlook):
    version: int
    perfect: Literal["yes", "no", "unknown"] = Field(description="Whether all 24 can be placed. Yes and no are proofs.")


class Hint(BaseModel):
    move: str
    reason: str = Field(description="With `params`, names a fact about the move. More may be added.")
    params: dict[str, Any]
    chance: float | None = Field(description="The mover's chance to win; null alone.")
    proved: bool
    outlook: Outlook | None


class Point(BaseModel):
    chances: list[float] = Field(description="Each seat's chance. Alone, the share of the 24 blocks within reach.")
    proved: bool
    best: str | None


class Decisive(BaseModel):
    ply: int
    seat: int
    played: str
    better: Hint
    before: float
    after: float
    proved: bool


class Review(BaseModel):
    version: int
    done: bool
    points: list[Point | None] = Field(description="The position after each number of moves; null until searched.")
    decisive: Decisive | None


@coach_routes.post("/hint")
async def hint(request: Request, table_id: TableId, token: Token, body: HintRequest) -> Hint:
    """What `expert` would play for the caller's seat, and why. The answer waits for the search."""
    services = services_of(request)
    snapshot, holder = await asyncio.to_thread(services.tables.get_held, table_id, token)
    if body.version != snapshot.table.version:
        raise stale_version(snapshot.table.version, body.version)
    seat = coaching.seat_to_advise(snapshot.table, holder)
    return _hint(await services.coach.advice(snapshot), seat)


@coach_routes.get("/outlook")
async def outlook(request: Request, table_id: TableId) -> SoloOutlook:
    """In Angles alone: how many blocks are within reach, and whether a perfect tower still is."""
    services = services_of(request)
    snapshot, _ = await asyncio.to_thread(services.tables.get, table_id)
    game = snapshot.table.game
    if game.name != "angles" or len(game.players) > 1:
        raise Refused("not-coached", "Only a game of Angles alone has an outlook.")
    if found := None if game.over else (await services.coach.advice(snapshot)).outlook:
        blocks, most, proved = found.blocks, found.most, found.proved
    else:
        most = len(game.view(None).board()["blocks"])
        blocks, proved = most, True
    perfect: Literal["yes", "no", "unknown"] = "no" if most < len(CARDS) else "yes" if proved else "unknown"
    return SoloOutlook(version=snapshot.table.version, blocks=blocks, most=most, proved=proved, perfect=perfect)


@coach_routes.get("/review")
async def review(request: Request, table_id: TableId) -> Review:
    """Starts to search every position of a finished game, and gives what is known so far. Ask again until `done`."""
    services = services_of(request)
    snapshot, _ = await asyncio.to_thread(services.tables.get, table_id)
    coaching.check_over(snapshot.table)
    view = snapshot.table.view()
    if view.name == "stacko" and len(view.players) == 1:
        raise Refused("not-coached", "Stacko alone has no chances to review.")
    line = services.coach.review(snapshot)
    done, decisive = None not in line, None
    if done:
        settled = settle(view, list(filter(None, line)))
        line = list(settled)
        if turning := turning_point(view, settled):
            better = _hint(settled[turning.ply - 1], turning.seat)
            decisive = Decisive(**turning._asdict(), played=view.moves[turning.ply - 1], better=better)
    points = [Point(chances=_rounded(at), proved=at.proved_for_all, best=at.best) if at else None for at in line]
    return Review(version=snapshot.table.version, done=done, points=points, decisive=decisive)


@coach_routes.post("/retry", status_code=201, dependencies=[Depends(within_rate)])
async def retry(request: Request, table_id: TableId, body: RetryRequest) -> models.NewTable:
    """Makes a new table with a finished game as it stood before one move. The new token holds that move's seat."""
    services = services_of(request)
    tables = services.tables
    snapshot, token = await asyncio.to_thread(
        lambda: tables.create(coaching.second_try(tables.get(table_id)[0].table, body.ply))
    )
    services.announce(snapshot, HOST)
    return models.NewTable(id=snapshot.id, token=token)


def _hint(advice: Advice, seat: int) -> Hint:
    assert advice.best and advice.reason
    found = advice.outlook
    return Hint(
        move=advice.best,
        reason=advice.reason.key,
        params=advice.reason.params,
        chance=_rounded(advice)[seat] if len(advice.chances) > 1 else None,
        proved=advice.proved,
        outlook=Outlook(blocks=found.blocks, most=found.most, proved=found.proved) if found else None,
    )


def _rounded(advice: Advice) -> list[float]:
    return [round(chance, 4) for chance in advice.chances]
