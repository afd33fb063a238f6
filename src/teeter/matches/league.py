"""Defines a league, which is a match in which the bots play in pairs, and adds up its cross-table and ratings."""

from collections import Counter
from itertools import combinations
from math import comb

from teeter.core import Json
from teeter.matches.match import GameResult, Match, Scores


class League(Match):
    """In each round, every pair of bots plays a new deal twice, swapping seats."""

    __slots__ = ()

    @property
    def pairings(self) -> int:
        return comb(len(self.bots), 2)

    def seating(self, number: int) -> list[int]:
        deal, turn = divmod(number, 2)
        first, second = list(combinations(range(len(self.bots)), 2))[deal % self.pairings]
        return [second, first] if turn else [first, second]


class Standings(Scores):
    """Takes a league's games in order. Its summary needs whole rounds."""

    def __init__(self, league: League) -> None:
        super().__init__(league)
        self._league, self._names = league, league.names
        self._beaten: Counter[tuple[int, int]] = Counter()
        self._deals: Counter[tuple[int, int, float]] = Counter()
        self._points = 0.0  # Those of the pair's first bot, on the current deal.

    def add(self, result: GameResult) -> None:
        seating = self._league.seating(self.games)
        super().add(result)
        for seat in result.game.winners:
            self._beaten[seating[seat], seating[1 - seat]] += 1
        first, second = sorted(seating)
        self._points += seating[result.game.winners[0]] == first if result.game.winners else 0.5
        if self.games % 2 == 0:
            self._deals[first, second, self._points] += 1
            self._points = 0

    def summary(self) -> Json:
        from teeter.matches.ratings import rate  # It is imported here so that other commands start without NumPy.

        names, games = self._names, 2 * self.games // len(self._names)
        ratings = rate(len(names), self._deals)
        ranking = sorted(range(len(names)), key=lambda bot: -round(ratings[bot].elo, 3))
        rows = [
            {
                "bot": names[bot],
                **{key: round(value) for key, value in ratings[bot]._asdict().items()},
                "wins": self._wins[names[bot]],
                "score": round(self._wins[names[bot]] / games, 4),
                "against": {names[other]: self._beaten[bot, other] for other in ranking if other != bot},
            }
            for bot in ranking
        ]
        return super().summary() | {"bots": rows}
