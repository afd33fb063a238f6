"""Running a search on every core until it ends, its time is up, or the user interrupts it."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from time import monotonic

# Of a search between looks at the clock. Few, since a tie that outgrows int64 costs some 20 ms.
STEPS = 125
_MOST_THREADS = 32  # Each needs about 5 MB.


class Clock:
    def __init__(self, seconds: float) -> None:
        self._end = monotonic() + seconds
        self._stopped = False

    @property
    def running(self) -> bool:
        return not self._stopped and monotonic() < self._end

    def stop(self) -> None:
        self._stopped = True


class Budget(Clock):
    """A clock that runs for a number of looks at it, so that a search on one thread repeats."""

    def __init__(self, looks: int) -> None:
        self._looks = looks

    @property
    def running(self) -> bool:
        self._looks -= 1
        return self._looks >= 0

    def stop(self) -> None:
        self._looks = 0


def thread_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_THREADS)


def on_all_cores(work: Callable[[], None], clock: Clock) -> None:
    """The work must return soon after the clock stops."""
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
