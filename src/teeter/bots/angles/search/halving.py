"""Sequential halving: each first move grows a tree of its own, and after each round the worse half is dropped."""

import random
from queue import SimpleQueue

import numpy as np

from teeter.angles.kernel.incremental import NO_TIES
from teeter.bots.angles.search.root import Root
from teeter.bots.angles.search.tree import grow, new_tree
from teeter.bots.angles.solver.ordering import move_scores
from teeter.bots.angles.solver.stack import NONE, Stack, new_stack
from teeter.bots.angles.solver.table import table_for
from teeter.jit.generators import new_xorshift
from teeter.jit.threads import parallel_map, thread_count

_NOISE = 0.03  # Breaks ties between equal scores, so that games vary.
_MAX_EXACT_TIES = 16
_DECAY = 0.5  # The weight of earlier rounds, in which the tree knew less.


class Trial:
    """A first move, and how its playouts went."""

    def __init__(self, root: Root, move: int, playouts: int, rng: random.Random) -> None:
        self.move, self.forced = move, NONE
        self._height = len(root.position.tower)
        self._tree = new_tree(playouts, new_xorshift(rng), root.piles, root.sizes, root.unseen)
        self._scores, self._weight = np.zeros(len(root.sizes)), 0.0

    def play(self, stack: Stack, playouts: int) -> None:
        scores = np.zeros(len(self._scores), np.int64)
        self.forced = grow(stack, self._tree, self._height, self.move, playouts, scores)
        self._scores = _DECAY * self._scores + scores
        self._weight = _DECAY * self._weight + playouts

    def mean(self, seat: int) -> float:
        """The seat's share of wins or, for one player, the mean number of blocks."""
        return float(self._scores[seat] / self._weight if self.forced == NONE else self.forced == seat)

    def chances(self) -> tuple[float, ...]:
        """Each seat's chance by Laplace's rule, so that an estimate is never certain."""
        seats = len(self._scores)
        return tuple((self.mean(seat) * self._weight + 1 / seats) / (self._weight + 1) for seat in range(seats))


def ranked(root: Root, rng: random.Random) -> list[int]:
    """The legal moves, the most promising first."""
    found = move_scores(new_stack(root.position, table_for(0)), len(root.position.tower), root.moves)
    scores = {move: score + _NOISE * rng.random() for move, score in found.items()}
    return sorted(scores, key=scores.__getitem__, reverse=True)


def halve(root: Root, moves: list[int], playouts: int, rng: random.Random) -> list[Trial]:
    """A trial of each move, the best first. If that one is a forced loss, all are. Ties are assumed to stand."""
    plan, width = [], len(moves)
    rounds = max(1, (width - 1).bit_length())
    for _ in range(rounds):
        plan.append((width, max(1, playouts // (rounds * max(width, 2)))))
        width = (width + 1) // 2
    trials = [Trial(root, move, sum(share for _, share in plan), rng) for move in moves]
    # The table holds only verdicts on balance, so sharing it changes nothing but the speed.
    table, stacks = table_for(8 * playouts), SimpleQueue[Stack]()
    for _ in range(min(thread_count(), len(trials))):
        stacks.put(new_stack(root.position, table, NO_TIES))

    def play(job: tuple[Trial, int]) -> None:
        stack = stacks.get()
        try:
            job[0].play(stack, job[1])
        finally:
            stacks.put(stack)

    for width, share in plan:
        parallel_map(play, [(trial, share) for trial in trials[:width] if trial.forced == NONE])
        trials[:width] = sorted(trials[:width], key=lambda trial: -trial.mean(root.seat))
        trials.sort(key=lambda trial: 0 if trial.forced == root.seat else 1 if trial.forced == NONE else 2)
        if trials[0].forced != NONE:
            break
    return trials


def confirm(root: Root, trials: list[Trial], playouts: int, rng: random.Random) -> bool:
    """Whether the forced wins that these trials found can be found again with every tie solved exactly."""
    stack = new_stack(root.position, table_for(8 * playouts), _MAX_EXACT_TIES)
    for trial in trials:
        again = Trial(root, trial.move, playouts, rng)
        again.play(stack, playouts)
        if again.forced == NONE or (again.forced == root.seat) != (trial.forced == root.seat):
            return False
    return bool(stack.ties_left[0] >= 0)
