"""What runs on a Dask worker. Games are played in further processes, which use every core and can be ended at once."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from importlib import metadata
from typing import TypeVar

from teeter.core.worker import Worker
from teeter.matches import refereeing
from teeter.matches.match import Match, MatchError, Played

_T = TypeVar("_T")
# A client that is killed cannot say that its match is over.
_IDLE_SECONDS = 60

_lock = threading.Lock()
# By run, so that a later match imports its bots anew. An idle process has the timer that will end it.
_processes: defaultdict[str, dict[Worker, threading.Timer | None]] = defaultdict(dict)
_ended: set[str] = set()


def prepare(run: str, match: Match) -> tuple[str, dict[str, str]]:
    """Teeter's version here, and the digests of the bots."""
    return metadata.version("teeter"), _call(run, refereeing.prepare, match)


def play(run: str, match: Match, numbers: range) -> tuple[list[Played], float]:
    """The games, and the seconds that each took on average."""
    start = time.monotonic()
    return _call(run, refereeing.play, match, numbers), (time.monotonic() - start) / len(numbers)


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
            processes[process] = timer = threading.Timer(0 if run in _ended else _IDLE_SECONDS, _retire, [run, process])
            timer.daemon = True
            timer.start()


def _retire(run: str, process: Worker) -> None:
    with _lock:
        if run in _ended or _processes[run].get(process) is threading.current_thread():
            process.stop()
