"""Chooses a move by sequential halving: each has a tree of its own, and each round drops the worse half.

For two players the solver works beside the trees: on the position, and on each of the last few moves.
No job sees another before the round is over, so the result does not depend on the number of threads or their timing.
"""

import math
import random
from dataclasses import dataclass
from functools import partial
from operator import call
from typing import NamedTuple

import numpy as np

from teeter.bots.proving import Proof, table_for
from teeter.bots.stacko.search.playout import distinct_moves
from teeter.bots.stacko.search.sure import sure_move
from teeter.bots.stacko.search.tree import Tree
from teeter.bots.stacko.solver.guessing import FORCING
from teeter.bots.stacko.solver.proof import StackoProof
from teeter.core.protocol import Analysis
from teeter.jit.compiling import Ints
from teeter.jit.threads import parallel_map
from teeter.stacko import kernel
from teeter.stacko.notation import parse
from teeter.stacko.rules import Position

_FIRST_PROOF_STEPS = 2000  # Steps for a first try at a proof, which solves most endings.
_FINALISTS = 4
_RECHECKS = 3  # Further rounds, at most, while the solver keeps refuting the finalists.
_EXTENSION_WIDTHS = (4, 4, 2, 2)  # How many moves are searched in each extra round.
_CRITICAL_MARGIN = 0.2  # A position is critical when the mover's risk differs this much from an equal share.
_FORCED_DIVISOR = 4  # A move that is forced gets its budget divided by this.
_MIN_PLAYOUTS_FOR_THREADS = 5000  # In one round.
_SMOOTHING = 0.02  # Pulls an estimate towards equal chances, so that it never looks like a proof.
_GROUP_SMOOTHING = 0.2  # With three players or more, the trees cannot know whom another player will make lose.
_EXPLORATION = 0.25  # The weight of exploration in the trees, for two players.
_LOST, _REFUTED, _OPEN, _WON = range(4)  # What is known of a move.


class Budget(NamedTuple):
    playouts: int
    steps: int  # For the solver on the position itself. The finalists share up to as many again.
    extension: int = 0  # A critical position gets this many times the budget in addition.
    forcing_steps: int = 0  # For a search for a forced win, which goes first.
    breadth: float = 1  # With three players or more, the trees explore this many times as much.


@dataclass(slots=True)
class _Candidate:
    move: str
    seat: int
    tree: Tree
    proof: Proof | None = None

    @property
    def status(self) -> int:
        if self.tree.loser == self.seat:
            return _LOST
        if self.tree.loser is not None:
            return _WON
        if self.proof and self.proof.loser is not None:
            return _REFUTED if self.proof.loser == self.seat else _WON
        return _OPEN

    def rank(self) -> tuple[int, float]:
        """Higher is better: the quickest win, or the loss whose refutation is hardest to find."""
        if self.status == _LOST:
            return _LOST, self.tree.playouts
        return self.status, -self.tree.risks[self.seat] if self.tree.loser is None else 1 / self.tree.playouts


def search(position: Position, budget: Budget, rng: random.Random) -> Analysis:
    state = kernel.state_of(position)
    if not kernel.safe(state):
        return Analysis(position.legal_moves()[0], _certain(position.players, position.to_move), True)
    if position.players == 2 and budget.forcing_steps:
        forcing = StackoProof(position, table_for(budget.forcing_steps), FORCING)
        forcing.advance(budget.forcing_steps)
        if forcing.value == "win":
            return Analysis(forcing.best_move(), _certain(2, forcing.loser), True)
    exploration = _EXPLORATION * (budget.breadth if position.players > 2 else 1)
    moves = np.empty(kernel.ACTIONS, np.int64)
    sure = position.players > 2 and sure_move(state, budget.forcing_steps, moves)
    count = 1 if sure else distinct_moves(state, moves, np.empty(kernel.MOST_BLOCKS, np.int64))
    halving = _Halving(position, _candidates(state, moves[:count], exploration, rng), budget)
    halving.run()
    found = halving.assessment()
    if not sure:
        return found
    risks = 1 - np.array(found.chances)  # The tree only estimates which of the others will lose.
    risks[state[kernel.SEAT]] = 0
    return Analysis(found.best, tuple((1 - risks / risks.sum()).tolist()), True)


