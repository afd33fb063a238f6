"""The size and the speed of Teeter with no server, against Pyodide's bare start and an earlier release."""

import gzip
import json
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import device_browser, pyodide, ties
from benchmarks.baseline import checkout
from teeter.site import book
from teeter.site.python import python_zip
from teeter.site.writing import write_site

NUMPY = "numpy>=2.6.0rc1"  # The first with a wheel for Pyodide on PyPI.
GAMES = ("stacko", "angles")

STARTS = 3
ANGLES_MOVES = 100
MEDIUM_GAMES = 2
# The whole puzzle book takes minutes to make, so the site gets this fraction of it.
BOOK_DIVISOR = 50

FIRST_SCREEN_KB_TARGET = 400
APP_MB_TARGET = 14
START_TARGET = 1.5  # Times the bare start.

Figures = dict[str, Any]


def measure(seed: int) -> Figures:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name).resolve()
        baseline = checkout()
        (work / "teeter.zip").write_bytes(python_zip())
        parts = [_in_the_browser(work), _angles_move(work, baseline, seed), _medium(work, seed), _ties(baseline, seed)]
    figures = {key: value for part in parts for key, value in part.items() if key != "met"}
    return figures | {"met": all(part["met"] for part in parts)}


def _compressed_sizes(site: Path) -> dict[str, int]:
    files = (file for file in site.rglob("*") if file.is_file() and file.suffix != ".pdf")
    sizes = {file.relative_to(site).as_posix(): len(gzip.compress(file.read_bytes(), 6)) for file in files}
    [puzzles] = site.glob("assets/puzzles-*.json")
    sizes[puzzles.relative_to(site).as_posix()] *= BOOK_DIVISOR
    return sizes


def _in_the_browser(work: Path) -> Figures:
    write_site(work / "www/site", book.DAYS // BOOK_DIVISOR, book.PER_LEVEL // BOOK_DIVISOR)
    device_browser.write_bare_pyodide(work / "www/bare")
    sizes = _compressed_sizes(work / "www/site")
    with device_browser.file_server(work / "www") as root, device_browser.chromium(work / "profile") as context:
        site = f"{root}/site/"
        first_kb = sum(sizes[name] for name in device_browser.first_screen_files(context, site)) / 1e3
        device_browser.keep_site(context, site)
        pages = [(f"{root}/bare/", None), *((site, game) for game in GAMES)]
        # The first round only fills the browser's caches.
        rounds = [[device_browser.start_seconds(context, *page) for page in pages] for _ in range(1 + STARTS)][1:]
        loads = device_browser.python_loads_with_a_server(context, work / "teeter.db")
    bare, *starts = map(median, zip(*rounds, strict=True))
    app_mb = sum(sizes.values()) / 1e6
    small = first_kb < FIRST_SCREEN_KB_TARGET and app_mb <= APP_MB_TARGET and loads == 0
    return {
        "first_screen_kb": round(first_kb),
        "app_mb": round(app_mb, 1),
        "python_loads_with_a_server": loads,
        "bare_start_s": round(bare, 2),
        **{f"{game}_start_ratio": round(start / bare, 2) for game, start in zip(GAMES, starts, strict=True)},
        "met": small and max(starts) <= START_TARGET * bare,
    }


def _under_pyodide(call: str, work: Path, *path: Path) -> Any:
    return json.loads(pyodide.run(f"from benchmarks import device_python; device_python.{call}", work, path))


def _angles_move(work: Path, baseline: Path, seed: int) -> Figures:
    pyodide.install(work / "numpy", NUMPY)
    call = f"angles_moves({seed}, {ANGLES_MOVES}, baseline={{}})"
    ours = median(_under_pyodide(call.format(False), work, work / "teeter.zip"))
    theirs = median(_under_pyodide(call.format(True), work, baseline / "src", work / "numpy"))
    return {
        "angles_move_ms": round(ours * 1e3, 1),
        "baseline_angles_move_ms": round(theirs * 1e3, 1),
        "angles_speed_up": round(theirs / ours, 1),
        "met": theirs / ours >= ties.SPEED_UP_TARGET,
    }


def _medium(work: Path, seed: int) -> Figures:
    timed = _under_pyodide(f"medium_moves({seed}, {MEDIUM_GAMES})", work, work / "teeter.zip")
    ratios = {f"{game}_medium_ratio": max(timed["thinks"][game]) / timed["bare_start"] for game in GAMES}
    return {
        "bare_start_in_node_s": round(timed["bare_start"], 2),
        **{key: round(ratio, 2) for key, ratio in ratios.items()},
        "met": max(ratios.values()) < 1,
    }


def _ties(baseline: Path, seed: int) -> Figures:
    compared = ties.compare(baseline, seed)
    figures = {f"{side}_{key}": value for side in ("compiled", "uncompiled") for key, value in compared[side].items()}
    return figures | {"met": compared["met"]}
