"""The kernel: balance, ways in and legal placements. It is compiled wherever there is Numba.

The functions here are for Python. Compiled callers use those in `moves` and `balance` directly,
with a tower as an int64 array of placement numbers.
"""

from collections.abc import Sequence

from teeter.angles.geometry import FLOORS
from teeter.angles.kernel import balance, exact, moves
from teeter.angles.passing import pass_kind
from teeter.jit.arrays import array, as_list, int64
from teeter.jit.compiling import COMPILED, compilable

compilable(pass_kind)  # Registered here, so that the rules can import it without Numba.


def legal(tower: Sequence[int], cards: int, floors: int = FLOORS) -> list[int]:
    """The legal placements of the cards whose bits are set."""
    return as_list(moves.find_placements(array(tower, int64), cards, floors, moves.ALL))


def examples(tower: Sequence[int], cards: int, floors: int = FLOORS) -> list[int]:
    """A legal placement for each of the cards that has one."""
    return as_list(moves.find_placements(array(tower, int64), cards, floors, moves.ONE_PER_CARD))


def has_place(tower: Sequence[int], cards: int, floors: int = FLOORS) -> bool:
    return len(moves.find_placements(array(tower, int64), cards, floors, moves.ONE)) > 0


def tipping(tower: Sequence[int]) -> int:
    """0 if the tower balances; otherwise a bit for each block that moves in one way of falling."""
    return balance.tipping(array(tower, int64))


def lifts(tower: Sequence[int], placement: int) -> int:
    """A bit for each block whose lifting lets this placement in."""
    return moves.working_lifts(array(tower, int64), placement)


def warm_up() -> None:
    if not COMPILED:
        return
    legal((), 1)
    tipping((0,))
    lifts((), 0)
    # Numba prepares its call back into Python only when that is first made.
    base = balance.new_base(array([0], int64))
    exact.solve_unbounded(1, base.contacts[: base.own_contacts])
