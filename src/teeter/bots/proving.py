"""Runs either game's proof-number search: for a count of steps, or on all cores until a time is up."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import count, cycle
from typing import Literal

from teeter.bots.proof_numbers import VALUE, Path, Table, new_table
from teeter.core.sharing import give_way
from teeter.jit.threads import Clock, on_all_cores, thread_count

_SLICE = 5_000  # Steps between checks of the clock and of Ctrl-C. They take some milliseconds.
_FIRST_STEPS = 10_000
_LARGE_TABLE = 23  # In bits: 128 MB.
_LARGEST_COUNTED_TABLE = 21


class Proof(ABC):
    """A search for two players that can be paused and continued."""

    def __init__(self, seat: int, path: Path) -> None:
        self._seat, self._path = seat, path

    @property
    def loser(self) -> int | None:
        """A seat, once it is proved."""
        value = self._path.progress[VALUE]
        return None if not value else 1 - self._seat if value > 0 else self._seat

    @property
    def value(self) -> Literal["win", "loss", "unknown"]:
        return "unknown" if self.loser is None else "loss" if self.loser == self._seat else "win"

    def advance(self, steps: int) -> None:
        for done in range(0, steps, _SLICE):
            if self.loser is None:
                give_way()
                self._search(min(_SLICE, steps - done))

    @abstractmethod
    def _search(self, steps: int) -> None: ...

    @abstractmethod
    def best_move(self) -> str:
        """A move that wins, one that held out long, or the most promising. The search must have started."""


# Makes a search with a table and the number of a style.
NewProof = Callable[[Table, int], Proof]


def table_for(steps: int) -> Table:
    return new_table(min(max(steps, 4).bit_length(), _LARGEST_COUNTED_TABLE))


def prove(new_proof: NewProof, seconds: float | None, styles: int = 1) -> Proof:
    """The search that finished first, or else one that ran out of time.

    At least so many `styles` are tried, in turns if there are too few cores. With no `seconds`, they take turns on one
    thread until there is a proof, which is then the same on any machine.
    """
    clock, first = Clock(math.inf if seconds is None else seconds), new_proof(table_for(_FIRST_STEPS), 0)
    # Most late positions are proved in less time than it takes to clear the large table.
    first.advance(_FIRST_STEPS)
    if first.loser is not None or not clock.running:
        return first
    table, numbers, proofs = new_table(_LARGE_TABLE), count(), list[Proof]()

    def work(threads: int) -> None:
        own = [new_proof(table, next(numbers)) for _ in range(math.ceil(styles / threads))]
        for proof in cycle(own):
            proof.advance(_SLICE)
            if proof.loser is not None:
                clock.stop()
            if not clock.running:
                proofs.append(proof)
                return

    if seconds is None:
        work(1)
    else:
        on_all_cores(lambda: work(thread_count()), clock)
    return max(proofs, key=lambda proof: proof.loser is not None)
