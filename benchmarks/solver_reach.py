"""How near the opening of a full game of Angles a minute's search reaches. It has no target."""

import random

from benchmarks.solver import LONG, SHORT, angles_position, attempt, summary

POSITIONS = 5


def measure(seed: int) -> dict[str, object]:
    """Takes a block away each time, until a position stays open."""
    rng, figures = random.Random(seed), dict[str, object]()
    for blocks in range(5, -1, -1):
        tries = [attempt(angles_position(blocks, rng), LONG) for _ in range(POSITIONS)]
        figures[f"angles_{blocks}_blocks"] = summary(tries, SHORT, LONG)
        if any(one.value == "unknown" for one in tries):
            break
    return figures | {"met": True}
