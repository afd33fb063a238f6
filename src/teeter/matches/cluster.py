"""Plays a match on a Dask cluster. This is the client, and the tasks that it submits are in `dask_worker`."""

import logging
import pickle
import time
import uuid
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib import metadata
from typing import Any

from teeter.core.errors import printable
from teeter.matches import dask_worker
from teeter.matches.match import GameResult, Match, MatchError

START_SECONDS = 10.0  # How long to wait for the scheduler, and then for a first worker.
RETURN_SECONDS = 60.0  # How long to wait for a new worker after all of them have gone.
_QUEUED_TASKS_PER_THREAD = 4
# Quick games are batched into tasks that take about this long.
_TASK_SECONDS = 0.2
_MAX_GAMES_PER_TASK = 50


class _Call:
    """A call that is made by unpickling it. Tasks carry it as bytes, so the scheduler does not need Teeter."""

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


class Cluster:
    """A connection to a scheduler whose workers have been checked. Every failure is raised as a MatchError."""

    def __init__(self, address: str, match: Match, digests: dict[str, str]) -> None:
        self._address, self._match, self._run = printable(address), match, uuid.uuid4().hex
        self._pending: deque[Any] = deque()
        self._client = _connect(address)
        try:
            with self._as_match_error():
                self._check(digests)
        except BaseException:
            self.close()
            raise

    def play(self, numbers: range) -> Generator[GameResult, None, None]:
        """Yields these games in order. Only a few tasks for each thread are queued at a time, to bound memory."""
        size, threads, counted_at = 1, 0, 0.0
        with self._as_match_error():
            while numbers or self._pending:
                if not threads or time.monotonic() > counted_at + 2:
                    threads, counted_at = sum(self._workers(RETURN_SECONDS).values()), time.monotonic()
                while numbers and len(self._pending) < _QUEUED_TASKS_PER_THREAD * threads:
                    self._submit(_Call(dask_worker.play, self._run, self._match, numbers[:size]), retries=2)
                    numbers = numbers[size:]
                games, seconds = self._next_result()
                size = max(1, min(2 * size, _MAX_GAMES_PER_TASK, int(_TASK_SECONDS / max(seconds, 1e-6))))
                yield from games

    def close(self) -> None:
        client = self._client
        with suppress(Exception):
            if client.status == "running":
                client.cancel(list(self._pending))
                end = pickle.dumps(_Call(dask_worker.end, self._run))
                client.sync(client.run, pickle.loads, end, on_error="ignore", callback_timeout=3)
        with suppress(Exception):
            client.close(timeout=2)

    def _check(self, digests: dict[str, str]) -> None:
        workers, ours = self._workers(START_SECONDS), metadata.version("teeter")
        for worker in workers:
            # Another worker may take the task. Otherwise the client would wait for ever if this one died.
            self._submit(_Call(dask_worker.prepare, self._run, self._match), workers=[worker], allow_other_workers=True)
        for worker in workers:
            with self._as_match_error(name := f"The worker {worker}"):
                version, theirs = self._next_result(name)
            if version != ours:
                raise MatchError(f"{name} has Teeter {version}, and this machine has {ours}.")
            for bot, digest in digests.items():
                if theirs.get(bot) != digest:
                    raise MatchError(f"{name} has another version of the bot {printable(bot)}.")

    def _submit(self, call: _Call, **options: object) -> None:
        key = f"teeter-{uuid.uuid4().hex}"
        self._pending.append(self._client.submit(pickle.loads, pickle.dumps(call), key=key, **options))

    def _next_result(self, worker: str = "A worker") -> Any:
        while True:
            try:
                result = self._pending[0].result(timeout=5)
            except TimeoutError:
                self._workers(RETURN_SECONDS)
            except MatchError as error:
                raise MatchError(f"{worker} lacks a bot. {error}") from None
            else:
                self._pending.popleft().release()
                return result

    def _workers(self, seconds: float) -> dict[str, int]:
        """Waits until there is a worker, and returns each worker's number of threads."""
        deadline = time.monotonic() + seconds
        while not (workers := self._client.sync(self._client.nthreads, callback_timeout=RETURN_SECONDS)):
            if time.monotonic() > deadline:
                raise MatchError(
                    f"The scheduler at {self._address} has had no workers for {seconds:g} s. "
                    f"Start one with: dask worker {self._address}"
                )
            time.sleep(0.2)
        return dict(workers)

    @contextmanager
    def _as_match_error(self, worker: str = "A worker") -> Iterator[None]:
        try:
            yield
        except MatchError:
            raise
        except ImportError as error:
            raise MatchError(f"{worker} lacks Teeter, or this version of it: {printable(str(error))}.") from None
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise MatchError(f"The connection to the scheduler at {self._address} was lost.") from None
            raise MatchError(f"{worker} failed to play: {printable(repr(error))[:300]}.") from None


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise MatchError("--cluster needs Dask: install the extra teeter[cluster].") from None
    # Dask would log a traceback for each failure that this module already reports in a sentence.
    for name in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    client: Any = distributed.Client
    try:
        with warnings.catch_warnings(action="ignore"):
            return client(address, timeout=START_SECONDS, set_as_default=False)
    except Exception as error:
        why = f"no answer within {START_SECONDS:g} s" if isinstance(error, OSError) else printable(str(error))[:200]
        raise MatchError(f"The Dask scheduler at {printable(address)} cannot be reached: {why}.") from None
