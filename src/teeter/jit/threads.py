"""Running searches on several threads, and telling them when to stop."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from time import monotonic
from typing import TypeVar

from teeter.core.sharing import current_share, give_way

_MOST_THREADS = 32  # A search needs about 5 MB on each.

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


class Clock:
    """A search checks it between slices of work. That is also where the search gives way to others."""

    def __init__(self, seconds: float) -> None:
        self._end = monotonic() + seconds
        self._stopped = False

    @property
    def running(self) -> bool:
        give_way()
        return not self._stopped and monotonic() < self._end

    def stop(self) -> None:
        self._stopped = True


class CountingClock(Clock):
    """Stops after it has been checked a number of times, so that a search on one thread is repeatable."""

    def __init__(self, checks: int) -> None:
        self._checks = checks

    @property
    def running(self) -> bool:
        give_way()
        self._checks -= 1
        return self._checks >= 0

    def stop(self) -> None:
        self._checks = 0


def thread_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_THREADS)


def on_all_cores(work: Callable[[], None], clock: Clock) -> None:
    """Runs `work` once on each core. It must return soon after the clock stops, which Ctrl-C also causes."""
    with ThreadPoolExecutor(_MOST_THREADS) as pool:
        try:
            jobs = [pool.submit(work) for _ in range(thread_count())]
            # In short waits, since Windows does not interrupt one for Ctrl-C.
            while wait(jobs, timeout=0.1).not_done:
                pass
        finally:
            clock.stop()
    for job in jobs:
        job.result()


def parallel_map(work: Callable[[_Job], _Result], jobs: Sequence[_Job]) -> list[_Result]:
    """The results, in the order of the jobs. No job may depend on what another one does."""
    if share := current_share.get():
        return share.map(work, jobs)
    threads = min(thread_count(), len(jobs))
    if threads <= 1:
        return [work(job) for job in jobs]
    pool = ThreadPoolExecutor(threads)
    try:
        return list(pool.map(work, jobs))
    finally:
        pool.shutdown(cancel_futures=True)
