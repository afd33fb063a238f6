"""The puzzle book: puzzles that were made beforehand, for a host that is too slow to make them."""

from datetime import date, timedelta
from typing import NamedTuple

from teeter.core import Json
from teeter.learn.puzzles.making import make
from teeter.learn.puzzles.names import LEVELS, Name, daily_name


class Contents(NamedTuple):
    """A book has the puzzles of these days, at least a week of them, and the first `seeds` of each level."""

    first_day: date
    last_day: date
    seeds: int

    def names(self) -> list[Name]:
        days = range((self.last_day - self.first_day).days + 1)
        seeded = [Name(kind, level, seed) for kind in LEVELS for level in LEVELS[kind] for seed in range(self.seeds)]
        return [daily_name(self.first_day + timedelta(day)) for day in days] + seeded


def entry(name: Name) -> Json:
    """Makes a puzzle, and returns what the book stores of it."""
    puzzle = make(name)
    return {"record": puzzle.game.record(), "solution": puzzle.solution, "tries": puzzle.tries}
