"""What waits to be sent on one socket. It is bounded, so a slow reader misses messages and holds nobody up."""

import asyncio
from collections import OrderedDict, deque
from typing import Literal

from teeter.service.tables import Holder, Snapshot

Kind = Literal["view", "reaction", "presence", "hand", "pong"]
# Past its limit, a kind loses its oldest. Views are whole, so the newest is enough to go on from.
BACKLOG: dict[Kind, int] = {"view": 32, "reaction": 16, "presence": 1, "hand": 1, "pong": 1}
Ending = Literal["no-such-table", "went-back"]
WAKES_IN_A_TURN = 25


class Pacer:
    """Wakes a few senders in each turn of the event loop, so that a crowd's sockets hold up no request."""

    def __init__(self) -> None:
        self._waiting: OrderedDict[asyncio.Event, None] = OrderedDict()

    def wake(self, sender: asyncio.Event) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._wake_some)
        self._waiting[sender] = None

    def _wake_some(self) -> None:
        for _ in range(min(WAKES_IN_A_TURN, len(self._waiting))):
            self._waiting.popitem(last=False)[0].set()
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._wake_some)


class SendQueue:
    __slots__ = ("_ready", "_waiting", "ended", "events", "holder")

    def __init__(self, holder: Holder | None, events: bool) -> None:
        self.holder = holder
        self.events = events
        self.ended: Ending | None = None
        self._waiting: deque[tuple[Kind, Snapshot | str]] = deque()
        self._ready = asyncio.Event()

    def put(self, kind: Kind, message: Snapshot | str, pacer: Pacer | None = None) -> None:
        if kind != "view" and not self.events:
            return
        alike = [place for place, (other, _) in enumerate(self._waiting) if other == kind]
        if len(alike) >= BACKLOG[kind]:
            del self._waiting[alike[0]]
        self._waiting.append((kind, message))
        if pacer:
            pacer.wake(self._ready)
        else:
            self._ready.set()

    def end(self, why: Ending) -> None:
        self.ended = why
        self._ready.set()

    async def get(self) -> str | None:
        """The next message's text, or None once the queue has ended."""
        while not self._waiting:
            if self.ended:
                return None
            self._ready.clear()
            await self._ready.wait()
        _, message = self._waiting.popleft()
        return message if isinstance(message, str) else message.view(self.holder)
