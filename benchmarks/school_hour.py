"""Who is in the school benchmark, and what each of them does."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from datetime import date, timedelta
from time import perf_counter

from benchmarks.client import Failed
from benchmarks.crowd import Crowd
from benchmarks.link import Link
from benchmarks.players import Table
from benchmarks.pupils import Classroom, Pupil
from benchmarks.random_play import stages

GAMES = ("stacko", "angles")
# The week's slowest puzzle to make is Saturday's.
SATURDAY = date(2027, 1, 2)
REVIEW_POLL_SECONDS = 1
# Lets the server finish with one person before the next acts alone.
GAP_SECONDS = 0.005


@dataclass(frozen=True)
class School:
    pupils: int = 35
    strong_tables: int = 15
    medium_tables: int = 5
    hint_tables: int = 5
    reviews: int = 3
    puzzlers: int = 10
    worksheets: int = 35
    turns: int = 24
    beat_seconds: float = 5


WHOLE_SCHOOL = School()


class Hour:
    """The seed decides the tasks, the worksheets, the puzzle, the reviewed games and where each table starts."""

    def __init__(self, link: Link, school: School, seed: int) -> None:
        self.link, self._school = link, school
        self._rng = rng = random.Random(seed)
        levels = [("expert", "hard")[number // 2 % 2] for number in range(school.strong_tables)]
        # Those who ask for hints play `easy`, which needs no search.
        levels += ["medium"] * school.medium_tables + ["easy"] * school.hint_tables
        tables = [
            Table(link, GAMES[number % 2], level, rng.getrandbits(64), hints=level == "easy")
            for number, level in enumerate(levels)
        ]
        self.crowd = Crowd(tables, Classroom(link, school.pupils, rng.getrandbits(64)))
        self._finished = [stages(GAMES[number % 2], rng)[-1] for number in range(school.reviews)]
        self._sheets = [rng.randrange(1, 10**6) for _ in range(school.worksheets)]
        self._day = SATURDAY + timedelta(weeks=seed % 1000)

    async def sit(self) -> None:
        await self.crowd.sit()
        self._reviewed = [
            await self.link.ask("sitting", "tables", {"record": game.record()}) for game in self._finished
        ]
        self.link.seconds.clear()

    async def alone(self) -> None:
        """One request at a time."""
        for _ in range(self._school.turns):
            for person in self.crowd.people:
                await person.act()
                await asyncio.sleep(GAP_SECONDS)
        await self._timed("reviews", self._review_in_turn)
        for _ in range(self._school.puzzlers):
            await self._open_puzzle()
        await self._timed("printing", self._print)

    def together(self) -> list[Coroutine[None, None, None]]:
        """Each person starts at a random moment of the first beat."""
        return [
            *(self._keep_acting(person, self._offset()) for person in self.crowd.people),
            *(self._open_puzzle(self._offset()) for _ in range(self._school.puzzlers)),
            self._timed("reviews", self._review_at_once),
            self._timed("printing", self._print),
        ]

    def _offset(self) -> float:
        return self._rng.uniform(0, self._school.beat_seconds)

    async def _keep_acting(self, person: Table | Pupil, wait: float) -> None:
        """Somebody who was kept waiting for longer than a beat acts again at once."""
        for _ in range(self._school.turns):
            await asyncio.sleep(wait)
            start = perf_counter()
            await person.act()
            wait = start + self._school.beat_seconds - perf_counter()

    async def _timed(self, job: str, work: Callable[[], Awaitable[None]]) -> None:
        start = perf_counter()
        await work()
        self.link.seconds[job].append(perf_counter() - start)

    async def _review_in_turn(self) -> None:
        for table in self._reviewed:
            await self._review(table["id"])

    async def _review_at_once(self) -> None:
        await asyncio.gather(*(self._review(table["id"]) for table in self._reviewed))

    async def _review(self, table_id: str) -> None:
        while True:
            if (await self.link.ask("review", f"tables/{table_id}/review"))["done"]:
                return
            await asyncio.sleep(REVIEW_POLL_SECONDS)

    async def _open_puzzle(self, wait: float = 0) -> None:
        await asyncio.sleep(wait)
        await self.link.ask("puzzle", f"puzzles/daily-{self._day}")

    async def _print(self) -> None:
        for seed in self._sheets:
            content = await self.link.ask("worksheet", f"print/worksheet?seed={seed}")
            if not content.rstrip().endswith(b"%%EOF"):
                raise Failed("A worksheet is not a whole PDF.")
