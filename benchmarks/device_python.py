"""The parts of the benchmark `device` that run under Pyodide. Each prints its times in seconds, as JSON."""

import json
import runpy
import sys
from collections.abc import Callable
from contextlib import nullcontext
from importlib import import_module
from time import perf_counter
from types import SimpleNamespace
from typing import Any


def angles_moves(seed: int, moves: int, *, baseline: bool) -> None:
    if baseline:
        _replace_numba()
    sys.argv[1:] = ["numpy" if baseline else "lists", str(seed), str(moves)]
    runpy.run_module("benchmarks.ties", run_name="__main__")


def medium_moves(seed: int, games: int) -> None:
    teeter = import_module("teeter")
    times: dict[str, list[float]] = {"stacko": [], "angles": []}
    for name, thinks in times.items():
        for number in range(seed, seed + games):
            game, bot = teeter.new(name, 2, number), teeter.bot("medium", number)
            while not game.over:
                started = perf_counter()
                move = bot.choose(game)
                thinks.append(perf_counter() - started)
                game = game.play(move)
    print(json.dumps({"thinks": times, "bare_start": import_module("js").bareStartSeconds}))


def _replace_numba() -> None:
    """Numba does not exist for Pyodide. With decorators that do nothing, the baseline's kernel runs uncompiled."""

    def unchanged(function: Callable[..., Any] | None = None, **_options: object) -> Callable[..., Any]:
        return function or unchanged

    modules: dict[str, Any] = sys.modules
    modules["numba"] = SimpleNamespace(njit=unchanged, objmode=lambda **_types: nullcontext())
    modules["numba.extending"] = SimpleNamespace(register_jitable=unchanged)
