"""How fast legal moves are found: Angles against the SciPy reference, and Stacko against python-chess."""

import random
from time import process_time

import chess

import teeter
from benchmarks import reference
from teeter.records import warm_up

ANGLES_MARK = 2000
STACKO_MARK = 3
ROUNDS = 10
GAMES_A_TURN = 6


def measure(seed: int) -> dict[str, object]:
    warm_up()
    rng = random.Random(seed)
    angles, plain, stacko, peer = Clock(), Clock(), Clock(), Clock()
    agree = True
    for _ in range(ROUNDS):
        game = _play(teeter.new("angles", 1, rng.getrandbits(64)), rng, angles)
        # In short turns, so that a change in the machine's load falls on both sides.
        for ply in range(1, len(game.moves) + 1):
            agree &= _ask_reference(game.at(ply), plain)
            for _ in range(GAMES_A_TURN):
                _play(teeter.new("angles", 1, rng.getrandbits(64)), rng, angles)
            for _ in range(GAMES_A_TURN):
                _play(teeter.new("stacko", 2, rng.getrandbits(64)), rng, stacko)
            _play_chess(rng.getrandbits(64), peer)
    angles_ratio, stacko_ratio = plain.mean / angles.mean, peer.mean / stacko.mean
    return {
        "angles_positions": angles.positions,
        "angles_ms": round(angles.mean * 1e3, 4),
        "reference_positions": plain.positions,
        "reference_ms": round(plain.mean * 1e3, 1),
        "angles_ratio": round(angles_ratio),
        "angles_mark": ANGLES_MARK,
        "same_moves": agree,
        "stacko_moves": stacko.positions,
        "stacko_moves_per_second": round(1 / stacko.mean),
        "chess_moves": peer.positions,
        "chess_moves_per_second": round(1 / peer.mean),
        "stacko_ratio": round(stacko_ratio, 2),
        "stacko_mark": STACKO_MARK,
        "met": agree and angles_ratio >= ANGLES_MARK and stacko_ratio >= STACKO_MARK,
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


def _play_chess(seed: int, clock: Clock) -> None:
    """Plays a random game twice, so that the timed run knows its length and is spared the tests for a draw."""
    board, rng = chess.Board(), random.Random(seed)
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    length = board.ply()
    board, rng = chess.Board(), random.Random(seed)
    started = process_time()
    for _ in range(length):
        board.push(rng.choice(list(board.legal_moves)))
    clock.add(started, length)


def _ask_reference(game: teeter.Game, clock: Clock) -> bool:
    """Times the reference on a solo position, and says if it finds the same moves."""
    tower, cards = game.moves, game.view(0).board()["hands"][0]["cards"]
    started = process_time()
    standing = reference.standing(tower, cards)
    clock.add(started, 1)
    # Off the clock, which favours the reference: lifts need further calls of HiGHS.
    return sorted(block for block in standing if reference.has_way_in(tower, block)) == game.legal_moves()
