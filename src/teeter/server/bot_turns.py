"""Plays the bots' turns and runs out the clocks, in the background."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy.exc import SQLAlchemyError

from teeter.bots.search import STRENGTHS
from teeter.core.worker import WorkerLost
from teeter.server.hub import Hub
from teeter.server.problems import Refused
from teeter.server.tables import Tables, Thought, bot_move
from teeter.server.thinker import Thinker
from teeter.server.views import Snapshot

log = logging.getLogger("uvicorn.error")

RETRY_SECONDS = 2.0
FAULT_SECONDS = 60.0


class BotTurns:
    def __init__(self, tables: Tables, hub: Hub, thinker: Thinker) -> None:
        self._thinker = thinker
        self._tables = tables
        self._hub = hub
        # Threads of their own, so that bots never keep a person's request waiting for one.
        self._threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="bot")
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._due: set[str] = set()

    async def sweep(self) -> None:
        """Takes up the clocks that have run out, and the turns that a stopped process left.

        Several processes may take up the same one: the store lets only one of them play it.
        """
        for table_id in await asyncio.to_thread(self._tables.store.due, time.time()):
            self.wake(table_id)

    def wake(self, table_id: str) -> None:
        # A task that is about to finish has read an older revision: the mark makes it look again.
        self._due.add(table_id)
        if table_id not in self._tasks:
            self._tasks[table_id] = asyncio.create_task(self._play_while_due(table_id))

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        self._threads.shutdown(cancel_futures=True)

    async def _play_while_due(self, table_id: str) -> None:
        try:
            while table_id in self._due:
                self._due.remove(table_id)
                await self._play_once(table_id)
        finally:
            del self._tasks[table_id]

    async def _play_once(self, table_id: str) -> None:
        # After a failure the turn is still due, so the sweep brings it back. The pause keeps that from spinning.
        try:
            played = await self._advance(table_id)
        except Refused:
            return  # The table has been deleted.
        except (SQLAlchemyError, WorkerLost):
            await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("A bot could not move.")
            await asyncio.sleep(FAULT_SECONDS)
        else:
            if played is not None:
                self._hub.publish(played)
                if played.table.server_to_move:
                    self._due.add(table_id)

    async def _advance(self, table_id: str) -> Snapshot | None:
        loop, thought = asyncio.get_running_loop(), None
        table = (await loop.run_in_executor(self._threads, self._tables.get, table_id))[0].table
        if table.server_to_move and table.bot_to_move in STRENGTHS:
            thought = Thought(table.version, await self._thinker.run(bot_move, table.bot_to_move, table.view()))
        return await loop.run_in_executor(self._threads, self._tables.advance, table_id, thought)
