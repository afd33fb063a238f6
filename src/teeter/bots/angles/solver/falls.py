"""Remembers why a placement made a tower fall, so that it is refused on other towers with no simplex.

A fall is a motion of some blocks. It happens in any tower that has those blocks, and nothing new directly above or
below them. What the blocks that stay still rest on does not matter.
"""

import numpy as np

from teeter.angles.geometry import LAYER
from teeter.angles.kernel.tables import BODY, CARD, HALF_BOX
from teeter.jit.bits import bit_count
from teeter.jit.compiling import Ints, compilable

_KEPT = 4  # For each placement, the latest first.
_MOST_MOVING = 5
# A fall: how many blocks move, the cells that must stay empty as two words, and the blocks.
_COUNT, _CLEAR, _BLOCKS = 0, 1, 3


def new_falls() -> Ints:
    return np.zeros((len(CARD), _KEPT, _BLOCKS + _MOST_MOVING), np.int64)


@compilable
def falls_again(falls: Ints, tower: Ints, low: int, high: int) -> bool:
    """Whether a fall is known for this tower, by its last block. The tower fills the cells `low` and `high`."""
    for fall in falls[tower[-1]]:
        if fall[_COUNT] and not (fall[_CLEAR] & low or fall[_CLEAR + 1] & high):
            present = 0
            for moving in fall[_BLOCKS : _BLOCKS + fall[_COUNT]]:
                for block in tower:
                    present += block == moving
            if present == fall[_COUNT]:
                return True
    return False


@compilable
def remember_fall(falls: Ints, tower: Ints, low: int, high: int, moving: int) -> None:
    """`moving` has a bit for each block of the tower that moves."""
    if bit_count(moving) > _MOST_MOVING:
        return
    kept = falls[tower[-1]]
    for older in range(_KEPT - 1, 0, -1):
        for entry in range(kept.shape[1]):
            kept[older, entry] = kept[older - 1, entry]
    fall, count, own_low, own_high = kept[0], 0, 0, 0
    for index, block in enumerate(tower):
        if moving >> index & 1:
            fall[_BLOCKS + count] = block
            count, own_low, own_high = count + 1, own_low | BODY[block, 0], own_high | BODY[block, 1]
    fall[_COUNT] = count
    fall[_CLEAR] = (own_low << LAYER | own_low >> LAYER | own_high << HALF_BOX - LAYER) & ~low
    fall[_CLEAR + 1] = (own_high << LAYER | own_high >> LAYER | own_low >> HALF_BOX - LAYER) & ~high
