"""Two to four players: a proof where the budget finds one, and otherwise tree search."""

import random
from typing import NamedTuple

from teeter.angles.geometry import move_names, placements
from teeter.angles.tower import places
from teeter.bots.angles.halving import halve, ranked
from teeter.bots.angles.knowledge import Knowledge
from teeter.bots.angles.proof import prove
from teeter.bots.assessment import Assessment, Strength
from teeter.bots.solver.angles.walk import NONE


class _Effort(NamedTuple):
    width: int  # First moves that get playouts.
    playouts: int
    positions: int  # For the solver.
    proving_from: int  # Blocks placed.


EFFORTS: dict[Strength, _Effort] = {
    "medium": _Effort(4, 24, 0, 0),
    "hard": _Effort(12, 300, 3_000, 10),
    "expert": _Effort(24, 1_500, 40_000, 8),
}


def assess(known: Knowledge, level: Strength, rng: random.Random) -> Assessment:
    position, effort, moves = known.position, EFFORTS[level], ranked(known, rng)
    if sum(not hand.out for hand in position.hands) == 1:
        return _proved(known, moves[0], known.seat)
    if position.pile and (ending := _ending(known, moves)) is not None:
        return _proved(known, ending, known.seat)
    if len(position.hands) == 2 and known.complete and effort.positions and len(position.tower) >= effort.proving_from:
        winning, lost = prove(position, moves, effort.positions)
        if winning is not None:
            return _proved(known, winning, known.seat)
        if len(lost) == len(moves):
            return _proved(known, max(moves, key=lost.__getitem__), 1 - known.seat)
        moves = [move for move in moves if move not in lost]
    refuted = []
    for start in range(0, len(moves), effort.width):
        best = halve(known, moves[start : start + effort.width], effort.playouts, rng)[0]
        if best.forced == NONE:
            return Assessment(move_names()[best.move], best.chances(), False)
        if best.forced == known.seat:
            return _proved(known, best.move, known.seat)
        refuted.append(best)
    return _proved(known, refuted[0].move, refuted[0].forced)


def _proved(known: Knowledge, move: int, winner: int) -> Assessment:
    return Assessment(move_names()[move], tuple(float(seat == winner) for seat in range(len(known.sizes))), True)


def _ending(known: Knowledge, moves: list[int]) -> int | None:
    """A move after which no card has a place, whoever holds it."""
    cards = {card for hand in known.position.hands for card in hand.cards} - {placements()[moves[0]].card}
    return next((move for move in moves if not places((*known.position.tower, move), cards)), None)
