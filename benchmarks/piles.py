"""How much a choice of move is worth in two-player Angles with piles.

Games cannot tell close bots apart, since the hidden cards decide most of them. So every bot is asked about the same
positions, and one long search that does not see the piles says what each move is worth.
"""

import random
import statistics
from concurrent.futures import ProcessPoolExecutor

import teeter
from teeter.angles import AnglesView
from teeter.angles.geometry import move_names
from teeter.angles.kernel.incremental import NO_TIES
from teeter.bots import search
from teeter.bots.angles.search.halving import Trial
from teeter.bots.angles.search.root import Root
from teeter.bots.angles.solver.stack import new_stack
from teeter.bots.angles.solver.table import table_for
from teeter.jit.threads import thread_count
from teeter.matches.match import Z

GAMES = 40
JUDGE_PLAYOUTS = 4_000  # For each legal move.
LONG_EFFORT = 8
LONG = f"expert_times_{LONG_EFFORT}"
LEVELS = ("easy", "medium", "hard", "expert")


def measure(seed: int) -> dict[str, object]:
    search.warm_up("angles")
    rng = random.Random(seed)
    with ProcessPoolExecutor(thread_count()) as pool:
        games = list(pool.map(_gains, [rng.getrandbits(64) for _ in range(GAMES)]))
    figures: dict[str, object] = {bot: _summary([game[bot] for game in games]) for bot in games[0]}
    steps = {
        f"{upper}_over_{lower}": _summary([game[upper] - game[lower] for game in games])
        for lower, upper in zip(LEVELS, (*LEVELS[1:], LONG), strict=True)
    }
    return figures | steps | {"met": all(steps[step]["low"] > 0 for step in ("hard_over_medium", "expert_over_hard"))}


def _gains(seed: int) -> dict[str, float]:
    """The percentage points by which each bot's moves beat random ones, summed over one seat's turns in a game."""
    rng, gains = random.Random(seed), dict.fromkeys((*LEVELS, LONG), 0.0)
    game, player = teeter.new("angles", 2, seed, hand="pile"), teeter.bot("hard", rng.getrandbits(64))
    while not game.over:
        if len(game.legal_moves()) > 1:
            view = game.view(game.to_move)
            assert isinstance(view, AnglesView)
            chances = _chances(view, rng)
            moves = {level: teeter.bot(level, rng.getrandbits(64)).choose(view) for level in LEVELS}
            moves[LONG] = teeter.bot("expert", rng.getrandbits(64)).analyse(view, LONG_EFFORT).best
            for bot, move in moves.items():
                gains[bot] += 100 * (chances[move] - statistics.fmean(chances.values())) / len(game.players)
        game = game.play(player.choose(game))
    return gains


def _chances(view: AnglesView, rng: random.Random) -> dict[str, float]:
    """The mover's chance after each legal move. Its random numbers are not the bots', so its errors favour none."""
    root, chances = Root(view), {}
    stack = new_stack(root.position, table_for(8 * JUDGE_PLAYOUTS), NO_TIES)
    for move in root.moves:
        trial = Trial(root, move, JUDGE_PLAYOUTS, rng)
        trial.play(stack, JUDGE_PLAYOUTS)
        chances[move_names()[move]] = trial.mean(root.seat)
    return chances


def _summary(points: list[float]) -> dict[str, float]:
    mean, margin = statistics.fmean(points), Z * statistics.stdev(points) / len(points) ** 0.5
    return {"points": round(mean, 1), "low": round(mean - margin, 1), "high": round(mean + margin, 1)}
