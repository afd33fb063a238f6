"""Chooses a move by sequential halving: each has a tree of its own, and each round drops the worse half.

For two players the solver works beside the trees: on the position, and on each of the last few moves in the field.
No job sees another before the round is over, so the result does not depend on the number of threads or their timing.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from teeter.bots.assessment import Assessment
from teeter.bots.solver.threads import Clock, on_all_cores
from teeter.bots.stacko.moves import distinct
from teeter.bots.stacko.proof import Proof
from teeter.bots.stacko.tree import Tree
from teeter.stacko import kernel
from teeter.stacko.notation import parse
from teeter.stacko.rules import Position

_GLANCE = 2000  # States for a first try at a proof, which settles most endings.
_FINALISTS = 4
_RECHECKS = 3  # Further rounds, at most, while the solver keeps refuting the finalists.
_OVERTIME = (4, 4, 2, 2)  # The field in each of its rounds.
_TILT = 0.2  # A game is being decided when the mover's risk is this much off a fair share.
_THRIFT = 4  # A move that is forced, or lost anyway, gets its budget divided by this.
_WORTH_THREADS = 5000  # Rollouts in a round.
_UNPROVED = 0.02  # The share of an estimate that is a fair draw, so that it never looks like a proof.
# What is known of a move. Trees settle games of three or more in ways that are only LIKELY.
_LOST, _REFUTED, _OPEN, _LIKELY, _WON = range(5)


class Budget(NamedTuple):
    rollouts: int
    states: int  # For the solver, on the position; the finalists share up to as many again.
    overtime: int = 0  # How many times as much is added when the game is being decided.


@dataclass(slots=True)
class _Option:
    move: str
    seat: int
    tree: Tree
    proof: Proof | None = None

    @property
    def standing(self) -> int:
        if self.tree.loser == self.seat:
            return _LOST
        if self.tree.loser is not None:
            return _WON if self.tree.proved else _LIKELY
        if self.proof and self.proof.loser is not None:
            return _REFUTED if self.proof.loser == self.seat else _WON
        return _OPEN

    def rank(self) -> tuple[int, float]:
        """Higher is better: the quickest win, or the loss whose refutation is hardest to find."""
        if self.standing == _LOST:
            return _LOST, self.tree.rollouts
        return self.standing, -self.tree.risks[self.seat] if self.tree.loser is None else 1 / self.tree.rollouts


def search(position: Position, budget: Budget, rng: random.Random) -> Assessment:
    state = kernel.state_of(position)
    if not kernel.safe(state):
        return Assessment(position.legal_moves()[0], _certain(position.players, position.to_move), True)
    contest = _Contest(position, _options(state, rng), budget)
    contest.run()
    return contest.assessment()


class _Contest:
    """The options are kept best first."""

    def __init__(self, position: Position, options: list[_Option], budget: Budget) -> None:
        self._position, self._options, self._budget, self._seat = position, options, budget, options[0].seat
        self._all_states = budget.states * (1 + budget.overtime)
        self._proof = Proof(position, self._all_states) if position.players == 2 and budget.states else None

    def run(self) -> None:
        if self._proof:
            self._proof.advance(min(_GLANCE, self._budget.states))
        count = len(self._options)
        rounds = max((count - 1).bit_length(), 1)
        # A first look finds a win at once, which the solver might pass over for a slower one.
        for option in self._options:
            option.tree.grow(1)
        self._options.sort(key=lambda option: option.standing, reverse=True)
        for number in range(rounds):
            self._round(math.ceil(count / 2**number), 1 / rounds)
        for field in _OVERTIME:
            if self._budget.overtime and count > 1 and self._tilted():
                self._round(field, self._budget.overtime / len(_OVERTIME))
        for _ in range(_RECHECKS):
            if self._proof and self._proof.loser is None and not self._options[0].proof:
                self._round(2, 1 / rounds)

    def _tilted(self) -> bool:
        """With more than two players, only danger is worth the time."""
        if self._proof and self._proof.loser is not None:
            return False
        tilt = float(self._options[0].tree.risks[self._seat]) * self._position.players - 1
        return (abs(tilt) if self._position.players == 2 else tilt) > _TILT

    def _round(self, field: int, share: float) -> None:
        """Spends a share of the budget on the best few options."""
        options, loser = self._options, self._proof.loser if self._proof else None
        if options[0].standing not in (_OPEN, _REFUTED) or loser not in (None, self._seat):
            return
        running = [option for option in options[:field] if option.standing == options[0].standing]
        if loser is not None or len(options) == 1:
            share /= _THRIFT
        rollouts, states = int(share * self._budget.rollouts), int(share * self._budget.states)
        jobs = [partial(option.tree.grow, max(rollouts // len(running), 1)) for option in running]
        if self._proof and loser is None:
            if field <= _FINALISTS:
                jobs += [partial(self._proof_of(option).advance, states // len(running)) for option in running]
            jobs.append(partial(self._proof.advance, states))
        _run([*jobs], threads=rollouts >= _WORTH_THREADS)
        # An option that was dropped comes back only in the place of one that has turned out to lose.
        options[: len(running)] = sorted(running, key=_Option.rank, reverse=True)
        options.sort(key=lambda option: option.standing, reverse=True)

    def _proof_of(self, option: _Option) -> Proof:
        option.proof = option.proof or Proof(self._position.play(parse(option.move)), self._all_states // _FINALISTS)
        return option.proof

    def assessment(self) -> Assessment:
        players, seat, proof, best = self._position.players, self._seat, self._proof, self._options[0]
        if best.standing == _WON:
            return Assessment(best.move, _certain(players, 1 - seat if players == 2 else best.tree.loser), True)
        if proof and proof.loser not in (None, seat):
            return Assessment(proof.winning_move(), _certain(players, proof.loser), True)
        if best.standing < _OPEN:
            best = max(self._options, key=_Option.rank)
            if players == 2 or all(option.tree.proved for option in self._options):
                return Assessment(best.move, _certain(players, seat), True)
        if proof and proof.loser == seat:
            return Assessment(best.move, _certain(players, seat), True)
        risks = (1 - _UNPROVED) * best.tree.risks + _UNPROVED / players
        return Assessment(best.move, tuple((1 - risks).tolist()), False)


def _options(state: kernel.Ints, rng: random.Random) -> list[_Option]:
    moves, seat, options = np.empty(kernel.ACTIONS, np.int64), int(state[kernel.SEAT]), []
    for move in moves[: distinct(state, moves, np.empty(kernel.MOST_BLOCKS, np.int64))].tolist():
        after = state.copy()
        kernel.play(after, move)
        options.append(_Option(kernel.text(state, move), seat, Tree(after, seat, rng)))
    rng.shuffle(options)
    return options


def _run(jobs: list[Callable[[], None]], threads: bool) -> None:
    """Takes the jobs from the end of the list, so the longest should stand there."""
    clock = Clock(math.inf)  # It stops only for Ctrl-C.

    def work() -> None:
        while clock.running:
            try:
                job = jobs.pop()
            except IndexError:
                return
            job()

    if threads:
        on_all_cores(work, clock)
    else:
        work()


def _certain(players: int, loser: int | None) -> tuple[float, ...]:
    return tuple(float(seat != loser) for seat in range(players))
