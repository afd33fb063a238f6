"""A thousand puzzles: each is made, timed, replayed and proved, and the towers' grades are put to other players."""

import random
from collections.abc import Iterator
from statistics import median
from time import process_time

import teeter
from teeter.bots import solving
from teeter.learn.puzzles import LEVELS, Name, Puzzle, make

COUNTS = {"tower": (200, 150, 100), "stacko": (200, 150, 50), "angles": (60, 60, 30)}
MARK_SECONDS = 2  # For 19 puzzles in 20 of each kind and level.
GRADED, PLAYS = 40, 10


def names(seed: int, share: float = 1) -> Iterator[Name]:
    for kind, counts in COUNTS.items():
        for level, count in zip(LEVELS[kind], counts, strict=True):
            yield from (Name(kind, level, 1000 * seed + index) for index in range(round(count * share)))


def wins_within(game: teeter.Game, seat: int, n: int) -> bool:
    """Plain minimax over the public API."""
    if game.over:
        return seat in game.winners
    if game.to_move == seat:
        return n > 0 and any(wins_within(game.play(move), seat, n - 1) for move in game.legal_moves())
    return all(wins_within(game.play(move), seat, n) for move in game.legal_moves())


def replays(puzzle: Puzzle) -> bool:
    """Whether the solution, played on a game read back from its record, reaches the goal in the moves promised."""
    game = teeter.load(puzzle.game.record())
    for move in puzzle.solution:
        game = game.play(move)
    own = game.movers[len(puzzle.game.moves) :].count(puzzle.seat)
    if puzzle.name.kind == "tower":
        return len(game.view(None).board()["blocks"]) == 24 and 2 <= own == puzzle.goal <= 12
    return game.winners == [puzzle.seat] and own == int(puzzle.name.level)


def solver_proves(puzzle: Puzzle) -> bool:
    return teeter.solve(puzzle.game, 60).value == "win"


def is_exact(puzzle: Puzzle) -> bool:
    game, seat, n = puzzle.game, puzzle.seat, int(puzzle.name.level)
    return wins_within(game, seat, n) and not wins_within(game, seat, n - 1)


def success(puzzles: list[Puzzle], level: str, plays: int, seed: int) -> float:
    """The share of a bot's goes at these towers that end in a perfect one, under the full rules."""
    bot, perfect = teeter.bot(level, seed), 0
    for game in [puzzle.game for puzzle in puzzles] * plays:
        while not game.over:
            game = game.play(bot.choose(game))
        perfect += len(game.moves) == 24
    return perfect / (plays * len(puzzles))


def measure(seed: int) -> dict[str, object]:
    solving.warm_up("angles")
    made: dict[str, list[tuple[Puzzle, float]]] = {}
    for name in names(seed):
        start = process_time()
        made.setdefault(f"{name.kind}_{name.level}", []).append((make(name), process_time() - start))
    figures: dict[str, object] = {}
    met = True
    for key, entries in made.items():
        group, times = [puzzle for puzzle, _ in entries], sorted(seconds for _, seconds in entries)
        slow = times[len(times) * 19 // 20]
        met &= slow < MARK_SECONDS
        figures[f"{key}_cpu_ms"] = (
            f"median {1000 * median(times):.0f}, 95% {1000 * slow:.0f}, most {1000 * times[-1]:.0f}"
        )
        if key.startswith("tower"):
            cards = [puzzle.goal for puzzle in group]
            figures[f"{key}_cards"] = f"{min(cards)} to {max(cards)}"
            figures[f"{key}_median_tries"] = round(median(puzzle.tries or 0 for puzzle in group))
            sample = random.Random(seed).sample(group, GRADED)
            for level in ("random", "easy"):
                figures[f"{key}_solved_by_{level}_bot"] = success(sample, level, PLAYS, seed)

    puzzles = [puzzle for entries in made.values() for puzzle, _ in entries]
    wins = [puzzle for puzzle in puzzles if puzzle.name.kind != "tower"]
    boards = {str(puzzle.game) for puzzle in puzzles}
    counts = {"distinct": len(boards), "replayed": sum(map(replays, puzzles))}
    proofs = {"proved_by_solver": sum(map(solver_proves, wins)), "exact_by_minimax": sum(map(is_exact, wins))}
    met &= set(counts.values()) == {len(puzzles)} and set(proofs.values()) == {len(wins)}
    return figures | {"puzzles": len(puzzles), **counts, "wins_in_n": len(wins), **proofs, "met": met}
