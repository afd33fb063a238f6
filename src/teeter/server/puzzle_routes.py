"""The puzzles' routes. They store nothing: each request names the puzzle and the player's moves so far."""

import asyncio
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path, Request
from pydantic import BaseModel, Field

from teeter.core import Game
from teeter.learn import puzzles
from teeter.server import models
from teeter.server.bodies import JsonRoute
from teeter.server.problems import Refused
from teeter.server.routing import PROBLEMS, never_cached, services_of, within_rate

puzzle_routes = APIRouter(
    prefix="/api/puzzles/{puzzle}",
    route_class=JsonRoute,
    responses=PROBLEMS,
    dependencies=[Depends(never_cached), Depends(within_rate)],
)

_EXAMPLES = ["tower-easy-7", "stacko-2-7", "angles-1-7", "daily-2026-12-25"]
PuzzleName = Annotated[str, Path(alias="puzzle", examples=_EXAMPLES)]


class PuzzleMoves(models.Strict):
    moves: list[Annotated[str, Field(max_length=100)]] = Field(
        default=[], max_length=12, description="The player's own moves so far, without the defender's."
    )


class PuzzlePosition(BaseModel):
    """The keys mean what they do in a table's view."""

    game: str
    options: dict[str, str]
    moves: list[str]
    movers: list[int]
    to_move: int | None
    legal: list[str]
    over: bool
    winners: list[int]
    board: dict[str, Any]


class Puzzle(BaseModel):
    kind: str = Field(description="`tower`, `stacko` or `angles`.")
    level: str = Field(description="A tower's grade, or the n of a win in n.")
    goal: int = Field(description="The player's own moves: the cards left, or n.")
    tries: float | None = Field(description="A tower's difficulty: the tries that greedy play needs on average.")
    position: PuzzlePosition


class PuzzleStep(BaseModel):
    status: Literal["playing", "solved", "wrong", "stuck"]
    positions: list[PuzzlePosition] = Field(description="After the last move, and after each reply to it.")


class PuzzleSolution(BaseModel):
    keep: int = Field(description="How many of the moves sent it goes on from.")
    moves: list[str] = Field(description="The player's own moves from there to the end.")


@puzzle_routes.get("")
async def puzzle(request: Request, name: PuzzleName) -> Puzzle:
    """The puzzle of that name, the same on every server. The answer waits until it is made."""
    found = await _named(request, name)
    kind, level, _ = found.name
    return Puzzle(kind=kind, level=level, goal=found.goal, tries=found.tries, position=_position(found.game))


@puzzle_routes.post("/moves")
async def puzzle_moves(request: Request, name: PuzzleName, body: PuzzleMoves) -> PuzzleStep:
    """Judges the last of the moves, and gives the defender's replies."""
    found = await _named(request, name)
    # A tower's move needs no search, and so need not wait for one.
    run = asyncio.to_thread if found.name.kind == "tower" else services_of(request).puzzles.ask
    status, games = await run(puzzles.attempt, found, tuple(body.moves))
    return PuzzleStep(status=status, positions=[_position(game) for game in games])


@puzzle_routes.post("/solution")
async def puzzle_solution(request: Request, name: PuzzleName, body: PuzzleMoves) -> PuzzleSolution:
    """A solution that keeps as many of the moves as it can."""
    way = await services_of(request).puzzles.ask(puzzles.way_on, await _named(request, name), tuple(body.moves))
    return PuzzleSolution(keep=way.keep, moves=way.moves)


async def _named(request: Request, written: str) -> puzzles.Puzzle:
    name = puzzles.read_name(written)
    if name is None:
        raise Refused("no-such-puzzle", f"No puzzle has that name. Names look like {', '.join(_EXAMPLES)}.")
    return await services_of(request).puzzles.ask(puzzles.make, name)


def _position(game: Game) -> PuzzlePosition:
    return PuzzlePosition(
        game=game.name,
        options=game.options,
        moves=game.moves,
        movers=game.movers,
        to_move=game.to_move,
        legal=game.legal_moves(),
        over=game.over,
        winners=game.winners,
        board=game.view(None).board(),
    )
