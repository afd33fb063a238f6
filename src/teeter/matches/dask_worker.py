"""The tasks that run on a Dask worker. They play in child processes, which use every core and can be killed."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from importlib import metadata
from typing import TypeVar

from teeter.core.worker import Worker
from teeter.matches import runner
from teeter.matches.match import GameResult, Match, MatchError

_T = TypeVar("_T")
# An idle process is stopped after this long, because a client that was killed cannot say that its match is over.
_IDLE_SECONDS = 60

_lock = threading.Lock()
# Each run of a match has its own processes, so that it imports its bots afresh. A busy process has no idle timer.
_processes: defaultdict[str, dict[Worker, threading.Timer | None]] = defaultdict(dict)
_ended: set[str] = set()


def prepare(run: str, match: Match) -> tuple[str, dict[str, str]]:
    """Loads the bots. Returns this worker's version of Teeter and the bots' digests."""
    return metadata.version("teeter"), _call(run, runner.prepare_worker, match)


def play(run: str, match: Match, numbers: range) -> tuple[list[GameResult], float]:
    """Plays these games. Returns their results and the average seconds that a game took."""
    start = time.monotonic()
    return _call(run, runner.play_in_worker, match, numbers), (time.monotonic() - start) / len(numbers)


def end(run: str) -> None:
    with _lock:
        _ended.add(run)
        processes = _processes.pop(run, {})
    for process, timer in processes.items():
        if timer:
            timer.cancel()
        process.stop()


def _call(run: str, function: Callable[..., _T], *arguments: object) -> _T:
    with _lock:
        if run in _ended:
            raise MatchError("The match is over.")
        processes = _processes[run]
        process = next((known for known, timer in processes.items() if timer), None) or Worker()
        if timer := processes.get(process):
            timer.cancel()
        processes[process] = None
    try:
        return process.call(function, *arguments)
    finally:
        with _lock:
            processes[process] = timer = threading.Timer(0 if run in _ended else _IDLE_SECONDS, _expire, [run, process])
            timer.daemon = True
            timer.start()


def _expire(run: str, process: Worker) -> None:
    with _lock:
        if run in _ended or _processes[run].get(process) is threading.current_thread():
            process.stop()
