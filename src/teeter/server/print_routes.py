"""Things to print: the kit, worksheets, building plans and the block."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field

from teeter import records
from teeter.angles.geometry import CARDS
from teeter.core import View
from teeter.core.worker import WorkerLost
from teeter.learn.course import LESSONS, LEVELS, Switches
from teeter.printing.choices import BLOCK_CUBES, CUBE, KIT_CUBES, SEEDS
from teeter.printing.perfect import perfect_tower
from teeter.server import models
from teeter.server.bodies import RecordRoute
from teeter.server.problems import search_lost
from teeter.server.rate import address_of
from teeter.server.routing import PROBLEMS, TableId, services_of

_TASKS_A_FILE = 64  # Longer worksheets count as several files.

_PDF, _STL = "application/pdf", "model/stl"
# One file at a time, so that printing never takes the threads that moves need.
_press = ThreadPoolExecutor(max_workers=1, thread_name_prefix="press")


async def _within_rate(request: Request) -> None:
    services_of(request).print_rate.admit(address_of(request))


print_routes = APIRouter(
    prefix="/api",
    route_class=RecordRoute,
    responses=PROBLEMS,
    dependencies=[Depends(_within_rate)],
    default_response_class=Response,
)

Lang = Literal["en", "pl", "pt"]
Paper = Literal["a4", "letter"]
Seed = Annotated[int, Query(ge=SEEDS[0], le=SEEDS[-1], description="The same seed gives the same file.")]
_EXAMPLE = {"format": 1, "game": "angles", "players": ["Ada"], "setup": {"hands": [CARDS]}, "moves": ["ES@a3.1"]}


class PlanRequest(models.Strict):
    record: dict[str, Any] = Field(description="An Angles record.", examples=[_EXAMPLE])


def _gives(kind: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {kind: {"schema": {"type": "string", "format": "binary"}}}}}


@print_routes.get("/print/kit", responses=_gives(_PDF))
async def print_kit(
    lang: Lang = "en",
    paper: Paper = "a4",
    cube: Annotated[float, Query(ge=KIT_CUBES[0], le=KIT_CUBES[1], description="In millimetres.")] = CUBE,
) -> Response:
    """The rules, the cards, the field and a net."""
    return await _file("kit.pdf", lambda: _maker("kit").kit(lang, paper, cube))


@print_routes.get("/print/worksheet", responses=_gives(_PDF))
async def print_worksheet(
    request: Request,
    seed: Seed = 1,
    lang: Lang = "en",
    paper: Paper = "a4",
    lesson: Annotated[
        list[str] | None,
        Query(max_length=len(LESSONS), description=f"Any of {', '.join(LESSONS)}. By default, all."),
    ] = None,
    level: Annotated[int, Query(ge=LEVELS[0], le=LEVELS[-1])] = 1,
    tasks: Annotated[int, Query(ge=1, le=40, description="For each lesson.")] = 8,
    flat: bool = False,
    side: Literal["words", "picture"] = "words",
    compass: bool = True,
    fixed_camera: bool = False,
) -> Response:
    """Exercises from the course, with an answer key."""
    for _ in range((tasks * len(lesson or LESSONS) - 1) // _TASKS_A_FILE):
        await _within_rate(request)
    arguments = seed, lang, paper, lesson or LESSONS, level, Switches(flat, side, compass, fixed_camera, tasks)
    return await _file(f"worksheet-{seed}.pdf", lambda: _maker("worksheet").worksheet(*arguments))


@print_routes.get("/print/plan", responses=_gives(_PDF))
async def print_perfect_plan(request: Request, seed: Seed = 1, lang: Lang = "en", paper: Paper = "a4") -> Response:
    """How to build a perfect tower. The answer waits for the search."""
    try:
        view = await services_of(request).thinker.run(perfect_tower, seed)
    except WorkerLost:
        raise search_lost() from None
    return await _file(f"plan-{seed}.pdf", lambda: _maker("plan").plan(view, lang, paper, seed))


@print_routes.post("/print/plan", responses=_gives(_PDF))
async def print_record_plan(body: PlanRequest, lang: Lang = "en", paper: Paper = "a4") -> Response:
    """How to build a record's tower."""
    return await _plan(lambda: records.load(body.record).view(None), lang, paper)


@print_routes.get("/tables/{id}/plan", responses=_gives(_PDF))
async def print_table_plan(request: Request, table_id: TableId, lang: Lang = "en", paper: Paper = "a4") -> Response:
    """How to build a table's tower as it stands. It shows only what a watcher sees."""
    snapshot, _ = await asyncio.to_thread(services_of(request).tables.get, table_id)
    return await _plan(lambda: snapshot.table.game.view(None), lang, paper)


@print_routes.get("/print/block", responses=_gives(_STL))
async def print_block(
    cube: Annotated[float, Query(ge=BLOCK_CUBES[0], le=BLOCK_CUBES[1], description="In millimetres.")] = CUBE,
) -> Response:
    """The block as a binary STL."""
    return await _file("block.stl", lambda: _maker("stl").block_stl(cube))


def _maker(name: str) -> Any:
    # Loaded on first use, and off the event loop, so that the server starts without ReportLab.
    return import_module(f"teeter.printing.{name}")


async def _plan(view: Callable[[], View], lang: str, paper: str) -> Response:
    return await _file("plan.pdf", lambda: _maker("plan").plan(view(), lang, paper))


async def _file(name: str, make: Callable[[], bytes]) -> Response:
    content = await asyncio.get_running_loop().run_in_executor(_press, make)
    headers = {"Content-Disposition": f'attachment; filename="angles-{name}"', "Cache-Control": "no-store"}
    return Response(content, headers=headers, media_type=_STL if name.endswith(".stl") else _PDF)
