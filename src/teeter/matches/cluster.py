"""A match on a Dask cluster, as its client sees it."""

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
from teeter.matches import node
from teeter.matches.match import Match, MatchError, Played

# How long to wait for the scheduler and then for a first worker, and for another once all have gone.
START_SECONDS = 10.0
RETURN_SECONDS = 60.0
# Tasks handed out ahead of the one that is awaited, for each thread. Quick games share a task.
_AHEAD = 4
_TASK_SECONDS = 0.2
_TASK_GAMES = 50


class _Call:
    """Unpickling this makes the call. So the scheduler, which unpickles every task, needs no Teeter."""

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


class Cluster:
    """Connects and checks every worker. Whatever goes wrong, then or later, is a MatchError."""

    def __init__(self, address: str, match: Match, digests: dict[str, str]) -> None:
        self._address, self._match, self._run = printable(address), match, uuid.uuid4().hex
        self._waiting: deque[Any] = deque()
        self._client = _connect(address)
        try:
            with self._explained():
                self._check(digests)
        except BaseException:
            self.close()
            raise

    def play(self, numbers: range) -> Generator[Played, None, None]:
        """The games in order. Only a few tasks' worth are held at a time, here or on the cluster."""
        size, threads, counted = 1, 0, 0.0
        with self._explained():
            while numbers or self._waiting:
                if not threads or time.monotonic() > counted + 2:
                    threads, counted = sum(self._workers(RETURN_SECONDS).values()), time.monotonic()
                while numbers and len(self._waiting) < _AHEAD * threads:
                    self._submit(_Call(node.play, self._run, self._match, numbers[:size]), retries=2)
                    numbers = numbers[size:]
                games, seconds = self._next()
                size = max(1, min(2 * size, _TASK_GAMES, int(_TASK_SECONDS / max(seconds, 1e-6))))
                yield from games

    def close(self) -> None:
        client = self._client
        with suppress(Exception):
            if client.status == "running":
                client.cancel(list(self._waiting))
                end = pickle.dumps(_Call(node.end, self._run))
                client.sync(client.run, pickle.loads, end, on_error="ignore", callback_timeout=3)
        with suppress(Exception):
            client.close(timeout=2)

    def _check(self, digests: dict[str, str]) -> None:
        workers, ours = self._workers(START_SECONDS), metadata.version("teeter")
        for worker in workers:
            # Another may take it, or the loss of this one would be waited out for ever.
            self._submit(_Call(node.prepare, self._run, self._match), workers=[worker], allow_other_workers=True)
        for worker in workers:
            with self._explained(f"The worker {worker}"):
                version, theirs = self._next()
            if version != ours:
                raise MatchError(f"The worker {worker} has Teeter {version}, and this machine has {ours}.")
            for bot, digest in digests.items():
                if theirs[bot] != digest:
                    raise MatchError(f"The worker {worker} has another version of the bot {printable(bot)}.")

    def _submit(self, call: _Call, **how: object) -> None:
        key = f"teeter-{uuid.uuid4().hex}"
        self._waiting.append(self._client.submit(pickle.loads, pickle.dumps(call), key=key, **how))

    def _next(self) -> Any:
        while True:
            try:
                result = self._waiting[0].result(timeout=5)
            except TimeoutError:
                self._workers(RETURN_SECONDS)
            except MatchError as error:
                raise _OnWorker(error) from None
            else:
                self._waiting.popleft().release()
                return result

    def _workers(self, seconds: float) -> dict[str, int]:
        """Each worker's threads, once there is a worker."""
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
    def _explained(self, worker: str = "A worker") -> Iterator[None]:
        try:
            yield
        except MatchError:
            raise
        except _OnWorker as error:
            raise MatchError(f"{worker} lacks a bot. {error}") from None
        except ImportError as error:
            raise MatchError(f"{worker} lacks Teeter, or this version of it: {printable(str(error))}.") from None
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise MatchError(f"The connection to the scheduler at {self._address} was lost.") from None
            raise MatchError(f"{worker} failed to play: {printable(repr(error))[:300]}.") from None


class _OnWorker(Exception):
    """A MatchError that a task raised."""


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise MatchError("--cluster needs Dask: install the extra teeter[cluster].") from None
    # Dask logs a traceback for each failure that is put into a sentence here.
    for name in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    client: Any = distributed.Client
    try:
        with warnings.catch_warnings(action="ignore"):
            return client(address, timeout=START_SECONDS, set_as_default=False)
    except Exception as error:
        why = f"no answer within {START_SECONDS:g} s" if isinstance(error, OSError) else printable(str(error))[:200]
        raise MatchError(f"The Dask scheduler at {printable(address)} cannot be reached: {why}.") from None
