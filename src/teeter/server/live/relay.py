"""Passes messages between the server processes that share a PostgreSQL database, with LISTEN and NOTIFY.

The database's rows are the truth and a message is only news of them, so one may be lost: a process can die between
storing a move and telling of it. Listeners must read the rows now and then, and at once when told of a gap.
"""

import asyncio
import itertools
import json
import logging
import queue
import secrets
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from teeter.server.db.engine import cause_of

if TYPE_CHECKING:
    import psycopg

log = logging.getLogger("uvicorn.error")

OnMessage = Callable[[str, dict[str, Any]], object]
OnGap = Callable[[], object]

CHANNEL = "teeter"
# PostgreSQL takes a payload of less than 8,000 bytes.
PAYLOAD_BYTES = 7900
BACKLOG = 4096
BATCH = 256
RETRY_SECONDS = 0.5
# How often a waiting thread looks whether the server is stopping.
_LOOK_UP_SECONDS = 0.25


class Relay:
    """The relay of a process that is alone with its database."""

    shared = False

    def send(self, table_id: str, message: dict[str, Any]) -> None:
        """Tells the other processes, in order. Never blocks or raises."""

    @asynccontextmanager
    async def listening(self, on_message: OnMessage, on_gap: OnGap) -> AsyncIterator[None]:
        """Both are called on the event loop; `on_gap` after the connection was lost."""
        yield


def relay_for(engine: sa.Engine) -> Relay:
    return PostgresRelay(engine) if engine.dialect.name == "postgresql" else Relay()


class PostgresRelay(Relay):
    """A thread and a connection for each direction."""

    shared = True

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._failures = (sa.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error)
        self._name = secrets.token_hex(6)
        # PostgreSQL would fold equal messages into one.
        self._numbers = itertools.count()
        self._unsent: queue.Queue[str] = queue.Queue(BACKLOG)
        self._room_on_loop = threading.Semaphore(BACKLOG)
        self._stopped = threading.Event()

    def send(self, table_id: str, message: dict[str, Any]) -> None:
        try:
            payload = json.dumps([self._name, next(self._numbers), table_id, message], separators=(",", ":"))
        except (TypeError, ValueError, RecursionError):
            payload = None
        if payload is None or len(payload) > PAYLOAD_BYTES:
            log.warning("A message for the other processes is too large or not JSON, and was dropped.")
            return
        with suppress(queue.Full):
            self._unsent.put_nowait(payload)

    @asynccontextmanager
    async def listening(self, on_message: OnMessage, on_gap: OnGap) -> AsyncIterator[None]:
        loop, tried = asyncio.get_running_loop(), threading.Event()
        self._stopped.clear()
        threads = [
            threading.Thread(target=self._keep_sending, name="relay-out", daemon=True),
            threading.Thread(
                target=self._keep_listening, args=[loop, on_message, on_gap, tried], name="relay-in", daemon=True
            ),
        ]
        for thread in threads:
            thread.start()
        try:
            await asyncio.to_thread(tried.wait)
            yield
        finally:
            self._stopped.set()
            for thread in threads:
                await asyncio.to_thread(thread.join, 1)

    @contextmanager
    def _connection(self) -> Iterator["psycopg.Connection[Any]"]:
        pooled = self._engine.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        with closing(connection):
            connection.autocommit = True
            yield connection

    def _next_batch(self) -> list[str]:
        batch: list[str] = []
        with suppress(queue.Empty):
            batch.append(self._unsent.get(timeout=_LOOK_UP_SECONDS))
            while len(batch) < BATCH:
                batch.append(self._unsent.get_nowait())
        return batch

    def _keep_sending(self) -> None:
        # A connection's loss shows only when it is next used, so that batch goes out again on the next one.
        batch: list[str] = []
        while not self._stopped.is_set():
            with suppress(*self._failures), self._connection() as connection:
                # News need not outlive a crash, so it need not wait for the disk.
                connection.execute("SET synchronous_commit = off")
                while not (self._stopped.is_set() and self._unsent.empty()):
                    if batch := batch or self._next_batch():
                        connection.execute("SELECT pg_notify(%s, news) FROM unnest(%s::text[]) news", [CHANNEL, batch])
                        batch = []
            self._stopped.wait(RETRY_SECONDS)

    def _keep_listening(
        self, loop: asyncio.AbstractEventLoop, on_message: OnMessage, on_gap: OnGap, tried: threading.Event
    ) -> None:
        failing = False
        while not self._stopped.is_set():
            try:
                with self._connection() as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    if failing:
                        self._hand_over(loop, on_gap)
                    failing = False
                    tried.set()
                    for news in self._news(connection):
                        self._hand_over(loop, on_message, *news)
            except self._failures as error:
                if not failing:
                    log.warning("News of the other processes waits for the database: %s.", cause_of(error))
                failing = True
            finally:
                tried.set()
            self._stopped.wait(RETRY_SECONDS)

    def _news(self, connection: "psycopg.Connection[Any]") -> Iterator[tuple[str, dict[str, Any]]]:
        while not self._stopped.is_set():
            for notice in connection.notifies(timeout=_LOOK_UP_SECONDS):
                try:
                    sender, _, table_id, message = json.loads(notice.payload)
                except (TypeError, ValueError):
                    continue  # Another program uses the channel.
                if sender != self._name:
                    yield table_id, message

    def _hand_over(self, loop: asyncio.AbstractEventLoop, callback: Callable[..., object], *arguments: object) -> None:
        def call() -> None:
            self._room_on_loop.release()
            if not self._stopped.is_set():
                callback(*arguments)

        # While the loop is behind, the backlog stays in PostgreSQL and not in our memory.
        self._room_on_loop.acquire()
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(call)
