"""Hints, and the reviews that are under way."""

import asyncio
from collections.abc import Hashable

from teeter.bots.coach import Advice, advise
from teeter.server.desk import RETRY_SECONDS, WAITING, Desk
from teeter.server.problems import Refused
from teeter.server.rate import too_many
from teeter.server.thinker import Thinker
from teeter.server.views import Snapshot

POSITIONS_IN_MEMORY = 20_000


class Coach:
    """Use it from the event loop only."""

    def __init__(self, thinker: Thinker) -> None:
        self._desk = Desk(thinker, "hints", POSITIONS_IN_MEMORY)
        self._reviews: dict[Hashable, asyncio.Task[None]] = {}
        # All reviews together ask one question at a time, so that a hint waits for no more.
        self._reviewing = asyncio.Semaphore()

    async def advice(self, snapshot: Snapshot) -> Advice:
        game = snapshot.table.game
        return await self._desk.ask(advise, game.view(None), key=_key(snapshot, len(game.moves)))

    def review(self, snapshot: Snapshot) -> list[Advice | None]:
        """What is known so far of each position of the game. The rest is searched in the background."""
        keys = [_key(snapshot, ply) for ply in range(len(snapshot.table.game.moves) + 1)]
        line: list[Advice | None] = list(map(self._desk.known, keys))
        if None in line and keys[-1] not in self._reviews:
            if len(self._reviews) >= WAITING:
                raise too_many(RETRY_SECONDS, "games are being reviewed")
            self._reviews[keys[-1]] = asyncio.create_task(self._review(snapshot, keys))
        return line

    def stop(self) -> None:
        self._desk.stop()
        for task in self._reviews.values():
            task.cancel()

    async def _review(self, snapshot: Snapshot, keys: list[Hashable]) -> None:
        try:
            for ply in reversed(range(len(keys))):
                async with self._reviewing:
                    if self._desk.known(keys[ply]) is None:
                        game = await asyncio.to_thread(snapshot.table.game.at, ply)
                        await self._desk.ask(advise, game.view(None), key=keys[ply])
        except Refused:
            pass  # Whoever asks again starts it again.
        finally:
            del self._reviews[keys[-1]]


def _key(snapshot: Snapshot, ply: int) -> Hashable:
    return snapshot.id, snapshot.table.game_number, " ".join(snapshot.table.game.moves[:ply])
