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


def on_all_cores(work: Callable[[], None], clock: Clock) -> None:
    """The work must return soon after the clock stops."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with ThreadPoolExecutor(_MOST_THREADS) as pool:
        try:
            jobs = [pool.submit(work) for _ in range(min(cores, _MOST_THREADS))]
            # In short waits, since Windows does not interrupt one for Ctrl-C.
            while wait(jobs, timeout=0.1).not_done:
                pass
        finally:
            clock.stop()
    for job in jobs:
        job.result()
