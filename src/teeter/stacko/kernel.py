"""The rules of steady Stacko on a flat array of whole numbers, for compiled code to call.

Each rule is plain Python that Numba compiles into its caller.

Blocks keep the numbers that they were dealt with, and a set of blocks is a bit for each. A move is
`block << 4 | slot << 2 | call`, below ACTIONS; its slot is FALL if the tower falls, and its call is 0 if none is due.
"""

import numpy as np

from teeter.jit.bits import lowest
from teeter.jit.compiling import Ints, inlined
from teeter.stacko import blocks, notation
from teeter.stacko.rules import Position, is_spare

MOST_BLOCKS = 54
ACTIONS = MOST_BLOCKS << 4
FALL = 3
MATCHES = ("standard", "symbols", "off")
_STANDARD, _SYMBOLS, _OFF = range(3)
# A face is `colour << 3 | mark`. The Wild has neither, and a demand may lack either.
_MARKS = "1234" + blocks.DRAW_TWO + blocks.REVERSE + blocks.SKIP
_DRAW_TWO, _REVERSE, _SKIP, NO_MARK = range(4, 8)
NO_COLOUR = 4
FACE_BITS = 6
_FACE = (1 << FACE_BITS) - 1

# The entries of a state. Once the tower has FALLEN, SEAT is the loser.
# DEMAND is a face, with the number of blocks owed in the bits above it.
PLAYERS, MATCH, SEAT, DIRECTION, FALLEN, DEMAND, HEIGHT = range(7)  # HEIGHT counts the levels under the TOP.
# Sets of blocks. SPARE and TAKEABLE lie within REACH, the CAP is the highest full level, and CALLERS name a colour.
REACH, SPARE, TAKEABLE, CAP, NUMBERED, CALLERS = range(7, 13)
TOP = 13  # A set for each slot of the level being built.
BY_COLOUR = TOP + 3
BY_MARK = BY_COLOUR + NO_COLOUR + 1
BLOCKS = BY_MARK + NO_MARK + 1  # For each block, its face, with its place in the bits above.
PINS = BLOCKS + MOST_BLOCKS  # For each block, those that cannot be spared once it is taken, itself among them.
SIZE = PINS + MOST_BLOCKS


def state_of(position: Position) -> Ints:
    state = [0] * SIZE
    faces, height = position.faces, len(position.faces) // 3 - 1
    bits = [bool(code) << block for code, block in zip(faces, position.blocks, strict=True)]
    for place, bit in enumerate(bits):
        if not bit:
            continue
        block, start, written = position.blocks[place], place - place % 3, blocks.FACES[faces[place]]
        if written == blocks.WILD:
            face = _face(None, None)
            state[CALLERS] |= bit if position.match != "off" else 0
        else:
            face = _face(*written)
            state[BY_COLOUR + (face >> 3)] |= bit
            state[BY_MARK + (face & 7)] |= bit
            state[NUMBERED] |= bit if written in blocks.NUMBERED else 0
        state[BLOCKS + block] = place << FACE_BITS | face
        state[PINS + block] = sum(bits[start : start + 3]) if place % 3 == 1 else bit | bits[start + 1]
        state[SPARE] |= bit if place < len(position.in_reach) and is_spare(faces, place) else 0
    colour, mark, owed = position.demand
    seat = position.to_move if position.to_move is not None else position.last and position.last.seat
    state[PLAYERS], state[MATCH], state[SEAT] = position.players, MATCHES.index(position.match), seat or 0
    state[DIRECTION], state[FALLEN], state[HEIGHT] = position.direction, position.to_move is None, height
    state[DEMAND] = owed << FACE_BITS | _face(colour, mark)
    state[REACH], state[CAP], state[TOP : TOP + 3] = sum(bits[:-6]), sum(bits[-6:-3]), bits[-3:]
    array = np.array(state, np.int64)
    array[TAKEABLE] = 0 if state[FALLEN] else takeable(array, state[DEMAND], state[REACH])
    return array


