"""Kills a server at random moments while people use it over a bad network, and then checks all that it has stored."""

import asyncio
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from benchmarks.client import Failed
from benchmarks.crowd import FAULTS, Crowd, finish
from benchmarks.forked import ForkedServer
from benchmarks.players import Table
from benchmarks.processes import wait_until_compiled
from benchmarks.pupils import Classroom, Pupil
from benchmarks.soak_link import BadLink

KILLS = 200
PUPILS = 4
OPPONENTS = (None, None, "random", "easy")
# Each server acknowledges this many moves and this many answers, and then lives for a random time more.
WRITES_IN_A_LIFE = 3
LONGEST_LIFE_SECONDS = 0.2
LONGEST_THOUGHT_SECONDS = 0.1
PATIENCE_SECONDS = 60
MISHAPS = ("writes_killed", "requests_cut", "answers_cut", "sockets_cut", "sent_twice_at_once", "sent_again_later")


def measure(seed: int, kills: int = KILLS) -> dict[str, object]:
    start = perf_counter()
    with tempfile.TemporaryDirectory() as folder, ForkedServer(Path(folder)) as server:
        # Otherwise every new server would start to compile again.
        wait_until_compiled(server.port)
        figures = asyncio.run(Soak(server, seed).run(kills))
    return {"seconds": round(perf_counter() - start), **figures}


class Soak:
    def __init__(self, server: ForkedServer, seed: int) -> None:
        self._server, self._rng = server, random.Random(seed)
        self._link = link = BadLink(server.port, self._seed())
        tables = [Table(link, game, bot, self._seed()) for game in ("stacko", "angles") for bot in OPPONENTS]
        self._crowd = Crowd(tables, Classroom(link, PUPILS, self._seed()))
        self._errors: list[str] = []

    async def run(self, kills: int) -> dict[str, object]:
        link, crowd = self._link, self._crowd
        await asyncio.wait_for(crowd.sit(), PATIENCE_SECONDS)
        link.faulty = True
        acting = [asyncio.create_task(self._keep_acting(person, self._seed())) for person in crowd.people]
        while link.counts["kills"] < kills and not self._errors:
            await self._let_live()
            await self._kill_and_start()
            link.counts["kills"] += 1
        link.faulty = False
        unfinished = await finish(acting, PATIENCE_SECONDS)
        crowd.leave()
        await self._kill_and_start()
        audit = await asyncio.wait_for(crowd.audit(self._server.port), PATIENCE_SECONDS)
        errors = self._errors + unfinished
        if "Traceback" in self._server.errors:
            errors.append(self._server.errors)
        for error in errors[:5]:
            print(error, file=sys.stderr)
        counts = {name: link.counts[name] for name in ("kills", *MISHAPS, "retries")}
        # A run in which the faults missed the writes would prove nothing.
        tried = all(counts[name] for name in MISHAPS)
        met = tried and not errors and not any(audit[fault] for fault in FAULTS)
        return {**counts, **audit, "errors": len(errors), "met": met}

    def _seed(self) -> int:
        return self._rng.getrandbits(64)

    async def _keep_acting(self, person: Table | Pupil, seed: int) -> None:
        """The last act comes after the last fault, so that no new connection hides a socket that has gone deaf."""
        rng = random.Random(seed)
        try:
            while self._link.faulty:
                await person.act()
                await asyncio.sleep(rng.uniform(0, LONGEST_THOUGHT_SECONDS))
            await person.act()
        except Failed as error:
            self._errors.append(repr(error))

    async def _let_live(self) -> None:
        """Ends at a random moment at which a write is waiting for its answer."""
        link = self._link
        goals = {kind: len(link.seconds[kind]) + WRITES_IN_A_LIFE for kind in ("move", "answer")}
        await self._until(lambda: all(len(link.seconds[kind]) >= goal for kind, goal in goals.items()))
        await asyncio.sleep(self._rng.uniform(0, LONGEST_LIFE_SECONDS))
        await self._until(lambda: link.writes_in_flight > 0)

    async def _until(self, ready: Callable[[], bool]) -> None:
        deadline = perf_counter() + PATIENCE_SECONDS
        while not (ready() or self._errors):
            if perf_counter() > deadline:
                self._errors.append("The server stopped taking moves or answers.")
            await asyncio.sleep(0.001)

    async def _kill_and_start(self) -> None:
        self._server.kill()
        await asyncio.to_thread(self._server.start)
