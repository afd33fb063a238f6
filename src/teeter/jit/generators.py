"""Random numbers for compiled code. Each search owns its generator, so other threads cannot disturb a seed.

Angles' searches use xorshift. Stacko's searches and the batches use the LCG. A swap would change what each seed gives.
"""

import random

import numpy as np
from numpy.typing import NDArray

from teeter.jit.bits import bit_count, lowest
from teeter.jit.compiling import Ints, compilable, inlined

Lcg = NDArray[np.uint64]

_FACTOR, _STEP, _HALF = np.uint64(6364136223846793005), np.uint64(1442695040888963407), np.uint64(32)


def new_lcg(rng: random.Random) -> Lcg:
    # Only the first number is the state. The rest keep other threads' generators out of its cache line.
    return np.full(16, rng.getrandbits(64), np.uint64)


@inlined
def lcg_below(generator: Lcg, limit: int) -> int:
    """A number from 0 to `limit - 1`, from the high half of Knuth's linear congruential generator."""
    generator[0] = generator[0] * _FACTOR + _STEP
    return np.int64(generator[0] >> _HALF) * limit >> 32  # type: ignore[return-value]


@inlined
def random_bit(generator: Lcg, bits: int) -> int:
    """The index of one of the bits that are set. There must be one."""
    for _ in range(lcg_below(generator, bit_count(bits))):
        bits &= bits - 1
    return lowest(bits)


def new_xorshift(rng: random.Random) -> Ints:
    return np.array([rng.getrandbits(62) | 1], np.int64)


@compilable
def xorshift_below(generator: Ints, limit: int) -> int:
    """A number from 0 to `limit - 1`, from Marsaglia's xorshift generator."""
    state = generator[0]
    state ^= state << 13
    state ^= state >> 7 & (1 << 57) - 1
    state ^= state << 17
    generator[0] = state
    return int((state >> 16 & 0xFFFFFFFF) * limit >> 32)
