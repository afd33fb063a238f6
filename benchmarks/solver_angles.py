"""The Angles solver's two marks: positions proved, and the time to a perfect tower."""

import random
from statistics import median
from time import perf_counter

import teeter
from teeter.bots.angles import solver as angles

SECONDS = 5
BLOCKS = 8
POSITIONS = 100
PROVED_MARK = 0.9
TOWERS = 21


def figures(seed: int) -> dict[str, object]:
    angles.warm_up()
    rng = random.Random(seed)
    proofs = [_prove(_random_game(2, BLOCKS, rng)) for _ in range(POSITIONS)]
    proved = sum(done for done, _ in proofs) / POSITIONS
    builds = [_build(_random_game(1, 0, rng), rng.getrandbits(32)) for _ in range(TOWERS)]
    towers = {tower for tower, _ in builds if tower}
    tower_seconds = median(seconds for _, seconds in builds)
    return {
        "angles_positions": POSITIONS,
        "angles_proved": proved,
        "angles_median_seconds": round(median(seconds for _, seconds in proofs), 3),
        "tower_seeds": TOWERS,
        "different_perfect_towers": len(towers),
        "tower_median_seconds": round(tower_seconds, 3),
        "met": proved >= PROVED_MARK and len(towers) == TOWERS and tower_seconds < SECONDS,
    }


def _random_game(players: int, blocks: int, rng: random.Random) -> teeter.Game:
    game = teeter.new("angles", players, rng.getrandbits(64))
    while len(game.moves) < blocks and not game.over:
        game = game.play(rng.choice(game.legal_moves()))
    return _random_game(players, blocks, rng) if game.over else game


def _prove(game: teeter.Game) -> tuple[bool, float]:
    started = perf_counter()
    value = angles.solve(game, SECONDS)["value"]
    return value != "unknown", perf_counter() - started


def _build(game: teeter.Game, seed: int) -> tuple[frozenset[str] | None, float]:
    """The tower, if the rules accept it as perfect, and the time taken."""
    started = perf_counter()
    line = angles.solve(game, 12 * SECONDS, seed)["line"]
    seconds = perf_counter() - started
    for move in line:
        game = game.play(move)
    return frozenset(line) if len(line) == 24 else None, seconds
