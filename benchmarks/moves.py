"""How fast legal moves are found: Angles against the SciPy reference, in the same run."""

import random
from time import process_time

import teeter
from benchmarks import reference
from teeter.records import warm_up

MARK = 100
ROUNDS = 10
GAMES_A_ROUND = 100


def measure(seed: int) -> dict[str, object]:
    warm_up()
    rng = random.Random(seed)
    angles, plain, stacko = Clock(), Clock(), Clock()
    agree = True
    # In turns, so that a change in the machine's load falls on both sides.
    for _ in range(ROUNDS):
        games = [_play(teeter.new("angles", 1, rng.getrandbits(64)), rng, angles) for _ in range(GAMES_A_ROUND)]
        agree &= _replay_on_reference(games[0], plain)
        for _ in range(GAMES_A_ROUND):
            _play(teeter.new("stacko", 2, rng.getrandbits(64)), rng, stacko)
    ratio = plain.mean / angles.mean
    return {
        "angles_positions": angles.positions,
        "angles_ms": round(angles.mean * 1e3, 4),
        "reference_positions": plain.positions,
        "reference_ms": round(plain.mean * 1e3, 1),
        "ratio": round(ratio),
        "mark": MARK,
        "same_moves": agree,
        "stacko_moves_per_second": round(1 / stacko.mean),
        "met": agree and ratio >= MARK,
    }


class Clock:
    """CPU time, and the number of positions that it was spent on."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.positions = 0

    def add(self, started: float, positions: int) -> None:
        self.seconds += process_time() - started
        self.positions += positions

    @property
    def mean(self) -> float:
        return self.seconds / self.positions


def _play(game: teeter.Game, rng: random.Random, clock: Clock) -> teeter.Game:
    """Plays a new game out at random. No Angles position is cached, so every one is cold."""
    legal = game.legal_moves()
    started = process_time()
    while legal:
        game = game.play(rng.choice([move for move in legal if move[-1] != "!"] or legal))
        legal = game.legal_moves()
    clock.add(started, len(game.moves))
    return game


def _replay_on_reference(game: teeter.Game, clock: Clock) -> bool:
    """Times the reference on the position after each move, and says if it finds the same moves."""
    agree = True
    for ply in range(1, len(game.moves) + 1):
        tower, position = game.moves[:ply], game.at(ply)
        cards = position.view(0).board()["hands"][0]["cards"]
        started = process_time()
        standing = reference.standing(tower, cards)
        clock.add(started, 1)
        # Off the clock, which favours the reference: lifts need further calls of HiGHS.
        agree &= sorted(block for block in standing if reference.has_way_in(tower, block)) == position.legal_moves()
    return agree
