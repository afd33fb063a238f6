"""The feel of Stacko by hand. The page's own physics runs in Node; the library deals, picks and judges."""

import json
import os
import random
import statistics
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import teeter
from teeter.bots.hands import shortlist
from teeter.core.errors import BadPoses
from teeter.stacko.notation import parse
from teeter.stacko.rules import is_spare

WEB = Path(__file__).parents[1] / "web"
TOWERS = 10
PULLS = 40
HASTY_TURNS = 3
REST_HEIGHTS = (15, 26, 30)

Result = dict[str, Any]
T = TypeVar("T")


class Physics:
    """One Node process, which runs trials one after another."""

    def __enter__(self) -> "Physics":
        command = ["node", "--max-old-space-size=1000", str(WEB / "node_modules/.bench/hands.mjs")]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        return self

    def __exit__(self, *_: object) -> None:
        self._node.communicate()

    def trial(self, kind: str, game: teeter.Game, moves: list[str], seed: int, helped: bool = False) -> Result:
        assert self._node.stdin and self._node.stdout
        request = {"kind": kind, "board": game.view(0).board(), "legal": game.legal_moves(), "moves": moves}
        print(
            json.dumps({**request, "level": "expert", "seed": seed, "helped": helped}),
            file=self._node.stdin,
            flush=True,
        )
        if not (line := self._node.stdout.readline()):
            raise SystemExit(f"The trial {kind!r} failed on seed {seed}.")
        result: Result = json.loads(line)
        return result


def fresh(seed: int) -> teeter.Game:
    return teeter.new("stacko", players=1, seed=seed, mode="hands", match="off")


def placings(game: teeter.Game, rng: random.Random, safe: bool) -> list[str]:
    """In random order, the moves that lay a block which its level can spare, or else one which it cannot."""
    levels = game.view(0).board()["levels"]
    faces = bytes(block is not None for level in levels for block in level)
    moves = [move for move in game.legal_moves() if "-" in move and bool(is_spare(faces, parse(move).place)) == safe]
    return rng.sample(moves, len(moves))


def grown(seed: int, height: int) -> teeter.Game:
    """A tower that random safe moves have brought to `height`, with a full top level. It is then stacked square."""
    rng = random.Random(seed)
    while True:
        game = fresh(seed)
        while (moves := placings(game, rng, safe=True)) and len(game.moves) < 3 * (height - 15):
            game = game.play(moves[0])
        if len(game.moves) == 3 * (height - 15):
            return game


def rest(physics: Physics, seed: int) -> list[Result]:
    return [physics.trial("rest", grown(seed, height), [], seed) for height in REST_HEIGHTS]


def careful_turn(physics: Physics, seed: int) -> Result:
    game = fresh(seed)
    return physics.trial("turn", game, placings(game, random.Random(seed), safe=True), seed)


def careful(physics: Physics, seed: int) -> bool:
    turn = careful_turn(physics, seed)
    return not fresh(seed).play(turn["move"], turn["motion"]).over


def realtime(seeds: range) -> float:
    """On fresh towers, which have the most contacts, and in one process with nothing else of ours running."""
    with Physics() as physics:
        turns = [careful_turn(physics, seed) for seed in seeds]
    return float(sum(turn["pulled"] for turn in turns) / sum(turn["elapsed"] for turn in turns))


def careless(physics: Physics, seed: int) -> bool:
    game = fresh(seed)
    return not physics.trial("yank", game, placings(game, random.Random(seed), safe=True), seed)["stands"]


def support(physics: Physics, seed: int, helped: bool = False) -> bool:
    game = grown(seed, 18)
    return not physics.trial("slow", game, placings(game, random.Random(seed), safe=False), seed, helped)["stands"]


def hasty(physics: Physics, seed: int, helped: bool) -> bool:
    """Whether the hasty pointer topples a new tower within three turns. It takes blocks that their level can spare."""
    game, rng = fresh(seed), random.Random(seed)
    while len(game.moves) < HASTY_TURNS:
        turn = physics.trial("hasty", game, placings(game, rng, safe=True), rng.getrandbits(32), helped)
        if turn["move"] is None:
            return True
        # A block that was laid very crookedly can be refused. The turn is then played again, as on the page.
        with suppress(BadPoses):
            game = game.play(turn["move"], turn["motion"])
    return False


def alone(physics: Physics, seed: int) -> int:
    """The best bot plays until the tower falls. The library checks the poses of every move."""
    game = fresh(seed)
    while not game.over:
        turn_seed = seed + 1000 * len(game.moves)
        turn = physics.trial("turn", game, shortlist(game.view(0), "expert", turn_seed), turn_seed)
        game = game.play(turn["move"], turn["motion"])
    return len(game.view(0).board()["levels"])


def each(trial: Callable[[Physics, int], T], seeds: range) -> list[T]:
    jobs = min(os.cpu_count() or 1, 4)

    def share(job: int) -> list[T]:
        with Physics() as physics:
            return [trial(physics, seed) for seed in seeds[job::jobs]]

    with ThreadPoolExecutor(jobs) as pool:
        return [result for results in pool.map(share, range(jobs)) for result in results]


def helping_hand(seeds: range) -> Result:
    return {
        "hasty_fall": statistics.mean(each(partial(hasty, helped=False), seeds)),
        "hasty_helped_fall": statistics.mean(each(partial(hasty, helped=True), seeds)),
        "support_helped_fall": statistics.mean(each(partial(support, helped=True), seeds)),
    }


def measure(seed: int) -> Result:
    subprocess.run(["npm", "run", "--silent", "bench"], cwd=WEB, check=True)
    towers, pulls = (range(seed * PULLS, seed * PULLS + count) for count in (TOWERS, PULLS))
    rests = [result for results in each(rest, towers) for result in results]
    heights = sorted(each(alone, towers))
    figures: Result = {
        "rest_falls": sum(not result["stands"] for result in rests),
        "drift_mm": round(max(result["drift"] for result in rests), 2),
        "careful_stand": statistics.mean(each(careful, pulls)),
        "careless_fall": statistics.mean(each(careless, pulls)),
        "support_fall": statistics.mean(each(support, pulls)),
        **helping_hand(pulls),
        "median_levels": statistics.median(heights),
        "realtime": round(realtime(towers), 1),
        "levels": heights,
    }
    figures["met"] = (
        figures["rest_falls"] == 0
        and figures["drift_mm"] <= 1
        and figures["careful_stand"] >= 0.95
        and figures["careless_fall"] >= 0.8
        and figures["support_fall"] == 1
        and figures["hasty_fall"] >= 0.5
        and figures["hasty_helped_fall"] <= 0.1
        and figures["support_helped_fall"] == 1
        and figures["median_levels"] >= 26
        and figures["realtime"] >= 3
    )
    return figures
