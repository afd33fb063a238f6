"""Background tasks on the server's event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy.exc import SQLAlchemyError

from teeter.server.db.engine import cause_of

log = logging.getLogger("uvicorn.error")


class TableTasks:
    """Runs a job for each table that is woken, with at most one task for a table at a time."""

    def __init__(self, job: Callable[[str], Awaitable[None]]) -> None:
        self._job = job
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._due: set[str] = set()
        self._stopped = False

    def wake(self, table_id: str) -> None:
        # A job that is under way may have read an older revision. The mark makes it run again.
        self._due.add(table_id)
        if table_id not in self._tasks and not self._stopped:
            self._tasks[table_id] = asyncio.create_task(self._run_while_due(table_id))

    def stop(self) -> None:
        """For good: a change that is still being stored may wake a table afterwards."""
        self._stopped = True
        for task in self._tasks.values():
            task.cancel()

    async def _run_while_due(self, table_id: str) -> None:
        try:
            while table_id in self._due:
                self._due.remove(table_id)
                await self._job(table_id)
        finally:
            del self._tasks[table_id]


async def repeat(
    name: str, job: Callable[[], Awaitable[None]], seconds: float, sooner: asyncio.Event | None = None
) -> None:
    """Runs a job for ever. No failure ends it, and a run of failures is logged once."""
    sooner = sooner or asyncio.Event()
    failing = False
    while True:
        sooner.clear()
        try:
            await job()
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
