"""The server's end of a process that runs several requests at once."""

import asyncio
import pickle
import subprocess
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import Any

from teeter.core.worker import start_process
from teeter.server.search.inside import Start, serve
from teeter.service.errors import Refused


class SharedProcess:
    """It starts when it is needed, and again if it has died. Use it from the event loop only."""

    def __init__(self, niceness: int, idle_seconds: float) -> None:
        self._niceness, self._idle_seconds = niceness, idle_seconds
        # Starting, pickling and writing can all block. One thread does them, so that messages keep their order.
        self._sender = ThreadPoolExecutor(1, thread_name_prefix="to-worker")
        self._link: _Link | None = None
        self._numbers, self._running, self._needed_until = count(), 0, 0.0
        self._stopped = False

    async def run(self, weight: int | None, needs: str | None, function: Callable[..., Any], *arguments: object) -> Any:
        """Raises Refused if the process dies. When cancelled, it waits until the process has dropped the work."""
        if self._stopped:
            raise _cut_off()
        number, outcome = next(self._numbers), Future[Any]()
        outcome.set_running_or_notify_cancel()
        self._sender.submit(self._start, outcome, number, weight, needs, (function, arguments))
        self._running += 1
        ended = asyncio.wrap_future(outcome)
        try:
            return await asyncio.shield(ended)
        except asyncio.CancelledError:
            if not self._stopped:
                self._sender.submit(self._drop, number)
            with suppress(Exception):
                await ended
            raise
        finally:
            self._running -= 1
            self._needed_until = time.monotonic() + self._idle_seconds

    def stop_if_idle(self) -> None:
        """Gives the process's memory back, unless it has been needed lately."""
        if self._link and not self._running and time.monotonic() >= self._needed_until:
            self._sender.submit(self._end)

    def stop(self) -> None:
        """For good."""
        self._stopped = True
        self._sender.submit(self._end)
        self._sender.shutdown()

    def _start(self, outcome: Future[Any], number: int, weight: int | None, needs: str | None, call: object) -> None:
        try:
            start = Start(number, weight, needs, pickle.dumps(call))
            if self._link is None or self._link.lost:
                # With an arena for each thread, glibc would keep the tables of searches that have ended.
                self._link = _Link(start_process(serve, self._niceness, MALLOC_ARENA_MAX="1"))
            self._link.start(start, outcome)
        except OSError:
            outcome.set_exception(_cut_off())
        except Exception as error:
            outcome.set_exception(error)

    def _drop(self, number: int) -> None:
        if self._link:
            self._link.send(number)

    def _end(self) -> None:
        link, self._link = self._link, None
        if link:
            link.end()


class _Link:
    """One run of the process, with the thread that reads its answers."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.lost = False
        self._process, self._lock = process, threading.Lock()
        self._outcomes: dict[int, Future[Any]] = {}
        self._reader = threading.Thread(target=self._read, name="from-worker", daemon=True)
        self._reader.start()

    def start(self, start: Start, outcome: Future[Any]) -> None:
        with self._lock:
            if self.lost:
                raise _cut_off()
            self._outcomes[start.number] = outcome
        self.send(start)

    def send(self, message: Start | int) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # The process has died, which the reader notices too.
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def end(self) -> None:
        self._process.kill()
        self._reader.join()

    def _read(self) -> None:
        assert self._process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            while True:
                number, pickled = pickle.load(self._process.stdout)
                _settle(self._outcomes.pop(number), pickled)
        with self._lock:
            self.lost = True
        self._process.kill()
        with suppress(OSError), self._process:  # Leaving the block closes the pipes and waits for the process.
            pass
        for outcome in self._outcomes.values():
            outcome.set_exception(_cut_off())


def _settle(outcome: Future[Any], pickled: bytes) -> None:
    try:
        value, error = pickle.loads(pickled)
    except Exception as unreadable:
        value, error = None, unreadable
    if error:
        outcome.set_exception(error)
    else:
        outcome.set_result(value)


def _cut_off() -> Refused:
    return Refused("search-lost", "The search was cut off. Ask again.", retry_after=2)
