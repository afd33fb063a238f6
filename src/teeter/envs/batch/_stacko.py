"""Steady Stacko for a batch: the kernel's states and moves as observations and actions."""

import numpy as np

from teeter.envs import _encoding as layout
from teeter.envs._encoding import Bytes
from teeter.envs.batch._games import DEAL, Games, allow, begin_step, finish, shuffle
from teeter.jit.bits import lowest
from teeter.jit.compiling import Ints, compiled, inlined
from teeter.jit.prefetch import prefetch
from teeter.records import new
from teeter.stacko import StackoGame, kernel
from teeter.stacko.blocks import FACES, stock
from teeter.stacko.kernel import FACE_BITS, FALL, NO_COLOUR, NO_MARK

_AHEAD = 3  # How many rows ahead to prefetch.
_EARLY_MOVES = 16
# For each set of free slots, the ways to put the Wild in one of them and call a colour.
_CALLS = np.array([sum(15 << 4 + 4 * slot for slot in range(3) if free >> slot & 1) for free in range(8)])


class StackoRules:
    state_size = kernel.SIZE
    min_games_per_job = 2000

    def __init__(self, game: StackoGame) -> None:
        position = game._position
        self._blocks = len(position.faces) - 3
        # The tallest tower that repeats no more faces than this one holds all that a deal may draw.
        levels = len(stock(self._blocks)) // 3
        box = new("stacko", 2, 0, match=position.match, levels=levels)
        assert isinstance(box, StackoGame)
        whole = box._position
        self._faces = [FACES[code] for code in whole.faces[:-3]]
        self._box, self._start = kernel.state_of(whole), kernel.state_of(position)
        self._start[kernel.BY_COLOUR : kernel.BLOCKS] = 0
        self.pieces, self.most_moves = len(self._faces), 2 * self._blocks

    def advance(self, games: Games, actions: Ints, start: int, stop: int) -> None:
        _advance(games, self._start, self._box, actions, start, stop)

    def dealt(self, deal: list[int]) -> list[str]:
        return [self._faces[piece] for piece in deal[: self._blocks]]


@compiled
def _advance(games: Games, blank: Ints, box: Ints, actions: Ints, start: int, stop: int) -> None:
    _advance_rows(games, blank, box, actions, start, stop)


@inlined
def _advance_rows(games: Games, blank: Ints, box: Ints, actions: Ints, start: int, stop: int) -> None:
    """This is separate from `_advance`, so that taking a row of an array counts no references."""
    for row in range(start, stop):
        _prefetch_row(games, row + _AHEAD, 3 * blank[kernel.HEIGHT])
        state, observation, action = games.states[row], games.observations[row], actions[row]
        begin_step(games, row, action, 3 * max(0, state[kernel.HEIGHT] - 1))  # The places in reach.
        if action != DEAL:
            _play(state, observation, action)
            if state[kernel.FALLEN]:
                finish(games, row, state[kernel.SEAT], -1.0)
        if action == DEAL or state[kernel.FALLEN]:
            _deal(state, observation, blank, box, games.deals[row, shuffle(games, row)])
        _allow_moves(games, row, state)
        games.seats[row] = state[kernel.SEAT]
        _observe_turn(state, observation)


@inlined
def _prefetch_row(games: Games, row: int, blocks: int) -> None:
    prefetch(games.states, row, kernel.PINS + blocks)
    prefetch(games.masks, row, 2 * blocks)
    prefetch(games.legal, row, blocks >> 2)
    prefetch(games.observations, row, games.observations.shape[1])
    prefetch(games.actions, row, _EARLY_MOVES * 2)
    prefetch(games.deals, row, 2 * games.deals.shape[2])


@inlined
def _allow_moves(games: Games, row: int, state: Ints) -> None:
    """Fills in the masks a block at a time, which is several times as quick as a move at a time."""
    free, safe, callers = kernel.free_slots(state), kernel.safe(state), state[kernel.CALLERS]
    left, mask, legal, choices = state[kernel.TAKEABLE], games.masks[row], games.legal[row], 0
    while left:
        block = lowest(left)
        left &= left - 1
        ways = _CALLS[free] if callers >> block & 1 else free
        choices += allow(mask, legal, kernel.place_of(state, block), ways if safe >> block & 1 else 1 << FALL)
    games.choices[row] = choices


@inlined
def _play(state: Ints, observation: Bytes, action: int) -> None:
    place, way, left = action // layout.WAYS, action % layout.WAYS, state[kernel.TAKEABLE]
    block = min(place, kernel.MOST_BLOCKS - 1)  # Right, unless the block has been moved before.
    while kernel.place_of(state, block) != place:
        block = lowest(left)
        left &= left - 1
    kernel.play(state, block << 4 | (way << 2 if way <= FALL else way - 4))
    observation[layout.TOWER + place] = observation[layout.TOWER + _places(observation) + place] = 0
    _observe_block(observation, kernel.place_of(state, block), kernel.face_of(state, block))


@inlined
def _deal(state: Ints, observation: Bytes, blank: Ints, box: Ints, deal: Bytes) -> None:
    """Gives each block of a new tower the face of one from the box."""
    for entry in range(len(state)):
        state[entry] = blank[entry]
    for entry in range(len(observation)):
        observation[entry] = 0
    numbered = callers = 0
    for block in range(3 * state[kernel.HEIGHT]):
        piece = deal[block]
        face = kernel.face_of(box, piece)
        state[kernel.BLOCKS + block] = block << FACE_BITS | face
        state[kernel.BY_COLOUR + (face >> 3)] |= (box[kernel.BY_COLOUR + (face >> 3)] >> piece & 1) << block
        state[kernel.BY_MARK + (face & 7)] |= (box[kernel.BY_MARK + (face & 7)] >> piece & 1) << block
        numbered |= (box[kernel.NUMBERED] >> piece & 1) << block
        callers |= (box[kernel.CALLERS] >> piece & 1) << block
        _observe_block(observation, block, face)
    state[kernel.NUMBERED], state[kernel.CALLERS] = numbered, callers


@inlined
def _places(observation: Bytes) -> int:
    return len(observation) - layout.TOWER >> 1


@inlined
def _observe_block(observation: Bytes, place: int, face: int) -> None:
    observation[layout.TOWER + place] = 1 + (face >> 3)
    observation[layout.TOWER + _places(observation) + place] = 1 + (face & 7)


@inlined
def _observe_turn(state: Ints, observation: Bytes) -> None:
    """For the seat to move in a game that goes on, so TURN and FALLEN stay 0."""
    demand = state[kernel.DEMAND]
    colour, mark = demand >> 3 & 7, demand & 7
    observation[layout.PLAYERS], observation[layout.MATCH] = state[kernel.PLAYERS], state[kernel.MATCH]
    observation[layout.REVERSED], observation[layout.HEIGHT] = state[kernel.DIRECTION] < 0, state[kernel.HEIGHT]
    observation[layout.WANTED_COLOUR] = 0 if colour == NO_COLOUR else 1 + colour
    observation[layout.WANTED_MARK] = 0 if mark == NO_MARK else 1 + mark
    observation[layout.OWED] = demand >> FACE_BITS
