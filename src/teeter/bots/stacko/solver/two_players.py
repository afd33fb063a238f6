"""Two-player steady Stacko for the proof-number search, compiled.

A state is a row of whole numbers, as `states` writes it.
"""

from typing import NamedTuple

from teeter.bots.proof_numbers import (
    ADDRESS,
    CHECK,
    INFINITE,
    LOSS,
    STEPS,
    WIN,
    Path,
    begin,
    choose,
    chosen,
    enter,
    estimate,
    recall,
)
from teeter.bots.stacko.solver.guessing import Guide, bag_of, guess
from teeter.jit.compiling import Ints, compilable, compiled, inlined

# A state. A level is three faces of BITS bits, slot `a` lowest, with the greater side in `a`.
DEMAND, CAP, TOP, COUNT, LEVELS = range(5)
BITS = 5
FACE = (1 << BITS) - 1
# A row of `Rules.filters`.
WANTED, ALLOWED, STOCK = range(3)

_BLOCKS = 54
STATE_SIZE = LEVELS + _BLOCKS // 2
MOST_DEPTH = 3 * _BLOCKS  # Three moves add a level, and every level keeps a block.
MOST_MOVES = 2 * 4 * _BLOCKS  # A side or the middle on top, and four colours to name.


class Rules(NamedTuple):
    filters: Ints  # By demand, in order: while a WANTED face is in reach, the ALLOWED ones may be taken.
    transitions: Ints  # By demand, face and call: twice the next demand, plus 1 to move again; -1 past the last call.
    keys: Ints  # Two random numbers for each transition, each value of CAP and TOP, and each level.
    guide: Guide


@compilable
def _face(level: int, slot: int) -> int:
    return level >> BITS * slot & FACE


@compilable
def _takeable(rules: Rules, state: Ints) -> int:
    """A bit for each face that may be taken. What is in reach is the whole stock less the two top levels."""
    for rule in rules.filters[state[DEMAND]]:
        left = rule[STOCK]
        for slot in range(3):
            left -= (rule[WANTED] >> _face(state[CAP], slot) & 1) + (rule[WANTED] >> _face(state[TOP], slot) & 1)
        if left:
            return int(rule[ALLOWED])
    return 0


@inlined
def _spare_without(level: int, slot: int) -> int:
    """What a level can still spare once this slot's block is gone."""
    return _face(level, 2 - slot) if slot != 1 and level > FACE else 0


@inlined
def _on_top(state: Ints, face: int, in_middle: int) -> tuple[int, int, int]:
    """The top and the cap with this block laid, and the level that comes into reach, or 0."""
    top, side = int(state[TOP]), state[TOP] & FACE
    top += face << BITS if in_middle else max(side, face) - side + (min(side, face) << 2 * BITS)
    return (0, top, int(state[CAP])) if _face(top, 1) and _face(top, 2) else (top, int(state[CAP]), 0)


@compilable
def _play(rules: Rules, state: Ints, move: int, after: Ints) -> int:
    """Writes the next state, and returns 1 if the same player moves again."""
    index, slot, in_middle, call = move >> 5, move >> 3 & 3, move >> 2 & 1, move & 3
    count, level = state[COUNT], state[LEVELS + index]
    for column in range(LEVELS + count):
        after[column] = state[column]
    after[LEVELS + index] = _spare_without(level, slot)
    if not after[LEVELS + index]:
        count -= 1
        after[LEVELS + index] = state[LEVELS + count]
    after[TOP], after[CAP], freed = _on_top(state, _face(level, slot), in_middle)
    if freed:
        after[LEVELS + count] = freed
        count += 1
    transition = rules.transitions[state[DEMAND], _face(level, slot), call]
    after[DEMAND], after[COUNT] = transition >> 1, count
    return int(transition & 1)


