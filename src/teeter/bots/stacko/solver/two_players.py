"""Depth-first proof-number search for two-player steady Stacko, compiled.

A state is a row of whole numbers, as `states` writes it. Each state has two numbers for its player to move: about how
many leaves are still to be solved to prove a win, and to prove a loss. 0 means proved. The stack is kept in arrays, so
that the search can pause and continue.
"""

from typing import NamedTuple

import numpy as np

from teeter.jit.compiling import Ints, compilable, compiled

# A state. A level is three faces of BITS bits, slot `a` lowest, with the greater side in `a`.
DEMAND, CAP, TOP, COUNT, LEVELS = range(5)
BITS = 5
FACE = (1 << BITS) - 1
# A row of `Rules.filters`.
WANTED, ALLOWED, STOCK = range(3)
# A frame of the stack, and a child of a frame. A child's WIN and LOSS are for the frame's player.
WIN, LOSS, CHECK, ADDRESS, MOVE, AGAIN = range(6)
CHILDREN, CHOSEN, NODES_AT_ENTRY = range(4, 7)
# `Stack.progress`.
DEPTH, NODES, UNEXPANDED = range(3)

_NUMBER_BITS = 28
INFINITE = (1 << _NUMBER_BITS) - 1
_BUCKET = 4
_BLOCKS = 54
_MAX_DEPTH = 3 * _BLOCKS  # Three moves add a level, and every level keeps a block.
_MAX_CHILDREN = 2 * 4 * _BLOCKS  # A side or the middle on top, and four colours to name.


class Rules(NamedTuple):
    filters: Ints  # By demand, in order: while a WANTED face is in reach, the ALLOWED ones may be taken.
    transitions: Ints  # By demand, face and call: twice the next demand, plus 1 to move again; -1 past the last call.
    keys: Ints  # Two random numbers for each value of DEMAND, CAP, TOP and a level.


class Stack(NamedTuple):
    states: Ints
    frames: Ints  # WIN and LOSS are the limits at which the search leaves the frame.
    children: Ints
    progress: Ints


