"""Work that is cut up by counts and not by cores, so that a seed gives the same answer on any machine."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from teeter.angles.kernel.compiling import Ints
from teeter.bots.solver.threads import thread_count

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def each(work: Callable[[_Job], _Result], jobs: Sequence[_Job]) -> list[_Result]:
    """The results in the jobs' order. No job may depend on what another one does."""
    threads = min(thread_count(), len(jobs))
    if threads <= 1:
        return [work(job) for job in jobs]
    pool = ThreadPoolExecutor(threads)
    try:
        return list(pool.map(work, jobs))
    finally:
        pool.shutdown(cancel_futures=True)


def table_for(positions: int) -> Ints:
    """A solver's table with room for about this many positions, and 8 MB at most."""
    return np.zeros((1 << min(19, max(10, positions.bit_length() + 1)), 2), np.int64)


def new_dice(rng: random.Random) -> Ints:
    """The state of a compiled random generator."""
    return np.array([rng.getrandbits(62) | 1], np.int64)
