"""Seeded moves and games for the benchmarks that load a server."""

import random

import teeter


def careful_move(legal: list[str], rng: random.Random) -> str:
    return rng.choice([move for move in legal if not move.endswith("!")] or legal)


def stages(name: str, rng: random.Random) -> list[teeter.Game]:
    """A game for two after each of its moves."""
    game, found = teeter.new(name, 2, rng.getrandbits(64)), []
    while not game.over:
        found.append(game := game.play(careful_move(game.legal_moves(), rng)))
    return found


def game_under_way(name: str, rng: random.Random) -> teeter.Game:
    """Stopped at a random move before its last, so that games end all through a short run."""
    unfinished = stages(name, rng)[:-1]
    return rng.choice(unfinished) if unfinished else game_under_way(name, rng)
