"""The parts of one server process that outlive a request, and the chores that keep them right."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta

from sqlalchemy.exc import SQLAlchemyError

from teeter.core.worker import WorkerLost
from teeter.play import Holder
from teeter.server.bot_turns import BotTurns
from teeter.server.classes.store import ClassStore
from teeter.server.coach import Coach
from teeter.server.codes import Codes
from teeter.server.database import cause_of
from teeter.server.desk import Desk
from teeter.server.events import Events
from teeter.server.hub import Hub
from teeter.server.presence import REPORT_SECONDS
from teeter.server.rate import RateLimit
from teeter.server.relay import Relay
from teeter.server.store import Store
from teeter.server.tables import Tables
from teeter.server.thinker import Thinker
from teeter.server.views import Snapshot

log = logging.getLogger("uvicorn.error")

SWEEP_SECONDS = 0.5
HEAL_SECONDS = 3.0
PURGE_SECONDS = 600.0
PRINT_BURST = 120
# The first page loads before the searches take the processor.
PREPARE_SECONDS = 5.0


class Services:
    def __init__(
        self, store: Store, relay: Relay, retention: timedelta | None = None, rate: RateLimit | None = None
    ) -> None:
        self.tables = Tables(store)
        self.hub = Hub(self.tables, relay)
        self.events = Events(self.hub)
        self.thinker = Thinker()
        self.bots = BotTurns(self.tables, self.hub, self.thinker)
        self.coach = Coach(self.thinker)
        self.puzzles = Desk(self.thinker, "puzzles", memory=2_000)
        self.codes = Codes(store.table_with_code)
        self.classes = ClassStore(store)
        self.rate = rate or RateLimit()
        self.print_rate = RateLimit(PRINT_BURST, 0.5)
        # These two count by token, since a whole school may share one address.
        self.class_rate = RateLimit(300, 5)
        self.export_rate = RateLimit(10, 0.1)
        self._relay, self._retention = relay, retention
        self._gap = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        # A full collection would walk all that the compiler has loaded, and hold up every table while it does.
        gc.collect()
        gc.freeze()
        async with self._relay.listening(self.hub.on_message, self._on_gap):
            self.hub.call_the_roll()
            chores = [
                _repeat("Looking for bots' turns", self.bots.sweep, SWEEP_SECONDS),
                _repeat("Checking sockets' views", self.hub.heal, HEAL_SECONDS, sooner=self._gap),
                _repeat("Tidying up", self._tidy, REPORT_SECONDS),
                self._prepare_searches(),
            ]
            if self._retention is not None:
                seconds = min(PURGE_SECONDS, max(1, self._retention.total_seconds()))
                chores.append(_repeat("Deleting old tables and classes", self._purge, seconds))
            tasks = [asyncio.create_task(chore) for chore in chores]
            try:
                yield
            finally:
                for task in tasks:
                    task.cancel()
                self.hub.stop()
                self.bots.stop()
                self.coach.stop()
                self.puzzles.stop()
                self.thinker.stop()

    def announce(self, snapshot: Snapshot, writer: Holder) -> None:
        self.hub.publish(snapshot)
        self.hub.presence.wrote(snapshot.id, writer)
        if snapshot.table.server_to_move:
            self.bots.wake(snapshot.id)

    def _on_gap(self) -> None:
        self.hub.call_the_roll()
        self._gap.set()

    async def _prepare_searches(self) -> None:
        await asyncio.sleep(PREPARE_SECONDS)
        with suppress(WorkerLost):
            await self.thinker.prepare()

    async def _tidy(self) -> None:
        self.thinker.rest()
        self.tables.recent.forget_idle()
        if self._relay.shared:
            self.hub.presence.report()
            self.hub.presence.forget_silent()

    async def _purge(self) -> None:
        assert self._retention is not None
        # A retention that reaches back past the year 1 leaves nothing to delete.
        with suppress(OverflowError):
            for store in (self.tables.store, self.classes):
                while await asyncio.to_thread(store.delete_some, datetime.now(UTC) - self._retention):
                    pass


async def _repeat(
    name: str, chore: Callable[[], Awaitable[None]], seconds: float, sooner: asyncio.Event | None = None
) -> None:
    """No failure ends a chore, and a run of failures is logged once."""
    sooner = sooner or asyncio.Event()
    failing = False
    while True:
        sooner.clear()
        try:
            await chore()
            failing = False
        except Exception as error:
            if not failing and isinstance(error, SQLAlchemyError):
                log.warning("%s waits for the database: %s.", name, cause_of(error))
            elif not failing:
                log.exception("%s failed.", name)
            failing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await sooner.wait()
