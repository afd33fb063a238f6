"""What is proved so far: one bit for each key, in a table of fixed size that all threads share.

A key is two random words. Both must match, and the bit lies inside the second, so an entry that
two threads wrote at once matches nothing and no lock is needed.
"""

import numpy as np

from teeter.jit.compiling import Ints, compilable

UNKNOWN = -1
_MOST_BITS = 23  # 128 MB.


def new_table(cards: int) -> Ints:
    """Sized for a search with this many cards left."""
    return np.zeros((1 << min(_MOST_BITS, 7 + cards), 2), np.int64)


@compilable
def look_up(table: Ints, first: int, second: int) -> int:
    slot = first & len(table) - 1
    entry = table[slot, 1]
    return entry & 1 if table[slot, 0] == first and entry | 1 == second | 1 else UNKNOWN


@compilable
def store(table: Ints, first: int, second: int, bit: int) -> None:
    slot = first & len(table) - 1
    table[slot, 0], table[slot, 1] = first, second & ~1 | bit


def table_for(positions: int) -> Ints:
    """A solver's table with room for about this many positions, and 8 MB at most."""
    return np.zeros((1 << min(19, max(10, positions.bit_length() + 1)), 2), np.int64)
