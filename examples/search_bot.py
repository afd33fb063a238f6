"""A Monte Carlo tree search for both games. docs/programmers/tutorial.md explains it."""

import random
from collections import Counter
from math import sqrt

import teeter


def sensible(game: teeter.Game | teeter.View) -> list[str]:
    safe = game.safe_moves() if isinstance(game, teeter.StackoGame | teeter.StackoView) else []
    return safe or game.legal_moves()


class Search:
    def __init__(self, seed: int | None = None, playouts: int = 100) -> None:
        self.rng, self.playouts = random.Random(seed), playouts

    def choose(self, view: teeter.View) -> str:
        if len(options := sensible(view)) == 1:
            return options[0]
        deals = [view.sample(self.rng.getrandbits(32)) for _ in range(20)]
        tries: dict[str, Counter[str]] = {}  # By a position's key, and then by move.
        wins: Counter[tuple[str, str]] = Counter()
        for playout in range(self.playouts):
            game, path, known = deals[playout % len(deals)], [], True
            while known and not game.over:
                key, moves = game.view(game.to_move).key, sensible(game)
                known, tried = key in tries, tries.setdefault(key, Counter())
                self.rng.shuffle(moves)
                bonus = sqrt(tried.total()) / 4
                move = max(moves, key=lambda move: (wins[key, move] + 0.5 + bonus) / (tried[move] + 1))
                path.append((key, move, game.to_move))
                game = game.play(move)
            while not game.over:
                game = game.play(self.rng.choice(sensible(game)))
            for key, move, seat in path:
                tries[key][move] += 1
                wins[key, move] += seat in game.winners
        return max(options, key=lambda move: wins[view.key, move])
