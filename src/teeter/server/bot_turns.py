"""Plays the bots' turns in the background."""

import asyncio
import logging
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from sqlalchemy.exc import SQLAlchemyError

from teeter.server.database import cause_of
from teeter.server.live import Hub
from teeter.server.tables import Tables

log = logging.getLogger("uvicorn.error")

RETRY_SECONDS = 2.0


class BotTurns:
    def __init__(self, tables: Tables, hub: Hub) -> None:
        self._tables = tables
        self._hub = hub
        # Threads of their own, so that thinking bots never keep a person's request waiting for one.
        self._threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="bot")
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._due: set[str] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Takes up the turns that were due when the server last stopped."""
        for table_id in await asyncio.to_thread(self._tables.store.waiting_for_bots):
            self.wake(table_id)
        try:
            yield
        finally:
            for task in self._tasks.values():
                task.cancel()
            self._threads.shutdown(cancel_futures=True)

    def wake(self, table_id: str) -> None:
        # A task that is about to finish has read an older version: the mark makes it look again.
        self._due.add(table_id)
        if table_id not in self._tasks:
            self._tasks[table_id] = asyncio.create_task(self._play_while_due(table_id))

    async def _play_while_due(self, table_id: str) -> None:
        try:
            while table_id in self._due:
                self._due.remove(table_id)
                await self._play_once(table_id)
        finally:
            del self._tasks[table_id]

    async def _play_once(self, table_id: str) -> None:
        try:
            played = await asyncio.get_running_loop().run_in_executor(self._threads, self._tables.play_bot, table_id)
        except SQLAlchemyError as error:
            log.warning("A bot's move waits for the database: %s.", cause_of(error))
            await asyncio.sleep(RETRY_SECONDS)
            self._due.add(table_id)
            return
        if played is not None:
            self._hub.publish(played)
            if played.table.server_to_move:
                self._due.add(table_id)
