"""Two to four players: a proof where the budget finds one, and otherwise tree search."""

import random
from typing import NamedTuple

from teeter.angles.geometry import move_names, placements
from teeter.angles.tower import places
from teeter.bots.angles.halving import confirm, halve, ranked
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
    "hard": _Effort(8, 150, 2_000, 11),
    "expert": _Effort(24, 3_500, 110_000, 7),
}
_DOUBT = 0.01  # In a result that took some ties to stand.


def assess(known: Knowledge, level: Strength, rng: random.Random) -> Assessment:
    position, effort, moves = known.position, EFFORTS[level], ranked(known, rng)
    exact = True
    if sum(not hand.out for hand in position.hands) == 1:
        return _decided(known, moves[0], known.seat, True)
    if position.pile and (ending := _ending(known, moves)) is not None:
        return _decided(known, ending, known.seat, True)
    if len(position.hands) == 2 and known.complete and effort.positions and len(position.tower) >= effort.proving_from:
        winning, lost, exact = prove(position, moves, effort.positions)
        if winning is not None:
            return _decided(known, winning, known.seat, exact)
        if len(lost) == len(moves):
            return _decided(known, max(moves, key=lost.__getitem__), 1 - known.seat, exact)
        moves = [move for move in moves if move not in lost]
    refuted = []
    for start in range(0, len(moves), effort.width):
        trials = halve(known, moves[start : start + effort.width], effort.playouts, rng)
        best = trials[0]
        if best.forced == NONE:
            return Assessment(move_names()[best.move], best.chances(), False)
        if best.forced == known.seat:
            return _decided(known, best.move, known.seat, confirm(known, [best], effort.playouts, rng))
        refuted += trials
    exact = exact and confirm(known, refuted, effort.playouts, rng)
    return _decided(known, refuted[0].move, refuted[0].forced, exact)


def _decided(known: Knowledge, move: int, winner: int, exact: bool) -> Assessment:
    seats, doubt = len(known.sizes), 0.0 if exact else _DOUBT
    chances = tuple(1 - doubt if seat == winner else doubt / (seats - 1) for seat in range(seats))
    return Assessment(move_names()[move], chances, exact)


def _ending(known: Knowledge, moves: list[int]) -> int | None:
    """A move after which no card has a place, whoever holds it."""
    cards = {card for hand in known.position.hands for card in hand.cards} - {placements()[moves[0]].card}
    return next((move for move in moves if not places((*known.position.tower, move), cards)), None)
