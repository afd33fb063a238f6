"""The arrays that hold a batch, and the compiled bookkeeping that is the same for both games.

Each array has a row for each game, and no game touches another's row. So threads need no locks, and a result cannot
depend on how the rows were shared out.
"""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from teeter.envs import _encoding
from teeter.envs._encoding import Bytes
from teeter.jit.bits import bit_count, lowest
from teeter.jit.compiling import Floats, Ints, compiled, inlined
from teeter.jit.generators import Lcg, lcg_below

DEAL = -1  # In place of an action: start afresh.
GROUP = _encoding.WAYS  # Actions are allowed this many at a time: in Stacko, all the ways to move one block.

# For eight bits of a mask, the same as eight bytes in one word.
_SPREAD = np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little").view(np.int64)


class Games(NamedTuple):
    observations: Bytes
    masks: Ints  # Eight actions to a word.
    seats: Ints
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]
    states: Ints
    generators: Lcg
    legal: Ints  # The mask again, in bits. Callers are handed `masks`, so only this one is trusted.
    choices: Ints  # How many bits are set.
    finished: Ints  # How many games the row has finished. The next three keep two games, in alternate buffers.
    deals: Bytes
    actions: NDArray[np.int16]
    lengths: Ints


class Rules(Protocol):
    """One game with its options, and the room that it needs in a row."""

    state_size: int
    pieces: int  # How many are shuffled for a deal.
    most_moves: int
    min_games_per_job: int  # The fewest games that are worth handing to a thread.

    def advance(self, games: Games, actions: Ints, start: int, stop: int) -> None:
        """Plays a legal action or DEAL in each of these rows, without the GIL."""

    def dealt(self, deal: list[int]) -> list[str]:
        """The blocks or cards that a shuffle deals, in their order."""


def new_games(rows: int, players: int, encoding: _encoding.Encoding, rules: Rules) -> Games:
    return Games(
        observations=np.zeros((rows, *encoding.shape), np.int8),
        masks=np.zeros((rows, encoding.actions // 8), np.int64),
        seats=np.zeros(rows, np.int64),
        rewards=np.zeros((rows, players), np.float32),
        done=np.zeros(rows, np.bool_),
        states=np.zeros((rows, rules.state_size), np.int64),
        generators=np.zeros((rows, 1), np.uint64),
        legal=np.zeros((rows, -(-encoding.actions // 64)), np.int64),
        choices=np.zeros(rows, np.int64),
        finished=np.zeros(rows, np.int64),
        deals=np.zeros((rows, 2, rules.pieces), np.int8),
        actions=np.zeros((rows, rules.most_moves, 2), np.int16),
        lengths=np.zeros((rows, 2), np.int64),
    )


@compiled
def first_refused(legal: Ints, actions: Ints) -> int:
    """The first row whose action is not legal, or -1."""
    for row in range(len(actions)):
        word, bit = actions[row] >> 6, actions[row] & 63
        if not (0 <= word < legal.shape[1] and legal[row, word] >> bit & 1):
            return row
    return -1


@compiled
def pick(legal: Ints, choices: Ints, fractions: Floats, actions: Ints) -> None:
    """Writes, for each row, the action that lies this fraction of the way through its legal ones."""
    for row in range(len(actions)):
        skip, word = int(fractions[row] * choices[row]), 0
        while skip >= bit_count(legal[row, word]):
            skip -= bit_count(legal[row, word])
            word += 1
        bits = legal[row, word]
        for _ in range(skip):
            bits &= bits - 1
        actions[row] = word << 6 | lowest(bits)


@inlined
def begin_step(games: Games, row: int, action: int, groups: int) -> None:
    """Records the action, and clears the last step's rewards and the first `groups` groups of its mask."""
    mask, legal = games.masks[row], games.legal[row]
    for word in range(2 * groups):
        mask[word] = 0
    for word in range(groups + 3 >> 2):
        legal[word] = 0
    games.choices[row], games.done[row] = 0, False
    for seat in range(games.rewards.shape[1]):
        games.rewards[row, seat] = 0
    if action != DEAL:
        buffer = games.finished[row] & 1
        games.actions[row, games.lengths[row, buffer], buffer] = action
        games.lengths[row, buffer] += 1


@inlined
def allow(mask: Ints, legal: Ints, group: int, members: int) -> int:
    """Adds to a row's two masks some of a group's actions, with a bit for each. Returns how many."""
    # Unsigned indices spare Numba its test for negative ones.
    mask[np.uint64(2 * group)] |= _SPREAD[members & 255]
    if members >> 8:
        mask[np.uint64(2 * group + 1)] |= _SPREAD[members >> 8 & 255]
    legal[np.uint64(group >> 2)] |= members << GROUP * (group & 3)
    return bit_count(members)


@inlined
def finish(games: Games, row: int, seat: int, reward: float) -> None:
    """Ends the game with this reward for one seat. Any others share its opposite."""
    players = games.rewards.shape[1]
    for other in range(players):
        games.rewards[row, other] = reward if other == seat else -reward / (players - 1)
    games.done[row] = True
    games.finished[row] += 1


@inlined
def shuffle(games: Games, row: int) -> int:
    """Starts a new game's buffer with its pieces in the order dealt, and returns the buffer."""
    buffer = games.finished[row] & 1
    deal, own = games.deals[row, buffer], games.generators[row]
    games.lengths[row, buffer] = 0
    for piece in range(len(deal)):
        place = lcg_below(own, piece + 1)
        deal[piece] = deal[place]
        deal[place] = piece
    return int(buffer)
