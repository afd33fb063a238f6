"""Legal placements: fit and ways in by bit masks, and balance only where those leave it open."""

from typing import Any

from teeter.angles.geometry import LAYER
from teeter.angles.kernel.balance import (
    Base,
    falls_alone,
    footing,
    new_base,
    rests_on_footing,
    stands_without_trial,
    tipping_with,
)
from teeter.angles.kernel.simplex import STANDS
from teeter.angles.kernel.tables import BODY, CARD, FIRST, HALF_BOX, SWEEPS
from teeter.jit.arrays import empty, int64
from teeter.jit.compiling import Ints, compilable, compiled

ALL, ONE_PER_CARD, ONE = range(3)  # How many legal placements to find.


@compiled
def legal_placements(tower: Ints, cards: int, floors: int) -> Ints:
    """The legal placements, rising, of the cards whose bits are set. The tower must balance."""
    return find_placements(tower, cards, floors, int64(ALL))


@compiled
def find_placements(tower: Ints, cards: int, floors: int, wanted: Any) -> Ints:
    """As many of `legal_placements` as are wanted."""
    low, high = _filled(tower)
    firm_low, firm_high = footing(low, high)
    on_low, on_high = low << LAYER | (1 << LAYER) - 1, high << LAYER | low >> HALF_BOX - LAYER  # Cells with support.
    closed = high | above(floors)  # No block may end above the top floor, but one may slide through there.
    if wanted == ONE:  # Most towers have one that needs no simplex.
        for card in range(len(FIRST) - 1):
            for placement in range(FIRST[card], FIRST[card + 1] if cards >> card & 1 else 0):
                free = not (BODY[placement][0] & low or BODY[placement][1] & closed)
                if free and rests_on_footing(placement, firm_low, firm_high) and slides(placement, low, high):
                    one = empty(1, int64)
                    one[0] = placement
                    return one
    base = new_base(tower)
    # Beside each placement that stands are the lifts that might let it in, or 0 once it is known to get in.
    found, lifts, count = empty(len(CARD), int64), empty(len(CARD), int64), 0
    for card in range(len(FIRST) - 1):
        if not cards >> card & 1:
            continue
        for placement in range(FIRST[card], FIRST[card + 1]):
            own_low, own_high = BODY[placement][0], BODY[placement][1]
            if own_low & low or own_high & closed or not (own_low & on_low or own_high & on_high):
                continue
            firm = rests_on_footing(placement, firm_low, firm_high)
            if not firm and falls_alone(base.owners, placement):
                continue
            direct = slides(placement, low, high)
            lifts[count] = 0 if direct else lifts_with_room(tower, placement)
            if (direct or lifts[count]) and (firm or tipping_with(base, placement) == STANDS):
                found[count] = placement
                count += 1
                if direct and wanted != ALL:
                    cards = _still_wanted(cards, placement, wanted)
                    break
    _try_lifts(tower, found[:count], lifts, cards, wanted)
    legal = 0
    for index in range(count):
        if not lifts[index]:
            found[legal] = found[index]
            legal += 1
    return found[:legal]


@compilable
def _still_wanted(cards: int, placement: int, wanted: int) -> int:
    if wanted == ALL:
        return cards
    return cards & ~(1 << int(CARD[placement])) if wanted == ONE_PER_CARD else 0


@compiled
def _try_lifts(tower: Ints, found: Ints, lifts: Ints, cards: int, wanted: int) -> None:
    """Clears the lifts of each placement that one of them lets in. All that lift the same block share one base."""
    # Late blocks first: they are the least likely to be holding others up.
    for block in range(len(tower) - 1, -1, -1):
        needed = False
        for index in range(len(found)):
            if lifts[index] >> block & cards >> CARD[found[index]] & 1:
                needed = True
        if not needed:
            continue
        rest = _without(tower, block)
        if not stands_without_trial(rest):
            continue
        for index in range(len(found)):
            if lifts[index] >> block & cards >> CARD[found[index]] & 1 and _stands_with(rest, found[index]):
                lifts[index] = 0
                cards = _still_wanted(cards, found[index], wanted)


@compiled
def working_lifts(tower: Ints, placement: int) -> int:
    """A bit for each block that can be lifted out, and put back once the placement is in."""
    lifts = lifts_with_room(tower, placement)
    for block in range(len(tower)):
        if lifts >> block & 1:
            rest = _without(tower, block)
            if not (stands_without_trial(rest) and _stands_with(rest, placement)):
                lifts ^= 1 << block
    return lifts


@compilable
def above(floors: int) -> int:
    """The cells above this top floor. They all lie in the upper half of the box."""
    return (1 << HALF_BOX) - (1 << LAYER * floors - HALF_BOX)


@compilable
def _filled(tower: Ints) -> tuple[int, int]:
    low = high = 0
    for placement in tower:
        low |= BODY[placement][0]
        high |= BODY[placement][1]
    return low, high


@compilable
def slides(placement: int, low: int, high: int) -> bool:
    ways = SWEEPS[placement]
    for way in range(len(ways)):  # noqa: SIM110 (Numba has no generator expressions)
        if not (ways[way][0] & low or ways[way][1] & high):
            return True
    return False


@compilable
def lifts_with_room(tower: Ints, placement: int) -> int:
    """A bit for each block that can slide out, let the placement slide in, and slide back. Balance is not checked."""
    low, high = _filled(tower)
    lifts = 0
    for block, lifted in enumerate(tower):
        rest_low, rest_high = low ^ BODY[lifted][0], high ^ BODY[lifted][1]
        if slides(placement, rest_low, rest_high) and slides(
            lifted, rest_low | BODY[placement][0], rest_high | BODY[placement][1]
        ):
            lifts |= 1 << block
    return lifts


@compiled
def _without(tower: Ints, lifted: int) -> Base:
    blocks = empty(len(tower) - 1, int64)
    for block in range(len(blocks)):
        blocks[block] = tower[block + (block >= lifted)]
    return new_base(blocks)


@compiled
def _stands_with(base: Base, placement: int) -> bool:
    return not falls_alone(base.owners, placement) and tipping_with(base, placement) == STANDS
