"""Random numbers for compiled searches. Each search has its own, so threads cannot disturb a seed."""

import random

import numpy as np
from numpy.typing import NDArray

from teeter.stacko.kernel import lowest, rule, size

Dice = NDArray[np.uint64]

# Knuth's linear congruential generator, of which only the high half is used.
_FACTOR, _STEP = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
_HALF = np.uint64(32)


def new_dice(rng: random.Random) -> Dice:
    # Only the first number counts. The rest keep other threads' dice out of its cache line.
    return np.full(16, rng.getrandbits(64), np.uint64)


@rule
def roll(dice: Dice, sides: int) -> int:
    dice[0] = dice[0] * _FACTOR + _STEP
    return np.int64(dice[0] >> _HALF) * sides >> 32  # type: ignore[return-value]


@rule
def pick(dice: Dice, members: int) -> int:
    """One member of a set that is not empty."""
    for _ in range(roll(dice, size(members))):
        members &= members - 1
    return lowest(members)
