"""Seeded matches between bots. Any game of one can be played by itself, in any process, with the same result."""

import random
import statistics
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import sqrt

import teeter
from teeter.core import Game, Json

# For intervals that hold the true value 19 times in 20.
_Z = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Match:
    """Each deal is played once for each bot, with the seats turned by one."""

    game: str
    bots: tuple[str, ...]
    seed: int
    options: Mapping[str, str | int] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        """The bots' levels, numbered where one plays twice."""
        return [
            f"{bot} {self.bots[: entrant + 1].count(bot)}" if self.bots.count(bot) > 1 else bot
            for entrant, bot in enumerate(self.bots)
        ]

    def deal(self, number: int) -> Game:
        """Game `number`, from 0, before its first move."""
        deal, turn = divmod(number, len(self.bots))
        names = self.names[turn:] + self.names[:turn]
        return teeter.new(self.game, players=names, seed=self._seed_for("deal", deal), **self.options)

    def play(self, number: int) -> Game:
        game = self.deal(number)
        levels = dict(zip(self.names, self.bots, strict=True))
        bots = [teeter.bot(levels[name], seed=self._seed_for(name, number)) for name in game.players]
        while (seat := game.to_move) is not None:
            game = game.play(bots[seat].choose(game.view(seat)))
        return game

    def _seed_for(self, use: str, number: int) -> int:
        # A text seed is hashed with SHA-512, so it is the same in every process.
        return random.Random(f"{self.seed} {use} {number}").getrandbits(63)


class Scores:
    """Adds a match's games up."""

    def __init__(self, match: Match) -> None:
        self._wins = dict.fromkeys(match.names, 0)
        self._first_seat_wins = 0
        self._blocks: list[int] = []
        self.games = 0

    def add(self, game: Game) -> None:
        self.games += 1
        self._first_seat_wins += 0 in game.winners
        for seat in game.winners:
            self._wins[game.players[seat]] += 1
        if len(game.players) == 1:
            self._blocks.append(len(game.view(0).board()["blocks"]))

    def summary(self) -> Json:
        if self._blocks:
            return {"games": self.games, "blocks": _mean(self._blocks)}
        return {
            "games": self.games,
            "bots": [{"bot": name, **_share(wins, self.games)} for name, wins in self._wins.items()],
            "first_seat": _share(self._first_seat_wins, self.games),
        }


def _share(wins: int, games: int) -> Json:
    """With Wilson's interval, which stays honest near 0 and 1."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    low, high = max(centre - margin, 0), min(centre + margin, 1)
    return {"wins": wins, "score": round(wins / games, 4), "low": round(low, 4), "high": round(high, 4)}


def _mean(values: list[int]) -> Json:
    mean = statistics.fmean(values)
    if len(values) < 2:
        return {"mean": mean, "low": None, "high": None}
    margin = _Z * statistics.stdev(values) / sqrt(len(values))
    return {"mean": round(mean, 2), "low": round(mean - margin, 2), "high": round(mean + margin, 2)}
