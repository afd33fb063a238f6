"""Runs the commands that come before pytest, side by side."""

import os
import subprocess
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from prepare import PYTHON, ROOT, VENV, WEB, find_node, say

Command = Sequence[str | Path]

# Otherwise every server that the tests start would set about this.
COMPILE = "import sys, teeter.server.compiling.pieces as p; [piece.compile() for piece in p.PIECES[sys.argv[1]]]"


def commands() -> dict[str, Command]:
    """The longest come first, so that the cores finish together."""
    tools, npm = VENV / "bin", [*find_node().npm, "--prefix", str(WEB), "run"]
    return {
        "compiling Angles": [PYTHON, "-c", COMPILE, "angles"],
        "compiling Stacko": [PYTHON, "-c", COMPILE, "stacko"],
        "npm run lint": [*npm, "lint"],
        "mypy": [tools / "mypy"],
        "npm run test": [*npm, "test"],
        "npm run typecheck": [*npm, "typecheck"],
        "npm run lint-bundle": [*npm, "lint-bundle"],
        "lint-imports": [tools / "lint-imports", "--no-logo"],
        "ruff check": [tools / "ruff", "check"],
        "ruff format --check": [tools / "ruff", "format", "--check"],
    }


def failures(named: Mapping[str, Command], environment: Mapping[str, str]) -> list[str]:
    """Runs every command, one on each core. Prints the output of those that fail, and returns their names."""

    def passes(name: str) -> bool:
        started = time.monotonic()
        ended = subprocess.run(named[name], cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        verdict = f"FAILED\n{ended.stdout.decode(errors='replace')}" if ended.returncode else "ok"
        say(f"== {name} ({time.monotonic() - started:.0f} s): {verdict}")
        return ended.returncode == 0

    with ThreadPoolExecutor(cores()) as pool:
        return [name for name, passed in zip(named, pool.map(passes, named), strict=True) if not passed]


def cores() -> int:
    """The cores that this process may use, which in a container can be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
