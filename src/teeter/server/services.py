"""The parts of one server process that outlive a request."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from teeter.server.bot_turns import BotTurns
from teeter.server.live import Hub
from teeter.server.rate import RateLimit
from teeter.server.store import Store
from teeter.server.tables import Tables
from teeter.server.views import Snapshot

if TYPE_CHECKING:
    from teeter.server.relay import Relay


class Services:
    def __init__(
        self, store: Store, relay: "Relay", retention: timedelta | None = None, rate: RateLimit | None = None
    ) -> None:
        self.tables, self.hub, self.rate = Tables(store), Hub(), rate or RateLimit()
        self.bots = BotTurns(self.tables, self.hub)
        self._relay, self._retention = relay, retention

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self.bots.running():
            yield

    def announce(self, snapshot: Snapshot) -> None:
        self.hub.publish(snapshot)
        if snapshot.table.server_to_move:
            self.bots.wake(snapshot.id)
