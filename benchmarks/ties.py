"""The median and the slowest Angles move, compiled and uncompiled, beside an earlier release.

A move is `play` and then `legal_moves`. Each side plays the same games in a process of its own, which runs this file.
"""

import gc
import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any
from unittest.mock import patch

MOVES = 8000
UNCOMPILED_BASELINE_MOVES = 400  # All of them would take that kernel about five minutes.
SPEED_UP_TARGET = 3
SLOWEST_TARGET = 100  # Times the baseline's median.

_ROOT = Path(__file__).parents[1]
_TIED_GAME, _TIED_MOVE = _ROOT / "tests/data/slow-tie.json", "NE@a2.5"


def compare(baseline: Path, seed: int = 0, moves: int = MOVES) -> dict[str, Any]:
    """`baseline` is a checkout of fd92402. The first move timed is always the tie that was slowest there."""
    compiled = _figures(_run(_ROOT, "numba", seed, moves), _run(baseline, "numba", seed, moves))
    few = min(moves, UNCOMPILED_BASELINE_MOVES)
    uncompiled = _figures(_run(_ROOT, "lists", seed, moves), _run(baseline, "numpy", seed, few))
    slowest = max(side["slowest_over_baseline_median"] for side in (compiled, uncompiled))
    met = slowest < SLOWEST_TARGET and uncompiled["speed_up"] >= SPEED_UP_TARGET
    return {"compiled": compiled, "uncompiled": uncompiled, "met": met}


def _figures(times: list[float], baseline: list[float]) -> dict[str, float]:
    return {
        "moves": len(times),
        "median_ms": round(median(times) * 1e3, 3),
        "slowest_ms": round(max(times) * 1e3, 1),
        "baseline_moves": len(baseline),
        "baseline_median_ms": round(median(baseline) * 1e3, 3),
        "baseline_slowest_ms": round(max(baseline) * 1e3, 1),
        "speed_up": round(median(baseline) / median(times[: len(baseline)]), 2),
        "slowest_over_baseline_median": round(max(times) / median(baseline), 1),
    }


def _run(checkout: Path, mode: str, seed: int, moves: int) -> list[float]:
    environment = os.environ | {"PYTHONPATH": str(checkout / "src"), "NUMBA_DISABLE_JIT": str(int(mode == "numpy"))}
    command = [sys.executable, __file__, mode, str(seed), str(moves)]
    times: list[float] = json.loads(subprocess.check_output(command, env=environment))
    return times


def _load_kernel(mode: str) -> None:
    if mode == "lists":
        sys.modules.update(numba=None, numpy=None)  # type: ignore[call-overload]  # Importing them then fails.
    elif mode == "numpy":
        import_module("numba")
        with patch("numpy.int8", import_module("numpy").int64):  # Uncompiled, the baseline's int8 tables overflow.
            import_module("teeter.angles.kernel")
    import_module("teeter.angles").warm_up()


def _times(rng: random.Random) -> Iterator[float]:
    teeter = import_module("teeter")
    game, move = teeter.load(json.loads(_TIED_GAME.read_text(encoding="utf-8"))), _TIED_MOVE
    game.legal_moves()
    while True:
        started = process_time()
        game = game.play(move)
        game.legal_moves()
        yield process_time() - started
        if game.over:
            game = teeter.new("angles", 2, rng.getrandbits(64))
        move = rng.choice(game.legal_moves())


if __name__ == "__main__":
    _load_kernel(sys.argv[1])
    gc.disable()  # One collection can take longer than any move.
    timed = _times(random.Random(int(sys.argv[2])))
    print(json.dumps([next(timed) for _ in range(int(sys.argv[3]))]))
