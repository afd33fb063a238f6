"""Two to four players: a proof where the budget finds one, and otherwise tree search."""

import random
from typing import NamedTuple

from teeter.angles.geometry import move_names, numbers, perfect_score, placements
from teeter.angles.tower import places
from teeter.bots import proving
from teeter.bots.angles.search.halving import confirm, halve, ranked
from teeter.bots.angles.search.root import Root
from teeter.bots.angles.solver.proof import AnglesProof
from teeter.bots.angles.solver.stack import NONE
from teeter.bots.angles.solver.table import table_for
from teeter.bots.assessment import Strength, scaled
from teeter.core.protocol import Analysis


class _Budget(NamedTuple):
    width: int  # First moves that get playouts.
    playouts: int
    steps: int  # For the solver.
    proving_within: int  # The solver is tried once the box has room for no more blocks than this.


_BUDGETS: dict[Strength, _Budget] = {
    "hard": _Budget(8, 150, 1_500, 13),
    "expert": _Budget(24, 3_500, 70_000, 17),
}
_MAX_EXACT_TIES = 400
_ASSUMED_TIE_RISK = 0.01  # The chance of error given to a result that assumed some ties to stand.


def assess(root: Root, level: Strength, rng: random.Random, effort: float) -> Analysis:
    position, budget, moves = root.position, _BUDGETS[level], ranked(root, rng)
    budget = budget._replace(playouts=scaled(budget.playouts, effort), steps=scaled(budget.steps, effort))
    exact, room = True, perfect_score(position.floors) - len(position.tower)
    if sum(not hand.out for hand in position.hands) == 1:
        return _decided(root, moves[0], root.seat, True)
    if position.pile and (ending := _ending(root, moves)) is not None:
        return _decided(root, ending, root.seat, True)
    if len(position.hands) == 2 and root.complete and room <= budget.proving_within:
        proof = AnglesProof(position, table_for(budget.steps), proving.table_for(budget.steps), ties=_MAX_EXACT_TIES)
        proof.advance(budget.steps)
        exact, lost = proof.exact, proof.lost()
        # Every legal move may be refuted while candidates that are not legal are still left to try.
        if proof.value != "unknown" or len(lost) == len(moves):
            winner = root.seat if proof.value == "win" else 1 - root.seat
            return _decided(root, numbers()[proof.best_move()], winner, exact)
        moves = [move for move in moves if move not in lost]
    refuted = []
    for start in range(0, len(moves), budget.width):
        trials = halve(root, moves[start : start + budget.width], budget.playouts, rng)
        best = trials[0]
        if best.forced == NONE:
            return Analysis(move_names()[best.move], best.chances(), False)
        if best.forced == root.seat:
            return _decided(root, best.move, root.seat, confirm(root, [best], budget.playouts, rng))
        refuted += trials
    exact = exact and confirm(root, refuted, budget.playouts, rng)
    return _decided(root, refuted[0].move, refuted[0].forced, exact)


def _decided(root: Root, move: int, winner: int, exact: bool) -> Analysis:
    seats, risk = len(root.sizes), 0.0 if exact else _ASSUMED_TIE_RISK
    chances = tuple(1 - risk if seat == winner else risk / (seats - 1) for seat in range(seats))
    return Analysis(move_names()[move], chances, exact)


def _ending(root: Root, moves: list[int]) -> int | None:
    """A move after which no card has a place, whoever holds it."""
    cards = {card for hand in root.position.hands for card in hand.cards} - {placements()[moves[0]].card}
    tower, floors = root.position.tower, root.position.floors
    return next((move for move in moves if not places((*tower, move), cards, floors)), None)
