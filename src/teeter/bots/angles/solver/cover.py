"""Exact covers: ways to fill the rest of the box with the cards left, each at most once. Balance is not checked."""

from collections.abc import Iterator

import numpy as np

from teeter.angles.geometry import CARDS, CELLS, perfect_score
from teeter.angles.kernel.moves import above
from teeter.angles.kernel.tables import BODY, CARD, CUBES, HALF_BOX, MOST_BLOCKS
from teeter.angles.rules import Position
from teeter.bots.angles.solver.planes import CARD_COUNT
from teeter.jit.bits import bit_count, lowest
from teeter.jit.compiling import Ints, compilable, compiled

_STEPS = 200_000
_PAUSED, _FOUND, _EXHAUSTED = 0, 1, 2
_LOW, _HIGH, _LEFT, _CELL, _UNTRIED, _CHOSEN = range(6)  # A frame's entries.
_FULL = (1 << HALF_BOX) - 1

# The first empty cell has to be the first cell of the block that fills it: one placement for each card at most.
_STARTING = np.zeros((CELLS, CARD_COUNT), np.int64)
_STARTING[CUBES.min(axis=1), CARD] = np.arange(len(CARD))
_CAN_START = np.zeros(CELLS, np.int64)
np.bitwise_or.at(_CAN_START, CUBES.min(axis=1), 1 << CARD.astype(np.int64))
_CAN_START_LATER = np.bitwise_or.accumulate(_CAN_START[::-1])[::-1].copy()


def covers(position: Position, rng: np.random.Generator) -> Iterator[list[int] | None]:
    """Every cover, in a random order, and None every few milliseconds."""
    root, full = len(position.tower), perfect_score(position.floors)
    frames, at = np.zeros((MOST_BLOCKS + 1, 6), np.int64), np.array([root])
    frames[root, :2] = BODY[list(position.tower)].sum(axis=0)
    frames[root, _HIGH] |= above(position.floors)
    frames[root, _LEFT] = sum(1 << CARDS.index(card) for card in position.hands[0].cards)
    frames[root, _CELL] = -1
    first_cards = rng.integers(CARD_COUNT, size=MOST_BLOCKS)
    while (outcome := search(frames, root, full, at, first_cards, _STEPS)) != _EXHAUSTED:
        yield frames[root:full, _CHOSEN].tolist() if outcome == _FOUND else None


@compiled
def search(frames: Ints, root: int, full: int, at: Ints, first_cards: Ints, steps: int) -> int:
    """Goes on from the height in `at`, up to `full`.

    Each frame tries the cards in a circle, from its entry in `first_cards`.
    """
    height = at[0]
    for _ in range(steps):
        if frames[height, _CELL] < 0:
            _open(frames, height, full)
        untried = frames[height, _UNTRIED]
        if not untried:
            if height == root:
                return _EXHAUSTED
            height -= 1
            continue
        card = lowest(untried >> first_cards[height] << first_cards[height] or untried)
        placement = _STARTING[frames[height, _CELL], card]
        frames[height, _UNTRIED], frames[height, _CHOSEN] = untried ^ 1 << card, placement
        if height + 1 == full:
            at[0] = height
            return _FOUND
        frames[height + 1, _LOW] = frames[height, _LOW] | BODY[placement, 0]
        frames[height + 1, _HIGH] = frames[height, _HIGH] | BODY[placement, 1]
        frames[height + 1, _LEFT] = frames[height, _LEFT] ^ 1 << card
        frames[height + 1, _CELL] = -1
        height += 1
    at[0] = height
    return _PAUSED


@compilable
def _open(frames: Ints, height: int, full: int) -> None:
    low, high, left = frames[height, _LOW], frames[height, _HIGH], frames[height, _LEFT]
    cell = lowest(~low) if low != _FULL else HALF_BOX + lowest(~high)
    enough = bit_count(left & _CAN_START_LATER[cell]) >= full - height
    cards, fitting = left & _CAN_START[cell] if enough else 0, 0
    while cards:
        placement = _STARTING[cell, lowest(cards)]
        if not (BODY[placement, 0] & low | BODY[placement, 1] & high):
            fitting |= cards & -cards
        cards &= cards - 1
    frames[height, _CELL], frames[height, _UNTRIED] = cell, fitting