def _face(colour: str | None, mark: str | None) -> int:
    return (blocks.COLOURS.index(colour) if colour else NO_COLOUR) << 3 | (_MARKS.index(mark) if mark else NO_MARK)


def text(state: Ints, move: int) -> str:
    """A legal move of this state, in notation."""
    block, slot = move >> 4, move >> 2 & 3
    call = blocks.COLOURS[move & 3] if calls(state, block) > 1 else None
    return notation.write(int(place_of(state, block)), None if slot == FALL else int(slot), call)


@inlined
def face_of(state: Ints, block: int) -> int:
    return int(state[BLOCKS + block] & _FACE)


@inlined
def place_of(state: Ints, block: int) -> int:
    return int(state[BLOCKS + block] >> FACE_BITS)


@inlined
def calls(state: Ints, block: int) -> int:
    """How many moves put this block in one slot."""
    return 4 if state[CALLERS] >> block & 1 else 1


@inlined
def safe(state: Ints) -> int:
    """The blocks that may be taken and leave the tower standing."""
    return int(state[TAKEABLE] & state[SPARE])


@inlined
def free_slots(state: Ints) -> int:
    """A bit for each empty slot of the level being built."""
    return int((state[TOP] == 0) + 2 * (state[TOP + 1] == 0) + 4 * (state[TOP + 2] == 0))


@inlined
def takeable(state: Ints, demand: int, reach: int) -> int:
    """The blocks in reach that the demand allows."""
    coloured = state[BY_COLOUR + (demand >> 3 & 7)] & reach
    if demand > _FACE:
        return int(coloured & state[NUMBERED] or reach & state[NUMBERED] or reach)
    matching = coloured | state[BY_MARK + (demand & 7)] & reach
    return int(matching | state[CALLERS] & reach) if matching else reach


@inlined
def next_demand(state: Ints, met: int, block: int, call: int) -> tuple[int, int]:
    """The demand after the block is placed, and how many seats the turn moves on. -1 reverses the direction first."""
    if state[MATCH] == _OFF:
        return met, 1
    if met >> FACE_BITS == 2:
        return met - (1 << FACE_BITS), 0
    face = face_of(state, block)
    mark = face & 7
    if mark == NO_MARK:
        return call << 3 | NO_MARK, 1
    if met > _FACE:
        return face | NO_MARK, 1
    if mark < _DRAW_TWO:
        return face, 1
    if mark == _DRAW_TWO:
        return 2 << FACE_BITS | face | NO_MARK, 1
    demand = face if state[MATCH] == _SYMBOLS else face | NO_MARK
    if state[PLAYERS] == 2:
        return demand, 0 if mark == _SKIP else 1
    return demand, 2 if mark == _SKIP else -1


@inlined
def play(state: Ints, move: int) -> None:
    """Changes the state by a move, which must be legal."""
    block, slot = move >> 4, move >> 2 & 3
    state[REACH] &= ~(1 << block)
    state[SPARE] &= ~state[PINS + block]
    if slot == FALL:
        state[FALLEN], state[TAKEABLE] = 1, 0
        return
    state[TOP + slot] = 1 << block
    state[BLOCKS + block] = 3 * state[HEIGHT] + slot << FACE_BITS | face_of(state, block)
    a, b, c = state[TOP], state[TOP + 1], state[TOP + 2]
    if a and b and c:
        state[REACH] |= state[CAP]
        state[SPARE] |= state[CAP]
        state[PINS + lowest(a)], state[PINS + lowest(c)] = a | b, b | c
        state[CAP] = state[PINS + lowest(b)] = a | b | c
        state[TOP] = state[TOP + 1] = state[TOP + 2] = 0
        state[HEIGHT] += 1
    demand, steps = next_demand(state, state[DEMAND], block, move & 3)
    state[DEMAND], state[TAKEABLE] = demand, takeable(state, demand, state[REACH])
    seat = state[SEAT] + steps * state[DIRECTION]
    if steps < 0:
        state[DIRECTION] = -state[DIRECTION]
    state[SEAT] = seat + state[PLAYERS] * (int(seat < 0) - int(seat >= state[PLAYERS]))
