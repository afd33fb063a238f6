"""Sequential halving: each first move grows a tree of its own, and after each round the worse half is dropped."""

import random
from queue import SimpleQueue

import numpy as np

from teeter.bots.angles.knowledge import Knowledge
from teeter.bots.angles.lanes import each, new_dice, table_for
from teeter.bots.angles.tree import grow, new_tree, promises
from teeter.bots.solver.angles.ties import NO_TIE
from teeter.bots.solver.angles.walk import NONE, Walk, new_walk
from teeter.bots.solver.threads import thread_count

_NOISE = 0.03  # Breaks ties between promises, so that games vary.
_TIES = 16
_EARLIER = 0.5  # The weight of earlier rounds, in which the tree knew less.


class Trial:
    """A first move, and how its playouts went."""

    def __init__(self, known: Knowledge, move: int, playouts: int, rng: random.Random) -> None:
        self.move, self.forced = move, NONE
        self._root = len(known.position.tower)
        self._tree = new_tree(playouts, new_dice(rng), known.piles, known.sizes, known.unseen)
        self._scores, self._weight = np.zeros(len(known.sizes)), 0.0

    def play(self, walk: Walk, playouts: int) -> None:
        scores = np.zeros(len(self._scores), np.int64)
        self.forced = grow(walk, self._tree, self._root, self.move, playouts, scores)
        self._scores = _EARLIER * self._scores + scores
        self._weight = _EARLIER * self._weight + playouts

    def mean(self, seat: int) -> float:
        """The seat's share of wins, or alone its blocks."""
        return float(self._scores[seat] / self._weight if self.forced == NONE else self.forced == seat)

    def chances(self) -> tuple[float, ...]:
        """By Laplace's rule, so that an estimate is never certain."""
        seats = len(self._scores)
        return tuple((self.mean(seat) * self._weight + 1 / seats) / (self._weight + 1) for seat in range(seats))


def ranked(known: Knowledge, rng: random.Random) -> list[int]:
    """The legal moves, the most promising first."""
    found = np.zeros(len(known.moves))
    promises(new_walk(known.position, table_for(0)), len(known.position.tower), np.array(known.moves, np.int64), found)
    scores = {move: score + _NOISE * rng.random() for move, score in zip(known.moves, found.tolist(), strict=True)}
    return sorted(scores, key=scores.__getitem__, reverse=True)


def halve(known: Knowledge, moves: list[int], playouts: int, rng: random.Random) -> list[Trial]:
    """A trial of each move, the best first. If that one is a forced loss, all are. Ties are taken to stand."""
    plan, width = [], len(moves)
    rounds = max(1, (width - 1).bit_length())
    for _ in range(rounds):
        plan.append((width, max(1, playouts // (rounds * max(width, 2)))))
        width = (width + 1) // 2
    trials = [Trial(known, move, sum(share for _, share in plan), rng) for move in moves]
    # The table holds only verdicts on balance, so sharing it changes nothing but the speed.
    table, walks = table_for(8 * playouts), SimpleQueue[Walk]()
    for _ in range(min(thread_count(), len(trials))):
        walks.put(new_walk(known.position, table, NO_TIE))

    def play(job: tuple[Trial, int]) -> None:
        walk = walks.get()
        try:
            job[0].play(walk, job[1])
        finally:
            walks.put(walk)

    for width, share in plan:
        each(play, [(trial, share) for trial in trials[:width] if trial.forced == NONE])
        trials[:width] = sorted(trials[:width], key=lambda trial: -trial.mean(known.seat))
        trials.sort(key=lambda trial: 0 if trial.forced == known.seat else 1 if trial.forced == NONE else 2)
        if trials[0].forced != NONE:
            break
    return trials


def confirm(known: Knowledge, trials: list[Trial], playouts: int, rng: random.Random) -> bool:
    """Whether the forced wins that these trials found can be found again with every tie settled."""
    walk = new_walk(known.position, table_for(8 * playouts), _TIES)
    for trial in trials:
        again = Trial(known, trial.move, playouts, rng)
        again.play(walk, playouts)
        if again.forced == NONE or (again.forced == known.seat) != (trial.forced == known.seat):
            return False
    return bool(walk.ties[0] >= 0)
