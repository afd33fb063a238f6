"""The puzzles' verbs. They store nothing: each request names the puzzle and the player's moves so far."""

from dataclasses import dataclass, field
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from teeter.core.shapes import Closed, Field
from teeter.learn import puzzles
from teeter.learn.puzzles.attempt import Status
from teeter.service.errors import Refused
from teeter.service.messages import checked
from teeter.service.positions import Position, position_of
from teeter.service.searches import Job, SearchCache, Workers, compiled_for

EXAMPLES = ["tower-easy-7", "stacko-2-7", "angles-1-7", "daily-2026-12-25"]
_CACHED_RESULTS = 2_000


@dataclass(frozen=True)
class PuzzleMoves(Closed):
    moves: Annotated[
        list[Annotated[str, Field(maxLength=100)]],
        Field("The player's own moves so far, without the defender's.", maxItems=12),
    ] = field(default_factory=list)


class Puzzle(TypedDict):
    kind: Annotated[str, Field(enum=[*puzzles.LEVELS])]
    level: Annotated[str, Field("A tower's grade, or the n of a win in n.")]
    goal: Annotated[int, Field("How many moves the player has to make: the cards left, or n.")]
    tries: Annotated[float | None, Field("A tower's difficulty: the tries that greedy play needs on average.")]
    position: Position
    reused_day: NotRequired[Annotated[str, Field("Only from a puzzle book that lacks this day: the day it gave.")]]


class PuzzleStep(TypedDict):
    status: Status
    positions: Annotated[list[Position], Field("After the last move, and after each reply to it.")]


class PuzzleSolution(TypedDict):
    keep: Annotated[int, Field("How many of the moves sent it goes on from.")]
    moves: Annotated[list[str], Field("The player's own moves from there to the end.")]


class Puzzles:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self.searches = SearchCache(workers, _CACHED_RESULTS)

    async def get(self, name: str) -> Puzzle:
        found = await self._named(name)
        position = position_of(found.game.view(None))
        return Puzzle(
            kind=found.name.kind, level=found.name.level, goal=found.goal, tries=found.tries, position=position
        )

    async def move(self, name: str, body: object) -> PuzzleStep:
        moves = tuple(checked(PuzzleMoves, body).moves)
        found = await self._named(name)
        # A move in a tower puzzle needs no search, and so need not wait for one.
        if found.name.kind == "tower":
            status, games = await self._workers.call(puzzles.attempt, found, moves)
        else:
            status, games = await self.searches.get(_job(found.name), puzzles.attempt, found, moves)
        return {"status": status, "positions": [position_of(game.view(None)) for game in games]}

    async def solution(self, name: str, body: object) -> PuzzleSolution:
        moves = tuple(checked(PuzzleMoves, body).moves)
        found = await self._named(name)
        way = await self.searches.get(_job(found.name), puzzles.way_on, found, moves)
        return {"keep": way.keep, "moves": way.moves}

    async def _named(self, written: str) -> puzzles.Puzzle:
        if (name := puzzles.read_name(written)) is None:
            raise Refused("no-such-puzzle", f"No puzzle has that name. Names look like {', '.join(EXAMPLES)}.")
        return await self._find(name, written)

    async def _find(self, name: puzzles.Name, written: str) -> puzzles.Puzzle:
        return await self.searches.get(_job(name), puzzles.make, name)


def _job(name: puzzles.Name) -> Job:
    return Job("puzzle", "angles-search" if name.kind == "tower" else compiled_for(name.kind, search=False))