@compilable
def _is_stuck_after(rules: Rules, state: Ints, move: int, after: Ints) -> bool:
    """Whether no block that may then be taken can be spared."""
    _play(rules, state, move, after)
    faces, spare = _takeable(rules, after), 0
    for level in after[LEVELS : LEVELS + after[COUNT]]:
        spare |= 1 << _face(level, 0) | 1 << _face(level, 1) | 1 << _face(level, 2)
    return not faces & spare


@compilable
def _expand(rules: Rules, path: Path, states: Ints, depth: int) -> int:
    """Lists the moves that leave the tower standing, or enough of them to hold one that wins at once.

    It works out only what each move changes. The hashes are sums, so the order of the levels does not count.
    """
    state, keys, rows = states[depth], rules.keys, path.moves[depth]
    check = address = bag = count = 0
    for level in state[LEVELS : LEVELS + state[COUNT]]:
        check, address, bag = check + keys[COUNT, level, 0], address + keys[COUNT, level, 1], bag + _bag(level)
    faces = _takeable(rules, state)
    for index in range(state[COUNT]):
        level = state[LEVELS + index]
        for slot in range(3):
            face, rest = _face(level, slot), _spare_without(level, slot)
            for in_middle in range(2 if faces >> face & 1 else 0):
                if _face(state[TOP], 2 - in_middle):
                    continue
                top, cap, freed = _on_top(state, face, in_middle)
                first = check + _change(keys, 0, level, rest, freed, cap, top)
                second = address + _change(keys, 1, level, rest, freed, cap, top)
                after = bag - _bag(level) + _bag(rest) + _bag(freed)
                for call in range(4):
                    transition = rules.transitions[state[DEMAND], face, call]
                    if transition < 0:
                        break
                    own, other = first + keys[DEMAND, transition, 0], second + keys[DEMAND, transition, 1]
                    if _is_listed(rows, count, own, other):
                        continue
                    move, row, again = index << 5 | slot << 3 | in_middle << 2 | call, rows[count], transition & 1
                    choices, loses, wins = guess(rules.guide, rules.transitions, transition >> 1, after)
                    estimate(path, row, move, own, other, wins if again else loses, loses if again else wins)
                    count += 1
                    if not choices and _is_stuck_after(rules, state, move, states[depth + 1]):
                        row[WIN], row[LOSS] = (INFINITE, 0) if again else (0, INFINITE)
                        if not again:
                            return count
    return count


@inlined
def _bag(level: int) -> int:
    return bag_of(_face(level, 0)) + bag_of(_face(level, 1)) + bag_of(_face(level, 2))


@inlined
def _change(keys: Ints, which: int, level: int, rest: int, freed: int, cap: int, top: int) -> int:
    """What a move adds to one hash of the levels in reach, apart from the demand."""
    levels = keys[COUNT, rest, which] + keys[COUNT, freed, which] - keys[COUNT, level, which]
    return int(levels + keys[CAP, cap, which] + keys[TOP, top, which])


@inlined
def _is_listed(rows: Ints, count: int, check: int, address: int) -> bool:
    for earlier in range(count):  # noqa: SIM110 (Numba has no generator expressions)
        if rows[earlier, CHECK] == check and rows[earlier, ADDRESS] == address:
            return True
    return False


@compiled
def search(rules: Rules, path: Path, states: Ints, steps: int) -> None:
    """Tries up to this many more moves. The root's state is `states[0]`."""
    if not path.progress[STEPS]:
        begin(path, _expand(rules, path, states, 0))
    for _ in range(steps):
        depth = choose(path)
        if depth < 0:
            return
        if not recall(path, depth):
            again = _play(rules, states[depth], chosen(path, depth), states[depth + 1])
            enter(path, depth, _expand(rules, path, states, depth + 1), again == 1)


@compiled
def chosen_state(rules: Rules, path: Path, states: Ints) -> Ints:
    """The state after the root's chosen move. The root must have a move that leaves the tower standing."""
    after: Ints = states[0].copy()
    _play(rules, states[0], chosen(path, 0), after)
    return after
