"""The parts of one server process that outlive a request, and the background jobs that keep them right."""

import asyncio
import gc
import threading
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta

from teeter.server.compiling.compiler import Compiler
from teeter.server.db.store import SqlStore
from teeter.server.garbage import collect_garbage
from teeter.server.http.rate import RateLimits
from teeter.server.http.threads import RequestThreads, switch_threads_often
from teeter.server.http.uploads import Uploads
from teeter.server.live.events import Events
from teeter.server.live.hub import Hub
from teeter.server.live.presence import NOBODY, REPORT_SECONDS
from teeter.server.live.relay import Relay
from teeter.server.search.bot_turns import BotTurns
from teeter.server.search.worker import SearchWorker
from teeter.server.tasks import log, repeat
from teeter.service.classes import Classes, Learning, Teaching
from teeter.service.classes.teaching import UNDO_SECONDS
from teeter.service.coach import Coach
from teeter.service.errors import Refused
from teeter.service.puzzles import Puzzles
from teeter.service.searches import SearchCache
from teeter.service.tables import Holder, Snapshot, Tables

CACHED_PLANS = 50
DUE_SECONDS = 0.5
CHECK_SECONDS = 3.0
DELETE_SECONDS = 600.0


class ServerState:
    """It is also the tables' Audience."""

    def __init__(self, store: SqlStore, relay: Relay, retention: timedelta | None = None) -> None:
        self.store, self._relay, self._retention = store, relay, retention
        self.compiler = Compiler()
        self.workers = SearchWorker(self.compiler)
        self.tables = Tables(store, self)
        self.classes, self.teaching, self.learning = Classes(store), Teaching(store), Learning(store)
        self.coach = Coach(self.tables, self.workers)
        self.puzzles = Puzzles(self.workers)
        self.plans = SearchCache(self.workers, CACHED_PLANS)
        self.hub = Hub(self.tables.saved, store, relay, self._mind_the_clock)
        self.events = Events(self.hub)
        self.uploads = Uploads()
        self.limits = RateLimits()
        self.readers, self.writers = RequestThreads("reads"), RequestThreads("writes")
        self._bots = BotTurns(self.tables, self.workers, lambda table_id: self.hub.presence.at(table_id) != NOBODY)
        self._relay_was_down = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop, self._loop_thread = asyncio.get_running_loop(), threading.get_ident()
        switch_threads_often()
        async with self._relay.listening(self.hub.on_message, self._on_relay_gap):
            self.hub.exchange_presence()
            jobs = [
                repeat("Looking for bots' turns", self._wake_due_tables, DUE_SECONDS),
                repeat("Checking sockets' views", self.hub.check_revisions, CHECK_SECONDS, self._relay_was_down),
                repeat("Tidying up", self._tidy, REPORT_SECONDS),
                repeat("Erasing removed pupils", lambda: asyncio.to_thread(self._erase_removed), DELETE_SECONDS),
                collect_garbage(),
                self._compile(),
            ]
            if self._retention is not None:
                seconds = min(DELETE_SECONDS, max(1, self._retention.total_seconds()))
                jobs.append(repeat("Deleting old tables and classes", self._delete_old, seconds))
            tasks = [asyncio.create_task(job) for job in jobs]
            try:
                yield
            finally:
                for task in tasks:
                    task.cancel()
                self.compiler.stop()
                self.uploads.stop()
                for part in (self.hub.readers, self._bots, self.coach, self.puzzles.searches, self.plans, self.workers):
                    part.stop()
                self.readers.stop()
                self.writers.stop()

    def announce(self, snapshot: Snapshot) -> None:
        self._on_the_loop(self.hub.publish, snapshot)
        if snapshot.table.awaits_bot:
            self._on_the_loop(self._bots.wake, snapshot.id)

    def heard_from(self, table_id: str, holder: Holder) -> None:
        self._on_the_loop(self.hub.presence.wrote, table_id, holder)

    def present(self, table_id: str) -> Collection[Holder]:
        return self.hub.presence.at(table_id).everyone()

    def _mind_the_clock(self, table_id: str) -> None:
        """The table has filled or emptied. If it has left the cache, its clock stops at the deadline instead."""
        cached, _ = self.tables.saved.cached(table_id)
        if cached and cached.table.clock:
            self._bots.wake(table_id)

    def _on_the_loop(self, function: Callable[..., None], *arguments: object) -> None:
        if threading.get_ident() == self._loop_thread:
            function(*arguments)
        else:
            self._loop.call_soon_threadsafe(function, *arguments)

    def _on_relay_gap(self) -> None:
        self.hub.exchange_presence()
        self._relay_was_down.set()

    async def _wake_due_tables(self) -> None:
        """Finds the clocks that have run out, and the bots' turns that a stopped process left.

        Several processes may find the same one. The store lets only one of them play it.
        """
        for table_id in await asyncio.to_thread(self.store.due, time.time()):
            self._bots.wake(table_id)

    async def _compile(self) -> None:
        await self.compiler.run()
        gc.freeze()  # Numba's many objects stay for good, so no collection need look at them.

    async def _tidy(self) -> None:
        self.workers.stop_if_idle()
        self.tables.saved.forget_idle()
        self.uploads.stop_if_idle()
        if self._relay.shared:
            self.hub.presence.report()
            self.hub.presence.forget_silent()

    def _erase_removed(self) -> None:
        for class_id in self.store.classes_with_pupils_removed(time.time() - UNDO_SECONDS):
            with suppress(Refused):
                self.teaching.erase_removed(class_id)

    async def _delete_old(self) -> None:
        assert self._retention is not None
        # A retention that reaches back past the year 1 leaves nothing to delete.
        with suppress(OverflowError):
            since = datetime.now(UTC) - self._retention
            for what, delete in (("tables", self.store.delete_old_tables), ("classes", self.store.delete_old_class)):
                deleted = 0
                while some := await asyncio.to_thread(delete, since):
                    deleted += some
                if deleted:
                    log.warning("Deleted old %s: %d.", what, deleted)
