"""Things to print: the kit, worksheets, building plans and the block."""

import asyncio
import math
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Request, Response

from teeter import records
from teeter.angles.geometry import CARDS
from teeter.core import Json, View
from teeter.core.shapes import Closed, Field
from teeter.learn.course import LESSONS, LEVELS, Switches
from teeter.learn.course.task import TASKS, Side
from teeter.printing.choices import BLOCK_CUBES, CUBE, KIT_CUBES, SEEDS
from teeter.printing.perfect import perfect_tower
from teeter.server.http.bodies import RecordRoute, read_sent
from teeter.server.http.rate import address_of
from teeter.server.routes.common import GameNumber, Id, Sent, router, state_of
from teeter.server.routes.waiting import while_connected
from teeter.server.search.inside import make_file
from teeter.service.messages import checked
from teeter.service.searches import Job
from teeter.texts import Language

_TASKS_A_FILE = 64  # Longer worksheets count as several files.

_PDF, _STL = "application/pdf", "model/stl"


async def _within_rate(request: Request) -> None:
    state_of(request).limits.prints.admit(address_of(request))


def _count_as_several(request: Request, files: int) -> None:
    """For a request that has been counted once. A refused one costs nothing, or asking again might never succeed."""
    limit, address = state_of(request).limits.prints, address_of(request)
    with ExitStack() as refunds:
        for _ in range(files - 1):
            refunds.callback(limit.refund, address)
            limit.admit(address)
        refunds.pop_all()


routes = router("/api", RecordRoute, dependencies=[Depends(_within_rate)], default_response_class=Response)

Paper = Literal["a4", "letter"]
Seed = Annotated[int, Query(ge=SEEDS[0], le=SEEDS[-1], description="The same seed gives the same file.")]
_EXAMPLE = {"format": 1, "game": "angles", "players": ["Ada"], "setup": {"hands": [CARDS]}, "moves": ["ES@a3.1"]}


@dataclass(frozen=True)
class PlanRequest(Closed):
    record: Annotated[Json, Field("An Angles record.", examples=[_EXAMPLE])]


def _gives(kind: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {kind: {"schema": {"type": "string", "format": "binary"}}}}}


@routes.get("/print/kit", responses=_gives(_PDF))
async def print_kit(
    request: Request,
    lang: Language = "en",
    paper: Paper = "a4",
    cube: Annotated[float, Query(ge=KIT_CUBES[0], le=KIT_CUBES[1], description="In millimetres.")] = CUBE,
) -> Response:
    """The rules, the cards, the field and a net."""
    return await _file(request, "kit.pdf", "kit:kit", lang, paper, cube)


@routes.get("/print/worksheet", responses=_gives(_PDF))
async def print_worksheet(
    request: Request,
    seed: Seed = 1,
    lang: Language = "en",
    paper: Paper = "a4",
    lesson: Annotated[
        list[str] | None,
        Query(max_length=len(LESSONS), description=f"Any of {', '.join(LESSONS)}. By default, all."),
    ] = None,
    level: Annotated[int, Query(ge=LEVELS[0], le=LEVELS[-1])] = 1,
    tasks: Annotated[int, Query(ge=TASKS[0], le=TASKS[-1], description="For each lesson.")] = 8,
    flat: bool = False,
    side: Side = "words",
    compass: bool = True,
    fixed_camera: bool = False,
) -> Response:
    """Exercises from the course, with an answer key."""
    _count_as_several(request, math.ceil(tasks * len(lesson or LESSONS) / _TASKS_A_FILE))
    arguments = seed, lang, paper, lesson or LESSONS, level, Switches(flat, side, compass, fixed_camera, tasks)
    return await _file(request, f"worksheet-{seed}.pdf", "worksheet:worksheet", *arguments)


@routes.get("/print/plan", responses=_gives(_PDF))
async def print_perfect_plan(request: Request, seed: Seed = 1, lang: Language = "en", paper: Paper = "a4") -> Response:
    """How to build a perfect tower. The answer waits for the search."""
    view = await while_connected(
        request, state_of(request).plans.get(Job("plan", "angles-search"), perfect_tower, seed)
    )
    return await _file(request, f"plan-{seed}.pdf", "plan:plan", view, lang, paper, seed)


@routes.post("/print/plan", responses=_gives(_PDF))
async def print_record_plan(
    request: Request, body: Sent[PlanRequest], lang: Language = "en", paper: Paper = "a4"
) -> Response:
    """How to build a record's tower."""
    view = await read_sent(request, body, _view_of_record)
    return await _file(request, "plan.pdf", "plan:plan", view, lang, paper)


@routes.get("/tables/{id}/plan", responses=_gives(_PDF))
async def print_table_plan(
    request: Request, table_id: Id, lang: Language = "en", paper: Paper = "a4", game: GameNumber = None
) -> Response:
    """How to build a table's tower as it stands. It shows only what a watcher sees."""
    snapshot, _ = await asyncio.to_thread(state_of(request).tables.saved.get_game, table_id, None, game)
    return await _file(request, "plan.pdf", "plan:plan", snapshot.table.game.view(None), lang, paper)


@routes.get("/print/block", responses=_gives(_STL))
async def print_block(
    request: Request,
    cube: Annotated[float, Query(ge=BLOCK_CUBES[0], le=BLOCK_CUBES[1], description="In millimetres.")] = CUBE,
) -> Response:
    """The block as a binary STL."""
    return await _file(request, "block.stl", "stl:block_stl", cube)


def _view_of_record(body: object) -> View:
    return records.load(checked(PlanRequest, body).record).view(None)


async def _file(request: Request, name: str, maker: str, *arguments: object) -> Response:
    making = state_of(request).workers.search(Job("print"), make_file, maker, *arguments)
    content = await while_connected(request, making)
    headers = {"Content-Disposition": f'attachment; filename="angles-{name}"'}
    return Response(content, headers=headers, media_type=_STL if name.endswith(".stl") else _PDF)
