"""The puzzle book: puzzles that were made beforehand, for a host that is too slow to make them."""

import json
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import reduce
from typing import Any, NamedTuple, Self, cast

from teeter.angles import notation
from teeter.angles.geometry import numbers
from teeter.angles.rules import Hand, Position
from teeter.core import Game, Json
from teeter.core.arguments import seat_names
from teeter.core.history import BaseGame
from teeter.learn.puzzles.forced_wins import WinSearch
from teeter.learn.puzzles.making import Puzzle, make
from teeter.learn.puzzles.names import LEVELS, Name, daily_name
from teeter.records.games import GAMES


class Book(NamedTuple):
    """It has the puzzles of at least a week of days, and the first `seeds` puzzles of each level."""

    first_day: date
    last_day: date
    seeds: int
    entries: Mapping[str, Json]

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        book = json.loads(text)
        return cls(
            date.fromisoformat(book["first_day"]), date.fromisoformat(book["last_day"]), book["seeds"], book["entries"]
        )

    def to_json(self) -> str:
        return json.dumps(self._asdict(), separators=(",", ":"), default=date.isoformat)

    def names(self) -> list[Name]:
        seeded = [Name(kind, level, seed) for kind in LEVELS for level in LEVELS[kind] for seed in range(self.seeds)]
        return [daily_name(self.first_day + timedelta(day)) for day in range(self._days())] + seeded

    def day_for(self, day: date) -> date:
        """The day itself if the book has it. Otherwise one of the book's days, with the same weekday."""
        if self.first_day <= day <= self.last_day:
            return day
        whole_weeks = self._days() // 7
        return self.first_day + timedelta((day - self.first_day).days % (7 * whole_weeks))

    def puzzle(self, name: Name) -> Puzzle | None:
        if (stored := self.entries.get(str(name))) is None:
            return None
        setup, lines = (tuple(tuple(words.split()) for words in stored[key]) for key in ("setup", "lines"))
        kind = GAMES["stacko" if name.kind == "stacko" else "angles"]
        dealt = kind(seat_names(1 if name.kind == "tower" else 2, kind._PLAYERS), kind._read_options({}), setup)
        moves = stored["moves"].split()
        if name.kind == "stacko":
            return Puzzle(name, reduce(lambda game, move: game.play(move), moves, dealt), lines[0], int(name.level))
        goal = len(lines[0]) if name.kind == "tower" else int(name.level)
        return Puzzle(name, _angles_after(dealt, moves), lines[0], goal, stored.get("tries"), lines)

    def _days(self) -> int:
        return (self.last_day - self.first_day).days + 1


def make_entry(name: Name) -> Json:
    """Makes a puzzle, and returns what a book stores of it."""
    puzzle = make(name)
    # Stacko's rules are quick enough to search on any host. For Angles, every way to win is stored.
    lines = WinSearch(puzzle.game).lines(puzzle.game, puzzle.goal) if name.kind == "angles" else [puzzle.solution]
    entry: Json = {
        "setup": [" ".join(part) for part in cast(BaseGame[Any], puzzle.game)._setup],
        "moves": " ".join(puzzle.game.moves),
        "lines": [" ".join(line) for line in lines],
    }
    return entry | {"tries": puzzle.tries} if puzzle.tries else entry


def _angles_after(dealt: BaseGame[Position], moves: Sequence[str]) -> Game:
    """Only the last move goes through the rules, which are slow uncompiled. The others just put their blocks in place.

    That is enough because a puzzle's cards are spread, nobody has missed, and nobody goes out.
    """
    owners = {card: seat for seat, cards in enumerate(dealt._setup) for card in cards}
    *earlier, last = map(notation.parse, moves)
    played, movers = {move.card for move in earlier}, tuple(owners[move.card] for move in earlier)
    position = dealt._position._replace(
        hands=tuple(Hand(tuple(card for card in cards if card not in played)) for cards in dealt._setup),
        tower=tuple(numbers()[move.placed] for move in earlier),
        builders=movers,
        to_move=owners[last.card],
    )
    return dealt._with(position, tuple(moves[:-1]), movers).play(last.text)
