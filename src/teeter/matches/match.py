"""Seeded matches between bots. Any game of one can be played by itself, in any process, with the same result."""

import random
import statistics
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

import teeter
from teeter.core import Game, Json, limits, player_name

MOVE_SECONDS = 10.0
# Leaves room in a name for the number of a bot that plays ten times.
_LABEL = limits.NAME_LENGTH - len(" 10")
# For intervals that hold the true value 19 times in 20.
_Z = statistics.NormalDist().inv_cdf(0.975)


class MatchError(Exception):
    """Why a match cannot start or go on, in a sentence."""


class Cause(StrEnum):
    """Why a bot forfeits a game."""

    RAISED = "raised"
    EXITED = "exited"
    CRASHED = "crashed"
    TIMEOUT = "timeout"
    NO_MOVE = "no-move"
    ILLEGAL = "illegal"
    UNKNOWN = "unknown"  # A file that is resumed does not say.


class Played(NamedTuple):
    """A finished game. `detail` tells of a forfeit, and stays out of the record: it may differ between machines."""

    game: Game
    cause: Cause | None = None
    detail: str = ""


def is_path(bot: str) -> bool:
    """Whether this is the import path of someone's own bot, and not a level."""
    return ":" in bot


@dataclass(frozen=True, slots=True)
class Match:
    """Each deal is played once for each bot, with the seats turned by one."""

    game: str
    bots: tuple[str, ...]
    seed: int
    options: Mapping[str, str | int] = field(default_factory=dict)
    move_seconds: float = MOVE_SECONDS
    folder: str = "."  # Where import paths are looked for first.

    @property
    def names(self) -> list[str]:
        """The bots' levels or the ends of their paths, numbered where one comes twice."""
        labels = [player_name(bot if len(bot) <= _LABEL else "..." + bot[3 - _LABEL :]) for bot in self.bots]
        return [
            f"{label} {labels[: entrant + 1].count(label)}" if labels.count(label) > 1 else label
            for entrant, label in enumerate(labels)
        ]

    def deal(self, number: int) -> Game:
        """Game `number`, from 0, before its first move."""
        deal, turn = divmod(number, len(self.bots))
        names = self.names
        seated = names[turn:] + names[:turn]
        return teeter.new(self.game, players=seated, seed=self.seed_for("deal", deal), **self.options)

    def record(self, number: int, played: Played) -> Json:
        """The game's record, with what it takes to resume the match."""
        about: Json = {"seed": self.seed, "bots": list(self.bots), "number": number + 1}
        if played.cause:
            about["cause"] = played.cause.value
        return {**played.game.record(), "match": about}

    def seed_for(self, use: str, number: int) -> int:
        # A text seed is hashed with SHA-512, so it is the same in every process.
        return random.Random(f"{self.seed} {use} {number}").getrandbits(63)


class Scores:
    """Adds a match's games up."""

    def __init__(self, match: Match) -> None:
        self._wins = dict.fromkeys(match.names, 0)
        self._first_seat_wins = 0
        self._blocks: Counter[int] = Counter()
        self._forfeits: Counter[tuple[str, Cause]] = Counter()
        self.games = 0

    def add(self, played: Played) -> None:
        game = played.game
        self.games += 1
        self._first_seat_wins += 0 in game.winners
        for seat in game.winners:
            self._wins[game.players[seat]] += 1
        if game.end:
            self._forfeits[game.players[game.end["seat"]], played.cause or Cause.UNKNOWN] += 1
        if len(game.players) == 1:
            self._blocks[len(game.view(0).board()["blocks"])] += 1

    def summary(self) -> Json:
        forfeits = [{"bot": bot, "cause": why.value, "games": games} for (bot, why), games in self._forfeits.items()]
        if self._blocks:
            return {"games": self.games, "blocks": _mean(self._blocks), "forfeits": forfeits}
        return {
            "games": self.games,
            "bots": [{"bot": name, **_share(wins, self.games)} for name, wins in self._wins.items()],
            "first_seat": _share(self._first_seat_wins, self.games),
            "forfeits": forfeits,
        }


def _share(wins: int, games: int) -> Json:
    """With Wilson's interval, which stays honest near 0 and 1."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    low, high = max(centre - margin, 0), min(centre + margin, 1)
    return {"wins": wins, "score": round(wins / games, 4), "low": round(low, 4), "high": round(high, 4)}


def _mean(values: Counter[int]) -> Json:
    mean = statistics.fmean(values.elements())
    if values.total() < 2:
        return {"mean": mean, "low": None, "high": None}
    margin = _Z * statistics.stdev(values.elements()) / sqrt(values.total())
    return {"mean": round(mean, 2), "low": round(mean - margin, 2), "high": round(mean + margin, 2)}
