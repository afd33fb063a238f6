"""Shares the cores among the searches that are under way, by weighted fair queuing.

A thread computes only while it holds a core. Each search has a virtual time: the seconds for which it has held cores,
divided by its weight. A free core goes to the search with the lowest. So the searches get time in proportion to their
weights, and none starves. Only the order of the work changes, and never its result.
"""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple, TypeVar

from teeter.core.sharing import current_share

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

# A waiting search is ranked as if it had already run this long. So equals take turns of about this length, and of two
# new searches the heavier goes first.
_TURN_SECONDS = 0.02


class Dropped(Exception):
    """Ends a search that nobody wants any more."""


class _Claim(NamedTuple):
    """A wish for one core. `grant` is called, with the lock held, when it gets one."""

    search: "Search"
    grant: Callable[[], object]

    def rank(self) -> float:
        return self.search.time + _TURN_SECONDS / self.search.weight


class Cores:
    def __init__(self, count: int, clock: Callable[[], float] = monotonic) -> None:
        self.count, self.clock, self.lock = count, clock, threading.RLock()
        self.claims: list[_Claim] = []
        self._free, self._time = count, 0.0
        self._searches: set[Search] = set()

    def enter(self, search: "Search") -> None:
        """A new search starts level with the one that has had least."""
        with self.lock:
            search.time = self._time = min((other.time for other in self._searches), default=self._time)
            self._searches.add(search)

    def leave(self, search: "Search") -> None:
        with self.lock:
            self._searches.remove(search)

    def claim(self, claim: _Claim) -> None:
        with self.lock:
            if self._free:
                self._free -= 1
                claim.grant()
            else:
                self.claims.append(claim)

    def release(self) -> None:
        with self.lock:
            if self.claims:
                first = min(self.claims, key=_Claim.rank)
                self.claims.remove(first)
                first.grant()
            else:
                self._free += 1


class Search:
    """One search's share of the cores. Any thread may drop it."""

    def __init__(self, cores: Cores, weight: float) -> None:
        self.weight, self.time = weight, 0.0
        self._cores, self._dropped = cores, False
        self._charged = threading.local()  # Each thread's `until`: the time up to which its work has been counted.

    def run(self, function: Callable[[], _Result]) -> _Result:
        self._cores.enter(self)
        outer = current_share.set(self)
        try:
            granted = threading.Event()
            self._cores.claim(_Claim(self, granted.set))
            self._resume(granted)
            self.give_way()
            return function()
        finally:
            current_share.reset(outer)
            self._cores.leave(self)
            self._cores.release()

    def drop(self) -> None:
        self._dropped = True

    def give_way(self) -> None:
        if not self._dropped and self._is_outranked():
            granted = threading.Event()
            self._pass_core(_Claim(self, granted.set))
            self._resume(granted)
        if self._dropped:
            raise Dropped

    def map(self, work: Callable[[_Job], _Result], jobs: Sequence[_Job]) -> list[_Result]:
        """The calling thread works through the jobs. Helpers join in as they are granted cores."""
        cores, todo = self._cores, deque(enumerate(jobs))
        results: dict[int, _Result] = {}
        errors: list[BaseException] = []
        working, finished = 1, threading.Event()

        def work_through() -> None:
            nonlocal working
            try:
                while todo:
                    self.give_way()
                    with cores.lock:
                        if not todo:
                            break
                        index, job = todo.popleft()
                    results[index] = work(job)
            except BaseException as error:
                errors.append(error)
            with cores.lock:
                self._charge()
                todo.clear()
                cores.claims[:] = [claim for claim in cores.claims if claim is not for_a_helper]
                working -= 1
                if working:
                    cores.release()
                else:  # The last thread to finish leaves its core to the caller.
                    finished.set()

        def help_out() -> None:
            current_share.set(self)
            self._charged.until = cores.clock()
            work_through()

        def start_helper() -> None:
            nonlocal working
            working += 1
            threading.Thread(target=help_out, daemon=True).start()

        for_a_helper = _Claim(self, start_helper)
        for _ in range(min(cores.count, len(jobs)) - 1):
            cores.claim(for_a_helper)
        work_through()
        self._resume(finished)
        if errors:
            raise errors[0]
        return [results[index] for index in range(len(jobs))]

    def _is_outranked(self) -> bool:
        with self._cores.lock:
            self._charge()
            return any(claim.search is not self and claim.rank() < self.time for claim in self._cores.claims)

    def _pass_core(self, claim: _Claim) -> None:
        with self._cores.lock:
            self._cores.release()
            self._cores.claim(claim)

    def _resume(self, granted: threading.Event) -> None:
        granted.wait()
        self._charged.until = self._cores.clock()

    def _charge(self) -> None:
        since, self._charged.until = self._charged.until, self._cores.clock()
        self.time += (self._charged.until - since) / self.weight
