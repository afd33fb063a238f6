"""How many positions of random two-player games the solvers prove in time, and how soon a perfect tower is found."""

import random
from collections import Counter
from statistics import median
from time import perf_counter, process_time

import teeter
from teeter.bots.angles import solver as angles
from teeter.bots.stacko import solver as stacko

MARK = 0.9
SECONDS = 5
MOVE = 30
POSITIONS = 200
HEIGHTS = (3, 5, 7)
BLOCKS, ANGLES_POSITIONS, TOWERS = 8, 100, 21


def measure(seed: int) -> dict[str, object]:
    ours, theirs = stacko_figures(seed), angles_figures(seed)
    met = all([ours.pop("met"), theirs.pop("met")])
    return ours | first_player_figures(seed) | theirs | {"met": met}


def stacko_figures(seed: int) -> dict[str, object]:
    stacko.warm_up()
    rng = random.Random(seed)
    values, times = [], []
    for _ in range(POSITIONS):
        game = _stacko_position(MOVE, rng)
        started = process_time()
        values.append(stacko.solve(game, SECONDS)["value"])
        times.append(process_time() - started)
    proved = 1 - values.count("unknown") / POSITIONS
    return {
        "stacko_positions": POSITIONS,
        "stacko_proved": round(proved, 3),
        "stacko_mark": MARK,
        "stacko_wins": values.count("win"),
        "stacko_median_ms": round(median(times) * 1e3, 1),
        "stacko_longest_ms": round(max(times) * 1e3, 1),
        "met": proved >= MARK,
    }


def first_player_figures(seed: int) -> dict[str, object]:
    """Who wins new deals of the towers that are low enough to be proved from the first move."""
    rng = random.Random(seed)
    figures: dict[str, object] = {}
    for levels in HEIGHTS:
        deals = (teeter.new("stacko", 2, rng.getrandbits(64), levels=levels) for _ in range(POSITIONS))
        figures[f"stacko_deals_of_{levels}_levels"] = dict(
            Counter(stacko.solve(game, SECONDS)["value"] for game in deals)
        )
    return figures


def _stacko_position(move: int, rng: random.Random) -> teeter.Game:
    """A random game after so many moves. One that is over, or has only toppling moves left, is dealt again."""
    bot = teeter.bot("random", rng.getrandbits(64))
    while True:
        game = teeter.new("stacko", 2, rng.getrandbits(64))
        while not game.over and len(game.moves) <= move:
            game = game.play(bot.choose(game))
        if not game.over:
            return game.at(move)


def angles_figures(seed: int) -> dict[str, object]:
    angles.warm_up()
    rng = random.Random(seed)
    proofs = [_prove(_angles_position(2, BLOCKS, rng)) for _ in range(ANGLES_POSITIONS)]
    proved = sum(done for done, _ in proofs) / ANGLES_POSITIONS
    builds = [_build(_angles_position(1, 0, rng), rng.getrandbits(32)) for _ in range(TOWERS)]
    towers = {tower for tower, _ in builds if tower}
    tower_seconds = median(seconds for _, seconds in builds)
    return {
        "angles_positions": ANGLES_POSITIONS,
        "angles_proved": proved,
        "angles_median_seconds": round(median(seconds for _, seconds in proofs), 3),
        "tower_seeds": TOWERS,
        "different_perfect_towers": len(towers),
        "tower_median_seconds": round(tower_seconds, 3),
        "met": proved >= MARK and len(towers) == TOWERS and tower_seconds < SECONDS,
    }


def _angles_position(players: int, blocks: int, rng: random.Random) -> teeter.Game:
    game = teeter.new("angles", players, rng.getrandbits(64))
    while len(game.moves) < blocks and not game.over:
        game = game.play(rng.choice(game.legal_moves()))
    return _angles_position(players, blocks, rng) if game.over else game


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
