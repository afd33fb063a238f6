"""A school hour on one server: each kind of request alone, and then all of them together. It needs Linux's /proc."""

import asyncio
import gc
import math
import os
import sys
import tempfile
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from time import perf_counter

from benchmarks.crowd import FAULTS, finish
from benchmarks.link import Link
from benchmarks.processes import (
    cpu_seconds,
    megabytes,
    over_family,
    require_linux,
    running,
    serve_arguments,
    wait_until_compiled,
)
from benchmarks.school_hour import WHOLE_SCHOOL, Hour, School

# Each kind of request, the lone request that it is compared with, and the most that their ratio may be.
MARKS = {
    "move": ("move", 5),
    "task": ("task", 5),
    "verdict": ("verdict", 5),
    "answer": ("answer", 5),
    "medium": ("expert", 2),
    "hint": ("expert", 5),
}
MEGABYTES_MARK = 1000
JOBS = ("reviews", "puzzle", "printing")

PATIENCE_SECONDS = 600
SAMPLE_SECONDS = 0.1


@dataclass
class Side:
    """What happened on one server."""

    link: Link
    errors: list[str]
    audit: dict[str, int]
    peak_mb: float
    seconds: float


def measure(seed: int, school: School = WHOLE_SCHOOL) -> dict[str, object]:
    require_linux()
    load = os.getloadavg()[0]
    alone, together = (asyncio.run(_run(school, seed, together=both)) for both in (False, True))
    errors = alone.errors + together.errors
    for error in errors[:5]:
        print(error, file=sys.stderr)
    figures: dict[str, float] = {"load_before": load}
    for name, side in (("alone", alone), ("together", together)):
        seconds = side.link.seconds
        figures[f"{name}_s"] = side.seconds
        for kind in (*MARKS, "hard", "expert"):
            figures[f"{name}_{kind}_samples"] = len(seconds[kind])
            figures[f"{name}_{kind}_p95_ms"] = 1000 * p95(seconds[kind])
        figures |= {f"{name}_{job}_s": max(seconds[job], default=math.nan) for job in JOBS}
        figures |= {f"{name}_{count}": side.link.counts[count] for count in ("refusals", "retries", "reconnections")}
    for kind, (lone, mark) in MARKS.items():
        figures[f"{kind}_ratio"] = figures[f"together_{kind}_p95_ms"] / figures[f"alone_{lone}_p95_ms"]
        figures[f"{kind}_ratio_mark"] = mark
    figures |= {name: count + together.audit[name] for name, count in alone.audit.items()}
    figures |= {"errors": len(errors), "peak_mb": together.peak_mb, "peak_mb_mark": MEGABYTES_MARK}
    met = (
        all(figures[f"{kind}_ratio"] <= mark for kind, (_, mark) in MARKS.items())
        and not any(figures[fault] for fault in (*FAULTS, "errors"))
        and together.peak_mb < MEGABYTES_MARK
    )
    # JSON has no NaN, which stands for a figure that has no samples.
    return {**{name: None if math.isnan(value) else round(value, 2) for name, value in figures.items()}, "met": met}


def p95(samples: list[float]) -> float:
    """By the nearest rank, so it is always one of the samples."""
    return sorted(samples)[math.ceil(0.95 * len(samples)) - 1] if samples else math.nan


async def _run(school: School, seed: int, *, together: bool) -> Side:
    """Each side has a new server, so both can send the same requests and neither finds the other's results cached."""
    with tempfile.TemporaryDirectory() as folder:
        with _server(folder) as (pid, port):
            wait_until_compiled(port)
            memory: list[float] = []
            sampling = asyncio.create_task(_sample_memory(pid, memory))
            await _rehearse(school, seed, port)
            hour = Hour(Link(port), school, seed)
            await asyncio.wait_for(hour.sit(), PATIENCE_SECONDS)
            await _until_idle(pid)
            # The people's own pauses for garbage are no part of the server's delay.
            gc.collect()
            gc.disable()
            start = perf_counter()
            errors = await finish(hour.together() if together else [hour.alone()], PATIENCE_SECONDS)
            seconds = perf_counter() - start
            gc.enable()
            hour.crowd.leave()
            sampling.cancel()
        with _server(folder) as (_, port):
            audit = await asyncio.wait_for(hour.crowd.audit(port), PATIENCE_SECONDS)
    return Side(hour.link, errors, audit, max(memory), seconds)


def _server(folder: str) -> AbstractContextManager[tuple[int, int]]:
    return running(["teeter", *serve_arguments(f"{folder}/teeter.db")])


async def _rehearse(school: School, seed: int, port: int) -> None:
    """A short hour with other seeds, in which the server starts its processes and they load their code."""
    short = replace(school, turns=2, beat_seconds=0, reviews=1, worksheets=1)
    hour = Hour(Link(port), short, seed + 1)
    await asyncio.wait_for(hour.sit(), PATIENCE_SECONDS)
    if errors := await finish(hour.together(), PATIENCE_SECONDS):
        sys.exit(f"The rehearsal failed: {errors[0]}")
    hour.crowd.leave()


async def _until_idle(pid: int) -> None:
    """Waits for the end of any work that the server does unasked."""
    before = math.inf
    async with asyncio.timeout(PATIENCE_SECONDS):
        while abs((used := over_family(cpu_seconds, pid)) - before) > 0.05:
            before = used
            await asyncio.sleep(1)


async def _sample_memory(pid: int, samples: list[float]) -> None:
    while True:
        samples.append(over_family(megabytes, pid))
        await asyncio.sleep(SAMPLE_SECONDS)
