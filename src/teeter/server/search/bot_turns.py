"""Plays the bots' turns and runs out the clocks, in the background."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy.exc import SQLAlchemyError

from teeter.bots.search import STRENGTHS
from teeter.server.tasks import TableTasks
from teeter.service.errors import Refused
from teeter.service.searches import Job, Kind, Unwanted, Workers, as_long_as, compiled_for
from teeter.service.tables import Snapshot, Tables
from teeter.service.tables.verbs import BotMove, bot_move

log = logging.getLogger("uvicorn.error")

RETRY_SECONDS = 2.0
FAULT_SECONDS = 60.0
# The other levels take about as long as a person's move, and so need no queue.
_SEARCHING = ("medium", *STRENGTHS)


class BotTurns(TableTasks):
    def __init__(self, tables: Tables, workers: Workers, is_watched: Callable[[str], bool]) -> None:
        super().__init__(self._play)
        self._tables, self._workers, self._is_watched = tables, workers, is_watched
        # Bots have threads of their own, so that they never keep a person's request waiting for one.
        self._threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="bot")

    def stop(self) -> None:
        super().stop()
        self._threads.shutdown(cancel_futures=True)

    async def _play(self, table_id: str) -> None:
        loop = asyncio.get_running_loop()
        # After a failure the turn is still due, so the table is woken again. The pause keeps that from spinning.
        try:
            now, _ = await loop.run_in_executor(self._threads, self._tables.saved.get, table_id)
            found = await self._search(now) if now.table.awaits_bot and now.table.bot_to_move in _SEARCHING else None
            await loop.run_in_executor(self._threads, self._tables.advance, table_id, found)
        except Unwanted:
            self.wake(table_id)
        except (SQLAlchemyError, Refused):  # The queue is full, the search was cut off, or the table has been deleted.
            await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("A bot could not move.")
            await asyncio.sleep(FAULT_SECONDS)

    async def _search(self, now: Snapshot) -> BotMove:
        """Raises Unwanted if the table moves on, or if the search now belongs in another queue."""
        table, watched = now.table, self._is_watched(now.id)
        strong = table.bot_to_move in STRENGTHS
        kind: Kind = "unwatched-bot" if not watched else "strong-bot" if strong else "quick-bot"
        job = Job(kind, compiled_for(table.game.name, search=strong))

        def wanted() -> bool:
            return self._is_watched(now.id) == watched and self._tables.saved.later_than(now) is None

        search = self._workers.search(job, bot_move, table.bot_to_move, table.view())
        return BotMove(table.version, await as_long_as(wanted, search))
