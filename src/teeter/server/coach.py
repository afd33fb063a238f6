"""Hints and reviews: shares the searches out, and remembers what they found."""

import asyncio
from collections import OrderedDict
from collections.abc import Hashable

from teeter.bots.coach import Advice, advise, final_advice
from teeter.core import View
from teeter.core.worker import WorkerLost
from teeter.server.problems import Refused
from teeter.server.rate import too_many
from teeter.server.thinker import Thinker
from teeter.server.views import Snapshot

POSITIONS_IN_MEMORY = 20_000
WAITING_HINTS = 100
WAITING_REVIEWS = 100
RETRY_SECONDS = 10


class Coach:
    """Use it from the event loop only."""

    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        self._known: OrderedDict[Hashable, Advice] = OrderedDict()
        self._hints: dict[Hashable, asyncio.Task[Advice]] = {}
        self._reviews: dict[Hashable, asyncio.Task[None]] = {}
        # All reviews together keep only one search in the queue, so that play goes first.
        self._reviewing = asyncio.Semaphore()

    async def advice(self, snapshot: Snapshot) -> Advice:
        """On the present position. Everyone who asks for it meanwhile waits for the same search."""
        key = _key(snapshot, len(snapshot.table.game.moves))
        if key in self._known:
            return self._known[key]
        if key not in self._hints:
            if len(self._hints) >= WAITING_HINTS:
                raise too_many(RETRY_SECONDS, "hints are being worked out")
            self._hints[key] = asyncio.create_task(self._search(key, snapshot.table.game.view(None)))
            self._hints[key].add_done_callback(lambda _: self._hints.pop(key))
        return await asyncio.shield(self._hints[key])

    def review(self, snapshot: Snapshot) -> list[Advice | None]:
        """What is known so far of each position of the game. The rest is searched in the background."""
        keys = [_key(snapshot, ply) for ply in range(len(snapshot.table.game.moves) + 1)]
        line = list(map(self._known.get, keys))
        if None in line and keys[-1] not in self._reviews:
            if len(self._reviews) >= WAITING_REVIEWS:
                raise too_many(RETRY_SECONDS, "games are being reviewed")
            self._reviews[keys[-1]] = asyncio.create_task(self._review(snapshot, keys))
        return line

    def stop(self) -> None:
        for task in (*self._hints.values(), *self._reviews.values()):
            task.cancel()

    async def _review(self, snapshot: Snapshot, keys: list[Hashable]) -> None:
        game = snapshot.table.game
        try:
            for ply in reversed(range(len(keys))):
                async with self._reviewing:
                    if keys[ply] not in self._known:
                        await self._search(keys[ply], (await asyncio.to_thread(game.at, ply)).view(None))
        except Refused:
            pass  # Whoever asks again starts it again.
        finally:
            del self._reviews[keys[-1]]

    async def _search(self, key: Hashable, view: View) -> Advice:
        try:
            advice = final_advice(view) if view.over else await self._thinker.run(advise, view)
        except WorkerLost:
            raise Refused("search-lost", "The search was cut off. Ask again.", {"Retry-After": "2"}) from None
        self._known[key] = advice
        if len(self._known) > POSITIONS_IN_MEMORY:
            self._known.popitem(last=False)
        return advice


def _key(snapshot: Snapshot, ply: int) -> Hashable:
    return snapshot.id, snapshot.table.game_number, " ".join(snapshot.table.game.moves[:ply])
