"""The arrays that hold a batch, and the compiled bookkeeping that is the same for both games.

Each array has a row for each game, and no game touches another's row. So threads need no locks, and a result cannot
depend on how the rows were shared out.
"""

from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from teeter.angles.kernel.compiling import Ints, following
from teeter.bots.stacko import dice
from teeter.core.history import Setup
from teeter.envs import _encoding
from teeter.stacko import kernel
from teeter.stacko.kernel import rule

Bytes = NDArray[np.int8]

DEAL = -1  # In place of an action: start afresh.

compiled = following(
    [*Path(__file__).parent.glob("*.py"), *(Path(str(module.__file__)) for module in (_encoding, dice, kernel))]
)


class Games(NamedTuple):
    observations: Bytes
    masks: Bytes
    seats: Ints
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]
    states: Ints
    dice: dice.Dice
    legal: NDArray[np.int16]  # The actions that the mask allows,
    choices: Ints  # and how many they are.
    finished: Ints  # How many games the row has finished. The next three have two pages, used by turns.
    deals: Bytes
    actions: NDArray[np.int16]
    lengths: Ints


class Rules(Protocol):
    """One game with its options, and the room that it needs in a row."""

    state_size: int
    pieces: int  # How many are shuffled for a deal.
    most_choices: int
    most_moves: int
    share: int  # The fewest games that are worth handing to a thread.

    def advance(self, games: Games, actions: Ints, start: int, stop: int) -> None:
        """Plays a legal action or DEAL in each of these rows, without the GIL."""

    def setup(self, deal: list[int]) -> Setup: ...


def new_games(size: int, players: int, encoding: _encoding.Encoding, rules: Rules) -> Games:
    return Games(
        observations=np.zeros((size, *encoding.shape), np.int8),
        masks=np.zeros((size, encoding.actions), np.int8),
        seats=np.zeros(size, np.int64),
        rewards=np.zeros((size, players), np.float32),
        done=np.zeros(size, np.bool_),
        states=np.zeros((size, rules.state_size), np.int64),
        dice=np.zeros((size, 1), np.uint64),
        legal=np.zeros((size, rules.most_choices), np.int16),
        choices=np.zeros(size, np.int64),
        finished=np.zeros(size, np.int64),
        deals=np.zeros((size, 2, rules.pieces), np.int8),
        actions=np.zeros((size, 2, rules.most_moves), np.int16),
        lengths=np.zeros((size, 2), np.int64),
    )


@compiled
def first_refused(legal: NDArray[np.int16], choices: Ints, actions: Ints) -> int:
    """The first row whose action is not legal, or -1. It trusts no mask, since callers have had those in hand."""
    for row in range(len(actions)):
        found = False
        for choice in range(choices[row]):
            found |= legal[row, choice] == actions[row]
        if not found:
            return row
    return -1


@rule
def begin_step(games: Games, row: int, action: int) -> None:
    """Writes the action down, and takes back the last step's mask and rewards."""
    for choice in range(games.choices[row]):
        games.masks[row, games.legal[row, choice]] = 0
    games.choices[row], games.done[row] = 0, False
    for seat in range(games.rewards.shape[1]):
        games.rewards[row, seat] = 0
    if action != DEAL:
        page = games.finished[row] & 1
        games.actions[row, page, games.lengths[row, page]] = action
        games.lengths[row, page] += 1


@rule
def allow(games: Games, row: int, action: int) -> None:
    games.masks[row, action] = 1
    games.legal[row, games.choices[row]] = action
    games.choices[row] += 1


@rule
def finish(games: Games, row: int, seat: int, reward: float) -> None:
    """Ends the game with this reward for one seat. Any others share its opposite."""
    players = games.rewards.shape[1]
    for other in range(players):
        games.rewards[row, other] = reward if other == seat else -reward / (players - 1)
    games.done[row] = True
    games.finished[row] += 1


@rule
def shuffle(games: Games, row: int) -> int:
    """Starts a new game's page with its pieces in the order dealt, and returns the page."""
    page = games.finished[row] & 1
    deal, own = games.deals[row, page], games.dice[row]
    games.lengths[row, page] = 0
    for piece in range(len(deal)):
        place = dice.roll(own, piece + 1)
        deal[piece] = deal[place]
        deal[place] = piece
    return int(page)
