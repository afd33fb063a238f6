"""Plays the bots' turns and runs out the clocks, in the background."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy.exc import SQLAlchemyError

from teeter.bots.search import STRENGTHS
from teeter.server.tasks import TableTasks
from teeter.service.errors import Refused
from teeter.service.searches import Workers
from teeter.service.tables import Tables
from teeter.service.tables.verbs import BotMove, bot_move

log = logging.getLogger("uvicorn.error")

RETRY_SECONDS = 2.0
FAULT_SECONDS = 60.0


class BotTurns(TableTasks):
    def __init__(self, tables: Tables, workers: Workers) -> None:
        super().__init__(self._play)
        self._tables, self._workers = tables, workers
        # Bots have threads of their own, so that they never keep a person's request waiting for one.
        self._threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="bot")

    def stop(self) -> None:
        super().stop()
        self._threads.shutdown(cancel_futures=True)

    async def _play(self, table_id: str) -> None:
        loop, found = asyncio.get_running_loop(), None
        # After a failure the turn is still due, so the table is woken again. The pause keeps that from spinning.
        try:
            table = (await loop.run_in_executor(self._threads, self._tables.saved.get, table_id))[0].table
            if table.awaits_bot and table.bot_to_move in STRENGTHS:
                found = BotMove(table.version, await self._workers.search(bot_move, table.bot_to_move, table.view()))
            await loop.run_in_executor(self._threads, self._tables.advance, table_id, found)
        except (SQLAlchemyError, Refused):  # The search was cut off, or the table has been deleted.
            await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("A bot could not move.")
            await asyncio.sleep(FAULT_SECONDS)
