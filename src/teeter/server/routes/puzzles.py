"""The puzzles' routes."""

from typing import Annotated

from fastapi import Path, Request, Response

from teeter.server.routes.common import LIMITED_BY_ADDRESS, Sent, answer, router, state_of
from teeter.server.routes.waiting import while_connected
from teeter.service.puzzles import EXAMPLES, Puzzle, PuzzleMoves, PuzzleSolution, PuzzleStep

routes = router("/api/puzzles/{puzzle}", dependencies=LIMITED_BY_ADDRESS)

Name = Annotated[str, Path(alias="puzzle", examples=EXAMPLES)]


@routes.get("", response_model=Puzzle)
async def puzzle(request: Request, name: Name) -> Response:
    """The puzzle of that name, the same on every server. The answer waits until it is made."""
    return answer(await while_connected(request, state_of(request).puzzles.get(name)))


@routes.post("/moves", response_model=PuzzleStep)
async def puzzle_moves(request: Request, name: Name, body: Sent[PuzzleMoves]) -> Response:
    """Judges the last of the moves, and gives the defender's replies."""
    return answer(await while_connected(request, state_of(request).puzzles.move(name, body)))


@routes.post("/solution", response_model=PuzzleSolution)
async def puzzle_solution(request: Request, name: Name, body: Sent[PuzzleMoves]) -> Response:
    """A solution that keeps as many of the moves as it can."""
    return answer(await while_connected(request, state_of(request).puzzles.solution(name, body)))
