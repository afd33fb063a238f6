"""Makes the puzzle that a name stands for. Budgets are counts and not times, so every machine makes the same one."""

import math
import random
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from teeter.bots.uniform import safe
from teeter.core import Game, Json
from teeter.learn.puzzles import towers
from teeter.learn.puzzles.forced_wins import TooDeep, WinSearch
from teeter.learn.puzzles.names import Name
from teeter.records import new


class Grade(NamedTuple):
    cards: range  # How many cards to leave in the candidates.
    above: float  # A puzzle's `towers.tries` is more than this, and at most `most`.
    most: float


GRADES = {
    "easy": Grade(range(2, 7), 1, 10),
    "medium": Grade(range(4, 10), 20, 300),
    "hard": Grade(range(7, 13), 1_000, math.inf),
}


class Recipe(NamedTuple):
    """For a win in n. In Stacko, all the slots and colours for one block are one choice."""

    options: Json
    choices: range  # How many safe choices the player has at first.
    winning: int  # The most of them that may win in time.
    positions: int  # How many the proof of one candidate may search.


RECIPES = {
    # Nine levels can be taken in at a glance.
    "stacko": Recipe({"levels": 9}, range(3, 9), 1, 5_000),
    "angles": Recipe({}, range(5, 15), 2, 150),
}
_ENDINGS = 6  # Each deal is given several endings, since the opening of a game costs the most.
_ENDING_MOVES = 7


class Puzzle(NamedTuple):
    name: Name
    game: Game  # As it is set, with the player to move.
    solution: tuple[str, ...]  # To the end of the game, with the defender's moves.
    goal: int  # The player's own moves: the cards left, or the n of a win in n.
    tries: float | None = None  # A tower's measured difficulty.
    # A book's ways to the end, with the solution first. If there are any, they are followed and nothing is searched.
    lines: tuple[tuple[str, ...], ...] = ()

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def seat(self) -> int:
        assert self.game.to_move is not None
        return self.game.to_move


def make(name: Name) -> Puzzle:
    return next((_towers if name.kind == "tower" else _forced_wins)(name, random.Random(str(name))))


def _towers(name: Name, rng: random.Random) -> Iterator[Puzzle]:
    grade, empty = GRADES[name.level], new("angles", 1, seed=rng.getrandbits(32))
    while True:
        cards = rng.choice(grade.cards)
        if line := towers.finish(empty, rng.getrandbits(32)):
            game = reduce(lambda game, move: game.play(move), line[:-cards], empty)
            if grade.above < (tries := towers.tries(game)) <= grade.most:
                yield Puzzle(name, game, tuple(line[-cards:]), cards, float(tries))


def _forced_wins(name: Name, rng: random.Random) -> Iterator[Puzzle]:
    n, recipe = int(name.level), RECIPES[name.kind]
    for game in _candidates(name.kind, rng, n):
        with suppress(TooDeep):
            if _is_puzzle(game, n, recipe, WinSearch(game, recipe.positions)):
                line = WinSearch(game).play_out(game, n).moves[len(game.moves) :]
                yield Puzzle(name, game, tuple(line), n)


def _candidates(kind: str, rng: random.Random, n: int) -> Iterator[Game]:
    """Positions near the ends of random games."""
    recipe = RECIPES[kind]
    while True:
        games, seen = [new(kind, 2, seed=rng.getrandbits(32), **recipe.options)], set[Game]()
        for _ in range(_ENDINGS):
            while moves := safe(games[-1].legal_moves()):
                games.append(games[-1].play(rng.choice(moves)))
            for game in reversed(games[1:][-2 * n - 3 :]):
                # A puzzle opens with the defender's move just made, and not in the middle of a turn.
                fresh = game not in seen and game.movers[-1] != game.to_move
                if fresh and len(_choices(safe(game.legal_moves()))) in recipe.choices:
                    seen.add(game)
                    yield game
            del games[max(1, len(games) - _ENDING_MOVES) :]


def _is_puzzle(game: Game, n: int, recipe: Recipe, search: WinSearch) -> bool:
    if search.wins(game, n - 1):
        return False
    winning = []
    for move in search.winning_moves(game, n):
        winning.append(move)
        if len(_choices(winning)) > recipe.winning:
            return False
    return bool(winning)


def _choices(moves: list[str]) -> set[str]:
    return {move.partition("-")[0] for move in moves}
