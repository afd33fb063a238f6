"""How fast the research environments step: each against its peer, and a batch against one ten times its size."""

import random
import tracemalloc
from collections.abc import Callable
from time import perf_counter, process_time
from typing import Any

import numpy as np
import pettingzoo  # type: ignore[import-untyped]
import pyspiel  # type: ignore[import-not-found]

import teeter
from benchmarks import baseline
from teeter.envs import Batch, pettingzoo_env
from teeter.jit.threads import thread_count

STACKO_MARK = 5
ANGLES_MARK = 1.7
BASELINE_MARK = 3
PETTINGZOO_MARK = 1
LINEAR_MARK = 1.5  # The cost of one game among LARGE, as a multiple of that among SMALL.
SMALL, LARGE = 1_000, 10_000
ROUNDS = 17  # The moves in a random game of Angles, so that a batch, whose games start together, is timed at each.
TURN_SECONDS = 0.1

_BASELINE = """
from functools import cache
from teeter.envs import Batch
new_batch = cache(Batch)
def answer(*arguments):
    batch = new_batch(*arguments)
    return len(batch.step(batch.random_actions()).done)
"""

Work = Callable[[], int]  # Takes some steps, and says how many.


class Side:
    """One contestant's steps, and the time that they took by the wall clock and on the CPU."""

    def __init__(self, work: Work, calls: int = 1) -> None:
        self._work, self._calls = work, calls
        self._turns: list[tuple[int, float, float]] = []
        for _ in range(calls):
            work()

    def take_turn(self) -> None:
        steps, wall, cpu = 0, perf_counter(), process_time()
        while perf_counter() - wall < TURN_SECONDS:
            steps += sum(self._work() for _ in range(self._calls))
        self._turns.append((steps, perf_counter() - wall, process_time() - cpu))

    @property
    def speed(self) -> float:
        return sum(steps for steps, _, _ in self._turns) / sum(wall for _, wall, _ in self._turns)

    @property
    def cpu_speed(self) -> float:
        return sum(steps for steps, _, _ in self._turns) / sum(cpu for _, _, cpu in self._turns)


def measure(seed: int) -> dict[str, object]:
    with baseline.running(_BASELINE) as ask:
        return _measure(seed, lambda: ask("angles", LARGE, seed))


def _measure(seed: int, baseline_batch: Work) -> dict[str, object]:
    rng = random.Random(seed)
    sides = {
        "stacko_small": Side(_batch("stacko", SMALL, seed)),
        "stacko_batch": Side(_batch("stacko", LARGE, seed)),
        "crazy_eights": Side(_crazy_eights(rng)),
        "angles_small": Side(_batch("angles", SMALL, seed), calls=LARGE // SMALL),
        "angles_batch": Side(_batch("angles", LARGE, seed)),
        "angles_baseline": Side(baseline_batch),
        "angles_single": Side(_single_angles(rng)),
        "stacko_pettingzoo": Side(_episodes(pettingzoo_env("stacko"), rng)),
        "connect_four": Side(_episodes(pettingzoo.make("aec", "classic/connect_four_v3"), rng)),
    }
    # In short turns, so that a change in the machine's load falls on all.
    for _ in range(ROUNDS):
        for side in sides.values():
            side.take_turn()
    figures: dict[str, object] = {"threads": thread_count()}
    figures |= {f"{name}_steps_per_second": round(side.speed) for name, side in sides.items()}

    def compare(name: str, first: str, second: str) -> float:
        ratio = sides[first].speed / sides[second].speed
        figures[f"{name}_ratio"] = round(ratio, 2)
        figures[f"{name}_cpu_ratio"] = round(sides[first].cpu_speed / sides[second].cpu_speed, 2)
        return ratio

    speed_up = sides["angles_batch"].speed / sides["angles_baseline"].speed
    figures |= {"baseline_ratio": round(speed_up, 2), "baseline_mark": BASELINE_MARK}
    met = speed_up >= BASELINE_MARK
    for name, ours, peer, mark in (
        ("stacko", "stacko_batch", "crazy_eights", STACKO_MARK),
        ("angles", "angles_batch", "angles_single", ANGLES_MARK),
        ("pettingzoo", "stacko_pettingzoo", "connect_four", PETTINGZOO_MARK),
    ):
        met &= compare(name, ours, peer) >= mark
        figures[f"{name}_mark"] = mark
    for game in ("stacko", "angles"):
        met &= compare(f"{game}_time", f"{game}_small", f"{game}_batch") <= LINEAR_MARK
        small, large = _bytes_a_game(game, SMALL, seed), _bytes_a_game(game, LARGE, seed)
        figures |= {f"{game}_bytes_a_game": round(large), f"{game}_memory_ratio": round(large / small, 2)}
        met &= large / small <= LINEAR_MARK
    return figures | {"linear_mark": LINEAR_MARK, "met": met}


def _batch(game: str, size: int, seed: int) -> Work:
    batch = Batch(game, size, seed)

    def work() -> int:
        return len(batch.step(batch.random_actions()).done)

    return work


def _single_angles(rng: random.Random) -> Work:
    def work() -> int:
        game = teeter.new("angles", 2, rng.getrandbits(64))
        while legal := game.legal_moves():
            game = game.play(rng.choice(legal))
        return len(game.moves)

    return work


def _crazy_eights(rng: random.Random) -> Work:
    """Each card dealt or drawn counts as a step, and no observation is made: both favour OpenSpiel."""
    game = pyspiel.load_game("crazy_eights")

    def work() -> int:
        state = game.new_initial_state()
        while legal := state.legal_actions():
            state.apply_action(rng.choice(legal))
        return len(state.history())

    return work


def _episodes(env: Any, rng: random.Random) -> Work:
    """PettingZoo's usual loop. The steps that only take a finished agent away are timed but not counted."""

    def work() -> int:
        steps = 0
        env.reset(seed=rng.getrandbits(31))
        for _ in env.agent_iter():
            observation, _, ended, cut, _ = env.last()
            if ended or cut:
                env.step(None)
            else:
                legal = np.flatnonzero(observation["action_mask"])
                env.step(int(legal[rng.randrange(len(legal))]))
                steps += 1
        return steps

    return work


def _bytes_a_game(game: str, size: int, seed: int) -> float:
    """At the peak of all that is allocated to make a batch and step it."""
    tracemalloc.start()
    try:
        _batch(game, size, seed)()
        return tracemalloc.get_traced_memory()[1] / size
    finally:
        tracemalloc.stop()