class _Halving:
    """The candidates are kept best first."""

    def __init__(self, position: Position, candidates: list[_Candidate], budget: Budget) -> None:
        self._position, self._candidates, self._budget, self._seat = position, candidates, budget, candidates[0].seat
        self._all_steps = budget.steps * (1 + budget.extension)
        self._proof = _new_proof(position, self._all_steps) if position.players == 2 and budget.steps else None

    def run(self) -> None:
        if self._proof:
            self._proof.advance(min(_FIRST_PROOF_STEPS, self._budget.steps))
        count = len(self._candidates)
        rounds = max((count - 1).bit_length(), 1)
        # One playout finds a win at once, which the solver might pass over for a slower one.
        for candidate in self._candidates:
            candidate.tree.grow(1)
        self._candidates.sort(key=lambda candidate: candidate.status, reverse=True)
        for number in range(rounds):
            self._round(math.ceil(count / 2**number), 1 / rounds)
        for width in _EXTENSION_WIDTHS:
            if self._budget.extension and count > 1 and self._critical():
                self._round(width, self._budget.extension / len(_EXTENSION_WIDTHS))
        for _ in range(_RECHECKS):
            if self._proof and self._proof.loser is None and not self._candidates[0].proof:
                self._round(2, 1 / rounds)

    def _critical(self) -> bool:
        """Whether the position deserves extra rounds. With more than two players, only the mover's danger counts."""
        margin = float(self._candidates[0].tree.risks[self._seat]) * self._position.players - 1
        return (abs(margin) if self._position.players == 2 else margin) > _CRITICAL_MARGIN

    def _round(self, width: int, share: float) -> None:
        """Spends a share of the budget on the best few candidates."""
        candidates, loser = self._candidates, self._proof.loser if self._proof else None
        if candidates[0].status not in (_OPEN, _REFUTED) or loser not in (None, self._seat):
            return
        running = [candidate for candidate in candidates[:width] if candidate.status == candidates[0].status]
        if len(candidates) == 1:
            share /= _FORCED_DIVISOR
        playouts, steps = int(share * self._budget.playouts), int(share * self._budget.steps)
        jobs = [partial(candidate.tree.grow, max(playouts // len(running), 1)) for candidate in running]
        # In a lost position, the trees alone look for the move that gives the other player most chances to go wrong.
        if self._proof and loser is None:
            if width <= _FINALISTS:
                jobs += [partial(self._proof_of(candidate).advance, steps // len(running)) for candidate in running]
            jobs.append(partial(self._proof.advance, steps))
        if playouts >= _MIN_PLAYOUTS_FOR_THREADS:
            parallel_map(call, jobs[::-1])  # The longest jobs start first.
        else:
            for job in jobs:
                job()
        # A candidate that was dropped comes back only in the place of one that has turned out to lose.
        candidates[: len(running)] = sorted(running, key=_Candidate.rank, reverse=True)
        candidates.sort(key=lambda candidate: candidate.status, reverse=True)

    def _proof_of(self, candidate: _Candidate) -> Proof:
        if not candidate.proof:
            candidate.proof = _new_proof(self._position.play(parse(candidate.move)), self._all_steps // _FINALISTS)
        return candidate.proof

    def assessment(self) -> Analysis:
        players, seat, proof, best = self._position.players, self._seat, self._proof, self._candidates[0]
        if best.status == _WON:
            return Analysis(best.move, _certain(players, 1 - seat if players == 2 else best.tree.loser), True)
        if proof and proof.loser not in (None, seat):
            return Analysis(proof.best_move(), _certain(players, proof.loser), True)
        if best.status < _OPEN:
            return Analysis(max(self._candidates, key=_Candidate.rank).move, _certain(players, seat), True)
        if proof and proof.loser == seat:
            return Analysis(best.move, _certain(players, seat), True)
        smoothing = _SMOOTHING if players == 2 else _GROUP_SMOOTHING
        risks = (1 - smoothing) * best.tree.risks + smoothing / players
        return Analysis(best.move, tuple((1 - risks).tolist()), False)


def _candidates(state: Ints, moves: Ints, exploration: float, rng: random.Random) -> list[_Candidate]:
    seat, candidates = int(state[kernel.SEAT]), []
    for move in moves.tolist():
        after = state.copy()
        kernel.play(after, move)
        candidates.append(_Candidate(kernel.text(state, move), seat, Tree(after, seat, exploration, rng)))
    rng.shuffle(candidates)
    return candidates


def _new_proof(position: Position, steps: int) -> Proof:
    return StackoProof(position, table_for(steps))


def _certain(players: int, loser: int | None) -> tuple[float, ...]:
    return tuple(float(seat != loser) for seat in range(players))
