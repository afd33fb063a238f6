"""Which moves a search tries, and which ones its playouts play."""

from teeter.jit.bits import bit_count, lowest
from teeter.jit.compiling import Ints, compilable, inlined
from teeter.jit.generators import Lcg, lcg_below, random_bit
from teeter.stacko import kernel
from teeter.stacko.kernel import CAP, DEMAND, FACE_BITS, MATCH, PINS, REACH, SEAT, SPARE, TOP

_OFF = kernel.MATCHES.index("off")
_NOISE = 256  # A playout multiplies each count of replies by a random number from this to twice this.


@compilable
def distinct_moves(state: Ints, moves: Ints, signatures: Ints) -> int:
    """Writes the safe moves, with only one of any that are equivalent, and returns how many there are."""
    count = seen = 0
    left, slots = kernel.safe(state), kernel.free_slots(state)
    if slots & 5 == 5:
        slots &= 3
    while left:
        block = lowest(left)
        left &= left - 1
        signatures[seen], earlier = _signature(state, block), 0
        while signatures[earlier] != signatures[seen]:
            earlier += 1
        if earlier < seen:
            continue
        seen += 1
        for slot in range(3):
            for call in range(kernel.calls(state, block) * (slots >> slot & 1)):
                moves[count] = block << 4 | slot << 2 | call
                count += 1
    return count


@inlined
def _signature(state: Ints, block: int) -> int:
    """Two spare blocks are equivalent if they have the same face, and so do the spare blocks on their levels."""
    bit = 1 << block
    pinned = state[PINS + block] & state[SPARE] & ~bit
    if not pinned:
        return _face(state, block)
    first = lowest(pinned)
    if bit_count(pinned) == 2:
        a, c = _face(state, first), _face(state, lowest(pinned & pinned - 1))
        others = 2 << 2 * FACE_BITS | max(a, c) << FACE_BITS | min(a, c)
    else:
        far_side = lowest(state[PINS + first] & ~(bit | pinned))
        others = 1 << 2 * FACE_BITS | _face(state, first) << FACE_BITS | _face(state, far_side)
    return others << FACE_BITS | _face(state, block)


@inlined
def _face(state: Ints, block: int) -> int:
    return 0 if state[MATCH] == _OFF else kernel.face_of(state, block)


@inlined
def replies(state: Ints, block: int, call: int) -> tuple[int, bool]:
    """How many safe blocks the move would leave to the next mover, and whether that is the same player."""
    freed = state[CAP] if bit_count(state[TOP] | state[TOP + 1] | state[TOP + 2]) == 2 else 0
    demand, steps = kernel.next_demand(state, state[DEMAND], block, call)
    allowed = kernel.takeable(state, demand, state[REACH] & ~(1 << block) | freed)
    return bit_count(allowed & (state[SPARE] & ~state[PINS + block] | freed)), steps == 0


@compilable
def playout(state: Ints, generator: Lcg) -> int:
    """Plays to the end and returns the loser. Players take a win at once, and prefer to leave few replies."""
    while kernel.safe(state):
        left, best, least = kernel.safe(state), 0, 1 << 62
        while left:
            block = lowest(left)
            left &= left - 1
            for call in range(kernel.calls(state, block)):
                count, again = replies(state, block, call)
                if again:  # Another move of one's own is about as good as leaving two replies, if there is a choice.
                    count = 2 if count > 1 else 4 if count else 2 * kernel.MOST_BLOCKS
                cost = count * (_NOISE + lcg_below(generator, _NOISE))
                if cost < least:
                    best, least = block << 4 | call, cost
        kernel.play(state, best | random_bit(generator, kernel.free_slots(state)) << 2)
    return int(state[SEAT])
