"""How many new positions the solvers prove in time, beside an earlier release."""

import random
import sys
from collections.abc import Iterator
from statistics import median
from time import perf_counter
from typing import NamedTuple

import teeter
from benchmarks import baseline
from teeter.bots import solving
from teeter.bots.angles import solver as angles

MARK = 0.9
SHORT, LONG = 5, 60  # Seconds.
POSITIONS = 50
DEFENDERS = ("random", "expert")
REPLAYS = 4  # Of each kind of position, against each defender.
PERFECT_TOWERS = 21

_BASELINE = """
import time, teeter
from importlib import import_module
def answer(record, seconds):
    game, solver = teeter.load(record), import_module("teeter.bots.solver." + record["game"])
    solver.warm_up()
    started = time.perf_counter()
    return solver.solve(game, seconds)["value"], time.perf_counter() - started
"""


class Try(NamedTuple):
    game: teeter.Game
    value: str
    seconds: float


def measure(seed: int) -> dict[str, object]:
    """It takes long, so each figure also goes to standard error as soon as it is known."""
    figures: dict[str, object] = {}
    for name, value in _figures(random.Random(seed)):
        print(name, value, file=sys.stderr, flush=True)
        figures[name] = value
    return figures


def _figures(rng: random.Random) -> Iterator[tuple[str, object]]:
    stacko = [attempt(teeter.new("stacko", 2, rng.getrandbits(64)), LONG) for _ in range(POSITIONS)]
    yield "stacko", summary(stacko, SHORT, LONG)
    six = [attempt(angles_position(6, rng), SHORT) for _ in range(POSITIONS)]
    yield "angles_6_blocks", summary(six, SHORT)
    low = [attempt(teeter.new("angles", 2, rng.getrandbits(64), floors=3), LONG) for _ in range(POSITIONS)]
    yield "angles_3_floors", summary(low, SHORT, LONG)

    kept = [
        _replay(won, level, rng) for tries in (stacko, six, low) for won in _first_proved(tries) for level in DEFENDERS
    ]
    yield "replays", {"games": len(kept), "won": sum(kept)}
    towers = [_perfect_tower(rng) for _ in range(PERFECT_TOWERS)]
    different, tower_seconds = len({tower for tower, _ in towers if tower}), median(seconds for _, seconds in towers)
    yield "perfect_towers", {"seeds": PERFECT_TOWERS, "different": different, "median_s": round(tower_seconds, 3)}

    disagreements = 0
    with baseline.running(_BASELINE) as ask:
        for name, tries in ("stacko", stacko), ("angles_6_blocks", six):
            theirs = [Try(ours.game, *ask(ours.game.record(), SHORT)) for ours in tries]
            disagreements += sum({a.value, b.value} == {"win", "loss"} for a, b in zip(tries, theirs, strict=True))
            yield f"baseline_{name}", summary(theirs, SHORT)
    yield "disagreements", disagreements

    in_time = min(_proved(stacko, SHORT), _proved(six, SHORT), _proved(low, LONG)) >= MARK * POSITIONS
    sound = all(kept) and not disagreements and different == PERFECT_TOWERS and tower_seconds < SHORT
    yield "met", in_time and _proved(stacko, LONG) >= POSITIONS - 1 and sound


def attempt(game: teeter.Game, seconds: float) -> Try:
    solving.warm_up(game.name)
    started = perf_counter()
    return Try(game, teeter.solve(game, seconds).value, perf_counter() - started)


def angles_position(blocks: int, rng: random.Random) -> teeter.Game:
    game = teeter.new("angles", 2, rng.getrandbits(64))
    while len(game.moves) < blocks:
        game = game.play(rng.choice(game.legal_moves()))
    return game


def summary(tries: list[Try], *limits: float) -> dict[str, object]:
    proved = {f"proved_in_{limit}_s": _proved(tries, limit) for limit in limits}
    return {"positions": len(tries), **proved, "median_s": round(median(one.seconds for one in tries), 2)}


def _proved(tries: list[Try], limit: float) -> int:
    return sum(one.value != "unknown" and one.seconds <= limit for one in tries)


def _first_proved(tries: list[Try]) -> list[Try]:
    return [one for one in tries if one.value != "unknown"][:REPLAYS]


def _replay(proved: Try, level: str, rng: random.Random) -> bool:
    """Whether the proved winner wins, by the solver's moves, against a bot of this level."""
    game, defender = proved.game, teeter.bot(level, rng.getrandbits(64))
    assert game.to_move is not None
    winner = game.to_move if proved.value == "win" else 1 - game.to_move
    while not game.over:
        if game.to_move != winner:
            game = game.play(defender.choose(game))
        elif (found := teeter.solve(game, 10 * LONG)).value == "win" and found.best:
            game = game.play(found.best)
        else:
            return False
    return game.winners == [winner]


def _perfect_tower(rng: random.Random) -> tuple[frozenset[str] | None, float]:
    """The tower, if the rules accept it as perfect, and the time taken."""
    game, started = teeter.new("angles", 1, rng.getrandbits(64)), perf_counter()
    line = angles.solve(game, LONG, rng.getrandbits(32)).line
    seconds = perf_counter() - started
    for move in line:
        game = game.play(move)
    return frozenset(line) if len(line) == 24 else None, seconds
