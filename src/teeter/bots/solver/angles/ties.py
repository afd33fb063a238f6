"""Balance for searches that cannot wait: settling a tie can take as long as weighing a thousand other towers.

A search has an allowance of ties to settle. Past that a tie is taken to stand, as nearly all do, and the allowance
turns negative to say that the search no longer proves anything.
"""

from teeter.angles.kernel.balance import MARGIN
from teeter.angles.kernel.compiling import Ints, compilable
from teeter.angles.kernel.exact import settle
from teeter.angles.kernel.scales import LARGER, SMALLER, Scales, load, weigh
from teeter.angles.kernel.simplex import STANDS, UNSURE
from teeter.angles.kernel.tables import HALF_CONTACT

EVERY_TIE, NO_TIE = 2**62, -1


@compilable
def stands_within(allowance: Ints, scales: Scales, tower: Ints, blocks: int) -> bool:
    """The scales' `stands`, for as long as the allowance lasts."""
    if blocks == 0:
        return True
    load(scales, tower, blocks)
    if allowance[0] >= 0 and weigh(scales, blocks, SMALLER, HALF_CONTACT - MARGIN) == STANDS:
        return True
    verdict = weigh(scales, blocks, LARGER, HALF_CONTACT + MARGIN)
    if verdict == STANDS:
        allowance[0] -= 1
        if allowance[0] < 0:
            return True
    return verdict in (STANDS, UNSURE) and settle(blocks, scales.contacts[: scales.counts[blocks]]) == STANDS
