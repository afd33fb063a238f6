"""How many positions of random two-player games the solvers prove in time."""

import random
from collections import Counter
from statistics import median
from time import process_time

import teeter
from benchmarks import solver_angles
from teeter.bots.stacko import solver as stacko

MARK = 0.9
SECONDS = 5
MOVE = 30
POSITIONS = 200
HEIGHTS = (3, 5, 7)


def measure(seed: int) -> dict[str, object]:
    ours, theirs = stacko_figures(seed), solver_angles.figures(seed)
    met = all([ours.pop("met"), theirs.pop("met")])
    return ours | first_player_figures(seed) | theirs | {"met": met}


def stacko_figures(seed: int, move: int = MOVE, positions: int = POSITIONS) -> dict[str, object]:
    stacko.warm_up()
    rng = random.Random(seed)
    values, times = [], []
    for _ in range(positions):
        game = _position(move, rng)
        started = process_time()
        values.append(stacko.solve(game, SECONDS)["value"])
        times.append(process_time() - started)
    proved = 1 - values.count("unknown") / positions
    return {
        "stacko_positions": positions,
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


def _position(move: int, rng: random.Random) -> teeter.Game:
    """A random game after so many moves. One that is over, or has only toppling moves left, is dealt again."""
    bot = teeter.bot("random", rng.getrandbits(64))
    while True:
        game = teeter.new("stacko", 2, rng.getrandbits(64))
        while not game.over and len(game.moves) <= move:
            game = game.play(bot.choose(game))
        if not game.over:
            return game.at(move)