def new_stack(state: list[int]) -> Stack:
    stack = Stack(
        np.zeros((_MAX_DEPTH, LEVELS + _BLOCKS // 2), np.int64),
        np.zeros((_MAX_DEPTH, NODES_AT_ENTRY + 1), np.int64),
        np.empty((_MAX_DEPTH, _MAX_CHILDREN, AGAIN + 1), np.int64),
        np.zeros(UNEXPANDED + 1, np.int64),
    )
    stack.states[0, : len(state)] = state
    stack.frames[0, WIN] = stack.frames[0, LOSS] = INFINITE
    stack.progress[UNEXPANDED] = 1
    return stack


def new_table(bits: int) -> Ints:
    """Room for 2**bits states of 16 bytes. Each has a check word, and a word with its search effort and two numbers."""
    return np.zeros(((1 << bits) // _BUCKET, _BUCKET, 2), np.int64)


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


@compilable
def _choices(rules: Rules, state: Ints) -> int:
    """How many blocks may be taken and can be spared."""
    faces, count = _takeable(rules, state), 0
    for level in state[LEVELS : LEVELS + state[COUNT]]:
        for slot in range(3):
            count += faces >> _face(level, slot) & 1
    return count


@compilable
def _play(rules: Rules, state: Ints, move: int, after: Ints) -> int:
    """Writes the next state, and returns 1 if the same player moves again."""
    index, slot, in_middle, call = move >> 5, move >> 3 & 3, move >> 2 & 1, move & 3
    count = state[COUNT]
    for column in range(LEVELS + count):
        after[column] = state[column]
    level = state[LEVELS + index]
    face = _face(level, slot)
    if slot != 1 and level > FACE:
        after[LEVELS + index] = _face(level, 2 - slot)
    else:
        count -= 1
        after[LEVELS + index] = state[LEVELS + count]
    top = state[TOP]
    if in_middle:
        top |= face << BITS
    else:
        side = top & FACE
        top += max(side, face) - side + (min(side, face) << 2 * BITS)
    if _face(top, 1) and _face(top, 2):
        after[LEVELS + count], after[CAP] = state[CAP], top
        count, top = count + 1, 0
    transition = rules.transitions[state[DEMAND], face, call]
    after[DEMAND], after[TOP], after[COUNT] = transition >> 1, top, count
    return int(transition & 1)


@compilable
def _key(rules: Rules, state: Ints) -> tuple[int, int]:
    """A check word and a table address. Both are sums, so the order of the levels does not count."""
    check = address = 0
    for part in range(COUNT):
        check += rules.keys[part, state[part], 0]
        address += rules.keys[part, state[part], 1]
    for level in state[LEVELS : LEVELS + state[COUNT]]:
        check += rules.keys[COUNT, level, 0]
        address += rules.keys[COUNT, level, 1]
    return check, address


@compilable
def _look_up(table: Ints, check: int, address: int) -> int:
    bucket = table[address & len(table) - 1]
    for entry in range(_BUCKET):
        if bucket[entry, 0] == check:
            return int(bucket[entry, 1])
    return 0


@compilable
def _store(table: Ints, frame: Ints, win: int, loss: int, nodes: int) -> None:
    """Takes the state's own entry, or else the one of its bucket that took least work."""
    bucket, chosen, work = table[frame[ADDRESS] & len(table) - 1], 0, 0
    for entry in range(_BUCKET):
        if bucket[entry, 0] == frame[CHECK]:
            chosen, work = entry, bucket[entry, 1] >> 2 * _NUMBER_BITS
            break
        if bucket[entry, 1] < bucket[chosen, 1]:
            chosen = entry
    while nodes >> work:
        work += 1
    bucket[chosen, 0] = frame[CHECK]
    bucket[chosen, 1] = (work << _NUMBER_BITS | win) << _NUMBER_BITS | loss


@compilable
def _set_numbers(child: Ints, win: int, loss: int) -> None:
    """`win` and `loss` are for the player to move in the child."""
    child[WIN], child[LOSS] = (win, loss) if child[AGAIN] else (loss, win)


@compilable
def _add_child(rules: Rules, state: Ints, move: int, after: Ints, children: Ints, count: int) -> int:
    """Adds the move unless an earlier one leads to the same state, and returns the new count."""
    child = children[count]
    child[MOVE], child[AGAIN] = move, _play(rules, state, move, after)
    child[CHECK], child[ADDRESS] = _key(rules, after)
    for earlier in range(count):
        if children[earlier, CHECK] == child[CHECK] and children[earlier, ADDRESS] == child[ADDRESS]:
            return count
    choices = _choices(rules, after)
    _set_numbers(child, 1 if choices else INFINITE, choices)
    return count + 1


@compilable
def _expand(rules: Rules, table: Ints, state: Ints, after: Ints, children: Ints) -> int:
    """Lists the moves that leave the tower standing, or enough of them to hold one that wins at once."""
    faces, count = _takeable(rules, state), 0
    for index in range(state[COUNT]):
        for slot in range(3):
            face = _face(state[LEVELS + index], slot)
            if not faces >> face & 1:
                continue
            for in_middle in range(2):
                if _face(state[TOP], 2 - in_middle):
                    continue
                for call in range(4):
                    if rules.transitions[state[DEMAND], face, call] < 0:
                        break
                    move = index << 5 | slot << 3 | in_middle << 2 | call
                    count = _add_child(rules, state, move, after, children, count)
                    if children[count - 1, WIN] == 0:
                        return count
    # In a loop of their own, the reads from memory overlap.
    for child in children[:count]:
        known = _look_up(table, child[CHECK], child[ADDRESS])
        if known:
            _set_numbers(child, known >> _NUMBER_BITS & INFINITE, known & INFINITE)
    return count


@compilable
def _proof_numbers(children: Ints) -> tuple[int, int, int, int]:
    """A state's two numbers, its most promising child, and the WIN of the next best."""
    win, second, best, loss = INFINITE, INFINITE, 0, 0
    for index in range(len(children)):
        child = children[index]
        loss += child[LOSS]
        if child[WIN] < win:
            win, second, best = child[WIN], win, index
        elif child[WIN] < second:
            second = child[WIN]
    return win, min(loss, INFINITE - 1) if win else INFINITE, best, second


@compiled
def search(rules: Rules, table: Ints, stack: Stack, nodes: int) -> int:
    """Expands up to `nodes` more states. Returns 1 for a proved win, -1 for a proved loss, and 0 to be called again.

    The root's CHOSEN child is then the one that wins, the last to be refuted, or the one being searched.
    """
    states, frames, children, progress = stack
    last = progress[NODES] + nodes
    while True:
        depth = progress[DEPTH]
        frame = frames[depth]
        if progress[UNEXPANDED]:
            if progress[NODES] == last:
                return 0
            frame[CHILDREN] = _expand(rules, table, states[depth], states[depth + 1], children[depth])
            frame[NODES_AT_ENTRY] = progress[NODES]
            progress[NODES] += 1
        win, loss, best, second = _proof_numbers(children[depth, : frame[CHILDREN]])
        if loss:
            frame[CHOSEN] = best
        if win < frame[WIN] and loss < frame[LOSS]:
            _descend(rules, stack, second, loss)
        elif depth:
            _store(table, frame, win, loss, progress[NODES] - frame[NODES_AT_ENTRY])
            _set_numbers(children[depth - 1, frames[depth - 1, CHOSEN]], win, loss)
            progress[DEPTH], progress[UNEXPANDED] = depth - 1, 0
        else:
            return 1 if win == 0 else -1


@compilable
def _descend(rules: Rules, stack: Stack, second: int, loss: int) -> None:
    """Enters the chosen child, to stay until it looks clearly worse than the next best."""
    depth = stack.progress[DEPTH]
    frame, below = stack.frames[depth], stack.frames[depth + 1]
    child = stack.children[depth, frame[CHOSEN]]
    win_limit = min(frame[WIN], second + second // 2 + 1)
    loss_limit = INFINITE if frame[LOSS] == INFINITE else frame[LOSS] - loss + child[LOSS]
    again = _play(rules, stack.states[depth], child[MOVE], stack.states[depth + 1])
    below[WIN], below[LOSS] = (win_limit, loss_limit) if again else (loss_limit, win_limit)
    below[CHECK], below[ADDRESS] = child[CHECK], child[ADDRESS]
    stack.progress[DEPTH], stack.progress[UNEXPANDED] = depth + 1, 1


@compiled
def chosen_state(rules: Rules, stack: Stack) -> Ints:
    """The state after the root's chosen move. The root must have a move that leaves the tower standing."""
    after: Ints = stack.states[0].copy()
    _play(rules, stack.states[0], stack.children[0, stack.frames[0, CHOSEN], MOVE], after)
    return after
