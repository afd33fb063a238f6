"""How a real server process holds 1,000 live tables, against a bare relay in the same run. It needs Linux's /proc."""

import asyncio
import gc
import os
import random
import statistics
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

import teeter
from benchmarks.client import Failed
from benchmarks.processes import cpu_seconds, megabytes, require_linux, running, serve_arguments, wait_until_compiled
from benchmarks.random_play import game_under_way
from benchmarks.server_load import Pair, RelayPair, TeeterPair
from teeter.server.start.launch import allow_many_sockets


class Stage(NamedTuple):
    tables: int
    rounds: int  # For each side.
    beat: int = 5  # The seconds between a table's moves.
    with_relay: bool = True


STAGES = {"100": Stage(100, 4), "1000": Stage(1000, 6)}
ROUND_SECONDS = 10  # Or one beat, if that is longer.
# Time for every table to start waiting for its first move.
LEAD_SECONDS = 0.5
WARM_TABLES = 20
PATIENCE_SECONDS = 10

MEGABYTES_MARK = 500
MEDIAN_MARK = 1.5
P99_MARK = 3
# A move comes every 5 ms, so no longer pause of the server can pass unseen.
LONGEST_MS_MARK = 50
# "Flat": a table costs at most this many times as much among 1,000 as among 100.
GROWTH_MARK = 1.5


@dataclass
class Side:
    """One server, and the tables that play on it."""

    processes: list[tuple[int, int]]  # The id and the port of each.
    kind: type[TeeterPair | RelayPair]
    pairs: list[Pair] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def megabytes(self, which: str = "VmRSS") -> float:
        return sum(megabytes(pid, which) for pid, _ in self.processes)

    def cpu_seconds(self) -> float:
        return sum(cpu_seconds(pid) for pid, _ in self.processes)

    async def grow(self, tables: int, games: list[teeter.Game], rng: random.Random) -> None:
        while len(self.pairs) < tables:
            pair = self.kind([port for _, port in self.processes], rng)
            async with asyncio.timeout(PATIENCE_SECONDS):
                await pair.sit(games[len(self.pairs)])
            self.pairs.append(pair)

    async def play_round(self, offsets: list[float], beat: int) -> list[float]:
        """Every table moves on its own beat, however late the others are. Gives each move's delay."""
        delays: list[float] = []
        loop = asyncio.get_running_loop()
        # The players' own pauses for garbage are no part of either server's delay. The beat starts after this one,
        # or all the moves that were due during it would be sent at once.
        gc.collect()
        gc.disable()
        start = loop.time() + LEAD_SECONDS

        async def play(pair: Pair, offset: float) -> None:
            for due in range(0, ROUND_SECONDS, beat):
                await asyncio.sleep(start + offset + due - loop.time())
                try:
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        delays.append(await pair.move())
                except (Failed, OSError) as error:
                    self.errors.append(repr(error))

        await asyncio.gather(*map(play, self.pairs, offsets))
        gc.enable()
        return delays


def measure(seed: int) -> dict[str, object]:
    figures, (few, many) = compare(seed, STAGES), STAGES
    met = (
        figures["errors"] == figures["relay_errors"] == 0
        and figures["peak_mb"] < MEGABYTES_MARK
        and figures[f"{many}_p50_ratio"] <= MEDIAN_MARK
        and figures[f"{many}_p99_ratio"] <= P99_MARK
        and figures[f"{many}_longest_ms"] <= LONGEST_MS_MARK
        and all(figures[f"{many}_{cost}"] <= GROWTH_MARK * figures[f"{few}_{cost}"] for cost in _COSTS)
    )
    return report(figures, met)


def report(figures: dict[str, float], met: bool) -> dict[str, object]:
    return {**{name: round(value, 2) for name, value in figures.items()}, "met": met}


def compare(seed: int, stages: dict[str, Stage], database: str | None = None, processes: int = 1) -> dict[str, float]:
    """With no database, the server gets a new SQLite file."""
    require_linux()
    allow_many_sockets()
    rng = random.Random(seed)
    games = [game_under_way(("stacko", "angles")[number % 2], rng) for number in range(max(stages.values()).tables)]
    with tempfile.TemporaryDirectory() as folder, ExitStack() as started:
        serve = ["teeter", *serve_arguments(database or f"{folder}/teeter.db")]
        servers = [started.enter_context(running(serve)) for _ in range(processes)]
        for _, port in servers:
            wait_until_compiled(port)
        ours = Side(servers, TeeterPair)
        bare = Side([started.enter_context(running(["benchmarks.bare_relay", f"{folder}/relay.db"]))], RelayPair)
        figures = asyncio.run(_compare(ours, bare, stages, games, rng))
    for error in (ours.errors + bare.errors)[:5]:
        print(error, file=sys.stderr)
    return figures


_COSTS = ("kb_a_table", "cpu_ms_a_move")


async def _compare(
    ours: Side, bare: Side, stages: dict[str, Stage], games: list[teeter.Game], rng: random.Random
) -> dict[str, float]:
    figures: dict[str, float] = {"load_before": os.getloadavg()[0]}
    # What is paid only once, such as threads and compiled statements, is no table's cost.
    for side in (ours, bare):
        await side.grow(WARM_TABLES, games, rng)
        await asyncio.gather(*(pair.move() for pair in side.pairs))
    warm = ours.megabytes()
    for label, stage in stages.items():
        for side in (ours, bare) if stage.with_relay else (ours,):
            await side.grow(stage.tables, games, rng)
        found = await _play_in_turns(ours, bare, stage, rng)
        found["kb_a_table"] = 1000 * (ours.megabytes() - warm) / (stage.tables - WARM_TABLES)
        figures |= {f"{label}_{name}": value for name, value in found.items()}
    figures |= {
        "peak_mb": ours.megabytes("VmHWM"),
        "games_ended": sum(pair.games_ended for pair in ours.pairs),
        "errors": len(ours.errors),
        "relay_errors": len(bare.errors),
        "load_after": os.getloadavg()[0],
    }
    await asyncio.gather(*(screen.close() for pair in ours.pairs + bare.pairs for screen in pair.screens))
    return figures


async def _play_in_turns(ours: Side, bare: Side, stage: Stage, rng: random.Random) -> dict[str, float]:
    """In turns, so that a change in the machine's load falls on both sides."""
    delays: list[float] = []
    bare_delays: list[float] = []
    cpu, errors = 0.0, len(ours.errors)
    for _ in range(stage.rounds):
        offsets = [rng.uniform(0, stage.beat) for _ in ours.pairs]
        before = ours.cpu_seconds()
        delays += await ours.play_round(offsets, stage.beat)
        cpu += ours.cpu_seconds() - before
        if stage.with_relay:
            bare_delays += await bare.play_round(offsets, stage.beat)
    found = {"moves": len(delays), "failed": len(ours.errors) - errors, "cpu_ms_a_move": 1000 * cpu / len(delays)}
    found |= _spread(delays)
    if stage.with_relay:
        found |= {f"relay_{name}": value for name, value in _spread(bare_delays).items()}
        found |= {f"{name}_ratio": found[f"{name}_ms"] / found[f"relay_{name}_ms"] for name in ("p50", "p99")}
    return found


def _spread(delays: list[float]) -> dict[str, float]:
    centiles = statistics.quantiles(delays, n=100)
    return {"p50_ms": 1000 * centiles[49], "p99_ms": 1000 * centiles[98], "longest_ms": 1000 * max(delays)}
