"""Everybody who uses a server in one run: tables and a class."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass

from benchmarks.link import Link
from benchmarks.players import Table
from benchmarks.pupils import Classroom, Pupil

FAULTS = ("moves_lost", "moves_doubled", "answers_lost", "answers_doubled", "answers_out_of_order", "sockets_astray")


@dataclass(frozen=True)
class Crowd:
    tables: list[Table]
    classroom: Classroom

    @property
    def people(self) -> list[Table | Pupil]:
        return [*self.tables, *self.classroom.pupils]

    async def sit(self) -> None:
        await self.classroom.sit()
        for table in self.tables:
            await table.sit()

    def leave(self) -> None:
        for table in self.tables:
            table.leave()

    async def audit(self, port: int) -> dict[str, int]:
        """Ask a server that has just started, so that its answers come from the store and not from a cache."""
        link = Link(port)
        found: Counter[str] = await self.classroom.audit(link)
        for table in self.tables:
            found.update(await table.audit(link))
        return {name: found[name] for name in ("moves_checked", "answers_checked", *FAULTS)}


async def finish(work: Iterable[Awaitable[None]], seconds: float) -> list[str]:
    """Runs all the work at once. Gives a line for each piece that failed, or that was stopped when the time ran out."""
    tasks = [asyncio.wait_for(piece, seconds) for piece in work]
    return [repr(error) for error in await asyncio.gather(*tasks, return_exceptions=True) if error]
