"""Legal placements: fit and ways in by bit masks, and balance only where those leave it open."""

import numpy as np

from teeter.angles.kernel.balance import falls_alone, new_base, rests_on_field, tipping, tipping_with
from teeter.angles.kernel.simplex import STANDS
from teeter.angles.kernel.tables import BODY, CARD, SWEEPS
from teeter.jit.compiling import Ints, compilable, compiled


@compiled
def legal_placements(tower: Ints, cards: int) -> Ints:
    """The legal placements, rising, of the cards whose bits are set. The tower must balance."""
    base = new_base(tower)
    low, high = _filled(tower)
    found, count = np.empty(len(CARD), np.int64), 0
    for placement in range(len(CARD)):
        if not cards >> CARD[placement] & 1 or BODY[placement, 0] & low or BODY[placement, 1] & high:
            continue
        if falls_alone(base.owners, placement):
            continue
        direct = slides(placement, low, high)
        lifts = 0 if direct else lifts_with_room(tower, placement)
        if not (direct or lifts):
            continue
        if not rests_on_field(placement) and tipping_with(base, placement) != STANDS:
            continue
        if direct or _any_lift_balances(tower, placement, lifts):
            found[count] = placement
            count += 1
    return found[:count]


@compiled
def working_lifts(tower: Ints, placement: int) -> int:
    """A bit for each block that can be lifted out, and put back once the placement is in."""
    lifts = lifts_with_room(tower, placement)
    for block in range(len(tower)):
        if lifts >> block & 1 and not _lift_balances(tower, placement, block):
            lifts ^= 1 << block
    return lifts


@compilable
def _filled(tower: Ints) -> tuple[int, int]:
    low = high = 0
    for placement in tower:
        low |= BODY[placement, 0]
        high |= BODY[placement, 1]
    return low, high


@compilable
def slides(placement: int, low: int, high: int) -> bool:
    for way in range(SWEEPS.shape[1]):
        if not (SWEEPS[placement, way, 0] & low or SWEEPS[placement, way, 1] & high):
            return True
    return False


@compilable
def lifts_with_room(tower: Ints, placement: int) -> int:
    """A bit for each block that can slide out, let the placement slide in, and slide back. Balance is not checked."""
    low, high = _filled(tower)
    lifts = 0
    for block, lifted in enumerate(tower):
        rest_low, rest_high = low ^ BODY[lifted, 0], high ^ BODY[lifted, 1]
        if slides(placement, rest_low, rest_high) and slides(
            lifted, rest_low | BODY[placement, 0], rest_high | BODY[placement, 1]
        ):
            lifts |= 1 << block
    return lifts


@compiled
def _any_lift_balances(tower: Ints, placement: int, lifts: int) -> bool:
    # Late blocks first: they are the least likely to be holding others up.
    for block in range(len(tower) - 1, -1, -1):
        if lifts >> block & 1 and _lift_balances(tower, placement, block):
            return True
    return False


@compiled
def _lift_balances(tower: Ints, placement: int, lifted: int) -> bool:
    """Whether the tower balances with a block out, both before the placement and after it."""
    blocks = np.empty(len(tower), np.int64)
    for block in range(len(tower) - 1):
        blocks[block] = tower[block + (block >= lifted)]
    blocks[-1] = placement
    return tipping(blocks[:-1]) == STANDS and tipping(blocks) == STANDS
