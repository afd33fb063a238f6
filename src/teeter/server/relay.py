"""Passes messages between the server processes that share a PostgreSQL database, with LISTEN and NOTIFY.

The database's rows are the truth and a message is only news of them, so one may be lost. Whenever that may have
happened, the listener is told of a gap, and reads the rows again.
"""

import asyncio
import json
import logging
import queue
import secrets
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from teeter.server.database import cause_of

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
# A process can die between storing a move and telling of it. Only its silence shows that.
PULSE_SECONDS = 1.0
SILENCE_SECONDS = 4.0


class Relay:
    """The relay of a process that is alone with its database."""

    shared = False

    def send(self, table_id: str, message: dict[str, Any]) -> None:
        """Tells the other processes, in order. Never blocks or raises."""

    @asynccontextmanager
    async def listening(self, on_message: OnMessage, on_gap: OnGap) -> AsyncIterator[None]:
        """Both are called on the event loop; `on_gap` when messages may have been missed."""
        yield


def relay_for(engine: sa.Engine) -> Relay:
    return PostgresRelay(engine) if engine.dialect.name == "postgresql" else Relay()


class Peers:
    """Notices lost messages. Each process numbers its own, and its pulse repeats the latest number."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[int, float]] = {}

    def missed_before(self, sender: str, number: int, *, pulse: bool) -> bool:
        known, _ = self._latest.get(sender, (0, 0.0))
        self._latest[sender] = (number, time.monotonic())
        return number > (known if pulse else known + 1)

    def one_fell_silent(self) -> bool:
        long_ago = time.monotonic() - SILENCE_SECONDS
        silent = [sender for sender, (_, heard) in self._latest.items() if heard < long_ago]
        for sender in silent:
            del self._latest[sender]
        return bool(silent)


class PostgresRelay(Relay):
    """A thread and a connection for each direction: psycopg's asynchronous side cannot run on Windows' event loop."""

    shared = True

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._failures = (sa.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error)
        self._name = secrets.token_hex(6)
        self._number = 0
        self._numbering = threading.Lock()
        self._outbox: queue.Queue[str] = queue.Queue(BACKLOG)
        self._room_on_loop = threading.Semaphore(BACKLOG)
        self._stopped = threading.Event()

    def send(self, table_id: str, message: dict[str, Any]) -> None:
        with self._numbering:
            # A dropped message keeps its number, which is how the others learn of it.
            self._number += 1
            try:
                payload = json.dumps([self._name, self._number, table_id, message], separators=(",", ":"))
            except (TypeError, ValueError, RecursionError):
                payload = None
            if payload is None or len(payload) > PAYLOAD_BYTES:
                log.warning("A message for the other processes is too large or not JSON, and was dropped.")
                return
            with suppress(queue.Full):
                self._outbox.put_nowait(payload)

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
            self._queue_pulse()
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

    def _queue_pulse(self) -> None:
        with self._numbering, suppress(queue.Full):
            self._outbox.put_nowait(json.dumps([self._name, self._number, None, None]))

    def _next_batch(self) -> list[str]:
        batch: list[str] = []
        with suppress(queue.Empty):
            batch.append(self._outbox.get(timeout=PULSE_SECONDS))
            while len(batch) < BATCH:
                batch.append(self._outbox.get_nowait())
        return batch

    def _keep_sending(self) -> None:
        while not self._stopped.is_set():
            with suppress(*self._failures), self._connection() as connection:
                # News need not outlive a crash, so it need not wait for the disk.
                connection.execute("SET synchronous_commit = off")
                self._queue_pulse()
                while not (self._stopped.is_set() and self._outbox.empty()):
                    if batch := self._next_batch():
                        connection.execute("SELECT pg_notify(%s, news) FROM unnest(%s::text[]) news", [CHANNEL, batch])
                    else:
                        self._queue_pulse()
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
                        self._hand_over(loop, *((on_message, *news) if news else (on_gap,)))
            except self._failures as error:
                if not failing:
                    log.warning("News of the other processes waits for the database: %s.", cause_of(error))
                failing = True
            finally:
                tried.set()
            self._stopped.wait(RETRY_SECONDS)

    def _news(self, connection: "psycopg.Connection[Any]") -> Iterator[tuple[str, dict[str, Any]] | None]:
        """The other processes' messages, with None for a gap."""
        peers = Peers()
        while not self._stopped.is_set():
            for notice in connection.notifies(timeout=0.25):
                try:
                    sender, number, table_id, message = json.loads(notice.payload)
                    missed = sender != self._name and peers.missed_before(sender, number, pulse=table_id is None)
                except (TypeError, ValueError):
                    continue  # Another program uses the channel.
                if missed:
                    yield None
                if sender != self._name and table_id is not None:
                    yield table_id, message
            if peers.one_fell_silent():
                yield None

    def _hand_over(self, loop: asyncio.AbstractEventLoop, callback: Callable[..., object], *arguments: object) -> None:
        def call() -> None:
            self._room_on_loop.release()
            if not self._stopped.is_set():
                callback(*arguments)

        # While the loop is behind, the backlog stays in PostgreSQL and not in our memory.
        self._room_on_loop.acquire()
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(call)
