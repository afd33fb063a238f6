"""Chooses a move by sequential halving: each has a tree of its own, and each round drops the worse half.

The trees of a round grow side by side, with the solver beside them if there are two players. None of them sees
another before the round is over, so the result does not depend on the number of threads or on their timing.
"""

import os
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from teeter.bots.assessment import Assessment
from teeter.bots.stacko.moves import distinct
from teeter.bots.stacko.proof import Proof
from teeter.bots.stacko.tree import Tree
from teeter.stacko import kernel
from teeter.stacko.rules import Position

_GLANCE = 2000  # States for a first try at a proof, which settles most endings.
_WORTH_THREADS = 5000  # Rollouts in a round.
_UNPROVED = 0.01  # An estimate stays this far from certainty.


class Budget(NamedTuple):
    rollouts: int
    states: int  # For the solver.


@dataclass(slots=True)
class _Option:
    move: str
    tree: Tree
    refuted: bool = False  # By the solver.

    def rank(self, seat: int) -> tuple[int, float]:
        """Higher is better. Of lost moves, the best is the one whose refutation is hardest to find."""
        tree = self.tree
        if tree.loser == seat:
            return 0, tree.rollouts
        if tree.loser is not None:
            return 3 + tree.proved, -tree.rollouts
        return 1 if self.refuted else 2, -tree.losses[seat] / tree.losses.sum()


def search(position: Position, budget: Budget, rng: random.Random) -> Assessment:
    state, seat, players = kernel.state_of(position), position.to_move, position.players
    assert seat is not None
    if not kernel.safe(state):
        return Assessment(position.legal_moves()[0], _certain(players, seat), True)
    proof = Proof(position, budget.states) if players == 2 and budget.states else None
    if proof:
        proof.advance(min(_GLANCE, budget.states))
    options = _options(state, rng)
    field, rounds = len(options), max((len(options) - 1).bit_length(), 1)
    for _ in range(rounds):
        if proof and proof.value > 0:
            break
        rollouts = budget.rollouts // rounds // (8 if proof and proof.value else 1)
        jobs = [partial(option.tree.grow, max(rollouts // field, 1)) for option in options[:field]]
        if proof:
            jobs.insert(0, partial(proof.advance, budget.states // rounds))
        _run(jobs, threads=rollouts >= _WORTH_THREADS)
        # A move that was dropped comes back only in the place of one that has turned out to lose.
        options[:field] = sorted(options[:field], key=lambda option: option.rank(seat), reverse=True)
        options.sort(key=lambda option: option.rank(seat)[0], reverse=True)
        if options[0].tree.loser is not None:
            break
        field = (field + 1) // 2
    if proof and proof.value > 0:
        quick = options[0].tree.proved and options[0].tree.loser != seat
        return Assessment(options[0].move if quick else proof.winning_move(), _certain(players, 1 - seat), True)
    if options[0].tree.loser == seat:
        options.sort(key=lambda option: option.rank(seat), reverse=True)
    best = options[0]
    if (proof and proof.value) or all(option.tree.proved and option.tree.loser == seat for option in options):
        return Assessment(best.move, _certain(players, seat), True)
    if best.tree.proved and best.tree.loser not in (None, seat):
        return Assessment(best.move, _certain(players, best.tree.loser), True)
    return Assessment(best.move, _estimate(best.tree, players), False)


def _options(state: kernel.Ints, rng: random.Random) -> list[_Option]:
    moves, options = np.empty(kernel.ACTIONS, np.int64), []
    for move in moves[: distinct(state, moves, np.empty(kernel.MOST_BLOCKS, np.int64))].tolist():
        after = state.copy()
        kernel.play(after, move)
        options.append(_Option(kernel.text(state, move), Tree(after, int(state[kernel.SEAT]), rng)))
    rng.shuffle(options)
    return options


def _run(jobs: list[partial[None]], threads: bool) -> None:
    if not threads:
        for job in jobs:
            job()
        return
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as pool:
        for running in [pool.submit(job) for job in jobs]:
            running.result()


def _certain(players: int, loser: int | None) -> tuple[float, ...]:
    return tuple(float(seat != loser) for seat in range(players))


def _estimate(tree: Tree, players: int) -> tuple[float, ...]:
    shares = tree.losses / tree.losses.sum() if tree.loser is None else np.eye(players)[tree.loser]
    return tuple((1 - (1 - 2 * _UNPROVED) * shares - 2 * _UNPROVED / players).tolist())
