"""What waits to be sent on one socket. It is bounded, so a slow reader misses messages and holds nobody up."""

import asyncio
from collections import deque
from typing import Literal

from teeter.service.tables import Holder, Snapshot

Kind = Literal["view", "reaction", "presence", "hand", "pong"]
# Past its limit, a kind loses its oldest. Views are whole, so the newest is enough to go on from.
BACKLOG: dict[Kind, int] = {"view": 32, "reaction": 16, "presence": 1, "hand": 1, "pong": 1}


class SendQueue:
    __slots__ = ("_ready", "_waiting", "events", "gone", "holder")

    def __init__(self, holder: Holder | None, events: bool) -> None:
        self.holder = holder
        self.events = events
        self.gone = False
        self._waiting: deque[tuple[Kind, Snapshot | str]] = deque()
        self._ready = asyncio.Event()

    def put(self, kind: Kind, message: Snapshot | str) -> None:
        if kind != "view" and not self.events:
            return
        alike = [place for place, (other, _) in enumerate(self._waiting) if other == kind]
        if len(alike) >= BACKLOG[kind]:
            del self._waiting[alike[0]]
        self._waiting.append((kind, message))
        self._ready.set()

    def end(self) -> None:
        """The table has been deleted."""
        self.gone = True
        self._ready.set()

    async def get(self) -> str | None:
        """The next message's text, or None once the table is gone."""
        while not self._waiting:
            if self.gone:
                return None
            self._ready.clear()
            await self._ready.wait()
        _, message = self._waiting.popleft()
        return message if isinstance(message, str) else message.view(self.holder)
