"""Exact covers: ways to fill the rest of the box with each card left, once. Balance is not asked here."""

from collections.abc import Iterator

import numpy as np

from teeter.angles.geometry import CARDS, CELLS
from teeter.angles.kernel.compiling import Ints, compilable
from teeter.angles.kernel.tables import BODY, CARD, CUBES, MOST_BLOCKS
from teeter.angles.rules import Position
from teeter.bots.solver.angles.compiling import compiled
from teeter.bots.solver.angles.planes import CARD_COUNT, lowest

_STEPS = 200_000
_PAUSED, _FOUND, _EXHAUSTED = 0, 1, 2
_LOW, _HIGH, _LEFT, _CELL, _UNTRIED, _CHOSEN = range(6)  # A level's entries.
_HALF_BOX = CELLS // 2
_FULL = (1 << _HALF_BOX) - 1

# The first empty cell has to be the first cell of the block that fills it: one placement for each card at most.
_STARTING = np.zeros((CELLS, CARD_COUNT), np.int64)
_STARTING[CUBES.min(axis=1), CARD] = np.arange(len(CARD))
_CAN_START = np.zeros(CELLS, np.int64)
np.bitwise_or.at(_CAN_START, CUBES.min(axis=1), 1 << CARD.astype(np.int64))
_CAN_START_LATER = np.bitwise_or.accumulate(_CAN_START[::-1])[::-1].copy()


def covers(position: Position, rng: np.random.Generator) -> Iterator[list[int] | None]:
    """Every cover, in a random order, and None every few milliseconds."""
    root = len(position.tower)
    levels, at = np.zeros((MOST_BLOCKS + 1, 6), np.int64), np.array([root])
    levels[root, :2] = BODY[list(position.tower)].sum(axis=0)
    levels[root, _LEFT] = sum(1 << CARDS.index(card) for card in position.hands[0].cards)
    levels[root, _CELL] = -1
    turns = rng.integers(CARD_COUNT, size=MOST_BLOCKS)
    while (outcome := search(levels, root, at, turns, _STEPS)) != _EXHAUSTED:
        yield levels[root:MOST_BLOCKS, _CHOSEN].tolist() if outcome == _FOUND else None


@compiled
def search(levels: Ints, root: int, at: Ints, turns: Ints, steps: int) -> int:
    """Goes on from the height in `at`. Each level tries the cards in a circle, from its entry in `turns`."""
    height = at[0]
    for _ in range(steps):
        if levels[height, _CELL] < 0:
            _open(levels, height)
        untried = levels[height, _UNTRIED]
        if not untried:
            if height == root:
                return _EXHAUSTED
            height -= 1
            continue
        card = lowest(untried >> turns[height] << turns[height] or untried)
        placement = _STARTING[levels[height, _CELL], card]
        levels[height, _UNTRIED], levels[height, _CHOSEN] = untried ^ 1 << card, placement
        if height + 1 == MOST_BLOCKS:
            at[0] = height
            return _FOUND
        levels[height + 1, _LOW] = levels[height, _LOW] | BODY[placement, 0]
        levels[height + 1, _HIGH] = levels[height, _HIGH] | BODY[placement, 1]
        levels[height + 1, _LEFT] = levels[height, _LEFT] ^ 1 << card
        levels[height + 1, _CELL] = -1
        height += 1
    at[0] = height
    return _PAUSED


@compilable
def _open(levels: Ints, height: int) -> None:
    low, high, left = levels[height, _LOW], levels[height, _HIGH], levels[height, _LEFT]
    cell = lowest(~low) if low != _FULL else _HALF_BOX + lowest(~high)
    cards, fitting = 0 if left & ~_CAN_START_LATER[cell] else left & _CAN_START[cell], 0
    while cards:
        placement = _STARTING[cell, lowest(cards)]
        if not (BODY[placement, 0] & low | BODY[placement, 1] & high):
            fitting |= cards & -cards
        cards &= cards - 1
    levels[height, _CELL], levels[height, _UNTRIED] = cell, fitting
