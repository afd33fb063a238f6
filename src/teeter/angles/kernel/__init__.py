"""The compiled kernel: balance, ways in and legal placements.

The functions here are for Python. Compiled callers use those in `moves` and `balance` directly,
with a tower as an int64 array of placement numbers.
"""

from collections.abc import Sequence

import numpy as np

from teeter.angles.kernel import balance, exact, moves
from teeter.angles.passing import pass_kind
from teeter.jit.compiling import compilable

compilable(pass_kind)  # Registered here, so that the rules can import it without Numba.


def legal(tower: Sequence[int], cards: int) -> list[int]:
    """The legal placements of the cards whose bits are set."""
    found: list[int] = moves.legal_placements(np.array(tower, np.int64), cards).tolist()
    return found


def tipping(tower: Sequence[int]) -> int:
    """0 if the tower balances; otherwise a bit for each block that moves in one way of falling."""
    return balance.tipping(np.array(tower, np.int64))


def lifts(tower: Sequence[int], placement: int) -> int:
    """A bit for each block whose lifting lets this placement in."""
    return moves.working_lifts(np.array(tower, np.int64), placement)


def warm_up() -> None:
    legal((), 1)
    tipping((0,))
    lifts((), 0)
    # Numba prepares its call back into Python only when that is first made.
    base = balance.new_base(np.zeros(1, np.int64))
    exact.solve_unbounded(1, base.contacts[: base.own_contacts])
