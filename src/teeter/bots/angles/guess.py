"""How `medium` judges Angles: by the places that each seat's cards seem to have left.

A place counts if its cells are free and something lies under the block's centre of mass. That ignores bridges,
counterweights and ways in, but it takes only a few operations on sets of placements, with a bit for each.
"""

from collections.abc import Sequence
from functools import cache
from math import fsum
from typing import NamedTuple

from teeter.angles.geometry import CARDS, CELLS, LAYER, cell_index, fits_under, numbers, perfect_score, placements
from teeter.angles.notation import parse
from teeter.angles.rules import Position
from teeter.bots.medium import Scores

POSITIONS = 9
_USABLE_SHARE = 0.8  # Alone, about this share of the cards that still fit get placed.
_FEW_PLACES = 3  # Alone, a card with this many free places is half lost.
_LEAST_WEIGHT = 0.1  # A seat that seems to have no place may still get one.


class _Sets(NamedTuple):
    """Sets of placements."""

    of_card: dict[str, int]
    on_field: int
    taken_by: list[int]  # For each block, those that share a cell with it.
    held_by: list[int]  # For each block, those whose centre of mass it holds up.


def play(position: Position, move: str) -> Position:
    return position.play(parse(move))


def guess(position: Position, moves: Sequence[str]) -> list[Scores]:
    sets = _sets()
    taken, held = _too_high(position.floors), sets.on_field
    for block in position.tower:
        taken, held = taken | sets.taken_by[block], held | sets.held_by[block]
    scores = []
    for move in moves:
        block = numbers()[move]
        free = ~(taken | sets.taken_by[block] | sets.of_card[move[:2]])
        if len(position.hands) == 1:
            scores.append(_share_placed(position, free))
        else:
            scores.append(_chances(position, free & (held | sets.held_by[block])))
    return scores


def result(position: Position) -> Scores:
    if len(position.hands) == 1:
        return (len(position.tower) / perfect_score(position.floors),)
    winners = position.winners()
    return tuple(float(seat in winners) for seat in range(len(position.hands)))


def _chances(position: Position, places: int) -> Scores:
    """A seat's chance is its share of the places. The mover gets more, as the winner if nobody else can place."""
    of_card = _sets().of_card
    weights = []
    for seat, hand in enumerate(position.hands):
        count = sum([(places & of_card[card]).bit_count() for card in hand.cards])
        weights.append(0 if hand.out else _LEAST_WEIGHT + count + (seat == position.to_move))
    total = fsum(weights)
    return tuple(weight / total for weight in weights)


def _share_placed(position: Position, free: int) -> Scores:
    """Alone, each card left counts as a part of a block. The more free places it has, the bigger the part."""
    of_card = _sets().of_card
    counts = [(free & of_card[card]).bit_count() for card in position.hands[0].cards]
    to_come = _USABLE_SHARE * fsum([count / (count + _FEW_PLACES) for count in counts])
    placed, perfect = len(position.tower) + 1, perfect_score(position.floors)
    # A short game has more cards than it has room for. Only that share of them counts.
    to_come *= (perfect - placed) / max(1, len(CARDS) - placed)
    return ((placed + to_come) / perfect,)


@cache
def _too_high(floors: int) -> int:
    return sum([1 << number for number, placement in enumerate(placements()) if not fits_under(placement, floors)])


@cache
def _sets() -> _Sets:
    of_card, on_field = dict.fromkeys(CARDS, 0), 0
    filling, resting_on = [0] * CELLS, [0] * CELLS
    cells = [list(map(cell_index, placement.cubes)) for placement in placements()]
    for number, placement in enumerate(placements()):
        bit, own = 1 << number, cells[number]
        of_card[placement.card] |= bit
        for cell in own:
            filling[cell] |= bit
        # The centre of mass always lies in the column of the long edge's middle cube.
        foot = min([cell for cell in own if cell % LAYER == own[1] % LAYER])
        if foot < LAYER:
            on_field |= bit
        else:
            resting_on[foot - LAYER] |= bit
    taken_by = [filling[a] | filling[b] | filling[c] | filling[d] for a, b, c, d in cells]
    held_by = [resting_on[a] | resting_on[b] | resting_on[c] | resting_on[d] for a, b, c, d in cells]
    return _Sets(of_card, on_field, taken_by, held_by)
