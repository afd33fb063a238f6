"""Which moves a search tries, and which ones its rollouts play."""

from teeter.angles.kernel.compiling import compilable
from teeter.bots.stacko.dice import Dice, pick, roll
from teeter.stacko import kernel
from teeter.stacko.kernel import CAP, DEMAND, FACE_BITS, MATCH, PINS, REACH, SEAT, SPARE, TOP, Ints, lowest, rule, size

_OFF = kernel.MATCHES.index("off")
_BLUR = 256  # A rollout multiplies each count of replies by a random number from this to twice this.


@compilable
def distinct(state: Ints, moves: Ints, kinds: Ints) -> int:
    """Writes the safe moves, less those that mirror another or take its twin, and returns how many there are."""
    count = seen = 0
    left, slots = kernel.safe(state), kernel.free_slots(state)
    if slots & 5 == 5:
        slots &= 3
    while left:
        block = lowest(left)
        left &= left - 1
        kinds[seen], twin = _kind(state, block), 0
        while kinds[twin] != kinds[seen]:
            twin += 1
        if twin < seen:
            continue
        seen += 1
        for slot in range(3):
            for call in range(kernel.calls(state, block) * (slots >> slot & 1)):
                moves[count] = block << 4 | slot << 2 | call
                count += 1
    return count


@rule
def _kind(state: Ints, block: int) -> int:
    """Equal for two spare blocks only if their faces are, and those that can be spared beside them."""
    bit = 1 << block
    pinned = state[PINS + block] & state[SPARE] & ~bit
    if not pinned:
        return _face(state, block)
    first = lowest(pinned)
    if size(pinned) == 2:
        a, c = _face(state, first), _face(state, lowest(pinned & pinned - 1))
        others = 2 << 2 * FACE_BITS | max(a, c) << FACE_BITS | min(a, c)
    else:
        far_side = lowest(state[PINS + first] & ~(bit | pinned))
        others = 1 << 2 * FACE_BITS | _face(state, first) << FACE_BITS | _face(state, far_side)
    return others << FACE_BITS | _face(state, block)


@rule
def _face(state: Ints, block: int) -> int:
    return 0 if state[MATCH] == _OFF else kernel.face_of(state, block)


@rule
def replies(state: Ints, block: int, call: int) -> tuple[int, bool]:
    """How many safe blocks the move would leave to the next, and whether that is the same player."""
    freed = state[CAP] if size(state[TOP] | state[TOP + 1] | state[TOP + 2]) == 2 else 0
    demand, steps = kernel.sequel(state, state[DEMAND], block, call)
    allowed = kernel.takeable(state, demand, state[REACH] & ~(1 << block) | freed)
    return size(allowed & (state[SPARE] & ~state[PINS + block] | freed)), steps == 0


@compilable
def rollout(state: Ints, dice: Dice) -> int:
    """Plays to the end and returns the loser. Players take a win at once, and like to leave the next little choice."""
    while kernel.safe(state):
        left, best, least = kernel.safe(state), 0, 1 << 62
        while left:
            block = lowest(left)
            left &= left - 1
            for call in range(kernel.calls(state, block)):
                count, again = replies(state, block, call)
                if again:  # Another move of one's own is about as good as leaving two replies, if there is a choice.
                    count = 2 if count > 1 else 4 if count else 2 * kernel.MOST_BLOCKS
                cost = count * (_BLUR + roll(dice, _BLUR))
                if cost < least:
                    best, least = block << 4 | call, cost
        kernel.play(state, best | pick(dice, kernel.free_slots(state)) << 2)
    return int(state[SEAT])
