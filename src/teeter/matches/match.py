"""Defines a match between bots and adds up its scores. Each game depends only on the match and the game's number."""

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
PERSON = "You"  # In the place of a bot, a seat that the runner leaves to its caller.
# A bot that takes several seats gets a number after its name, and the name must leave room for that.
_MAX_NAME = limits.NAME_LENGTH - len(" 10")
Z = statistics.NormalDist().inv_cdf(0.975)  # The z-score of a 95% confidence interval.


class MatchError(Exception):
    """A match cannot start or go on. The message tells the user why."""


class ForfeitCause(StrEnum):
    """Why a bot forfeits a game."""

    RAISED = "raised"
    EXITED = "exited"
    CRASHED = "crashed"
    TIMEOUT = "timeout"
    NO_MOVE = "no-move"
    ILLEGAL = "illegal"
    UNKNOWN = "unknown"  # The record in a resumed file names no cause.


class GameResult(NamedTuple):
    """A game after a bot's turn. `detail` describes a forfeit. It may differ between machines, so is not recorded."""

    game: Game
    cause: ForfeitCause | None = None
    detail: str = ""


def is_import_path(bot: str) -> bool:
    """Whether this names a custom bot, such as `mymodule:MyBot`, and not a built-in one, such as `hard`."""
    return ":" in bot


@dataclass(frozen=True, slots=True)
class Match:
    """A match's settings. Each deal is played once for each bot, and the bots move on by one seat each time."""

    game: str
    bots: tuple[str, ...]
    seed: int
    options: Mapping[str, str | int] = field(default_factory=dict)
    move_seconds: float = MOVE_SECONDS
    folder: str = "."  # Custom bots are looked for in this folder first.

    @property
    def names(self) -> list[str]:
        """The bots' names as players. A long import path is shortened, and repeated names are numbered."""
        labels = [player_name(bot if len(bot) <= _MAX_NAME else "..." + bot[3 - _MAX_NAME :]) for bot in self.bots]
        return [
            f"{label} {labels[: index + 1].count(label)}" if labels.count(label) > 1 else label
            for index, label in enumerate(labels)
        ]

    @property
    def pairings(self) -> int:
        """How many different groups of bots meet."""
        return 1

    def seating(self, number: int) -> list[int]:
        """Each seat's bot in this game, as an index into `bots`. Games are numbered from 0."""
        return [(number + seat) % len(self.bots) for seat in range(len(self.bots))]

    def seated(self, number: int) -> list[str]:
        """The bots that play this game, each named once."""
        return list(dict.fromkeys(self.bots[index] for index in sorted(self.seating(number))))

    def deal(self, number: int) -> Game:
        """Returns a game of the match before its first move."""
        names = self.names
        players = [names[index] for index in self.seating(number)]
        return teeter.new(self.game, players, self.seed_for("deal", number // len(players)), **self.options)

    def record(self, number: int, result: GameResult, versions: Mapping[str, str]) -> Json:
        """Returns the game's record, with a key `match` that holds what is needed to resume the match."""
        info: Json = {"seed": self.seed, "bots": list(self.bots), "number": number + 1}
        if played := {bot: versions[bot] for bot in self.seated(number) if bot in versions}:
            info["versions"] = played
        if result.cause:
            info["cause"] = result.cause.value
        return {**result.game.record(), "match": info}

    def seed_for(self, use: str, number: int) -> int:
        # A text seed is hashed with SHA-512, so it is the same in every process.
        return random.Random(f"{self.seed} {use} {number}").getrandbits(63)


class Scores:
    """Counts the wins and forfeits of a match, or the blocks placed if one bot plays alone."""

    def __init__(self, match: Match) -> None:
        self._wins = dict.fromkeys(match.names, 0)
        self._first_seat_wins = 0
        self._blocks: Counter[int] = Counter()
        self._forfeits: Counter[tuple[str, ForfeitCause]] = Counter()
        self.games = 0

    def add(self, result: GameResult) -> None:
        game = result.game
        self.games += 1
        self._first_seat_wins += 0 in game.winners
        for seat in game.winners:
            self._wins[game.players[seat]] += 1
        if game.end:
            self._forfeits[game.players[game.end["seat"]], result.cause or ForfeitCause.UNKNOWN] += 1
        if len(game.players) == 1:
            self._blocks[len(game.view(0).board()["blocks"])] += 1

    def summary(self) -> Json:
        forfeits = [{"bot": bot, "cause": why.value, "games": games} for (bot, why), games in self._forfeits.items()]
        if self._blocks:
            return {"games": self.games, "blocks": _mean(self._blocks), "forfeits": forfeits}
        return {
            "games": self.games,
            "bots": [{"bot": name, **win_rate(wins, self.games)} for name, wins in self._wins.items()],
            "first_seat": win_rate(self._first_seat_wins, self.games),
            "forfeits": forfeits,
        }


def win_rate(wins: int, games: int) -> Json:
    """Returns the share of games won, with Wilson's interval, which is accurate even near 0 and 1."""
    centre = (wins + Z**2 / 2) / (games + Z**2)
    margin = Z * sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    low, high = max(centre - margin, 0), min(centre + margin, 1)
    return {"wins": wins, "score": round(wins / games, 4), "low": round(low, 4), "high": round(high, 4)}


def _mean(values: Counter[int]) -> Json:
    mean = statistics.fmean(values.elements())
    if values.total() < 2:
        return {"mean": mean, "low": None, "high": None}
    margin = Z * statistics.stdev(values.elements()) / sqrt(values.total())
    return {"mean": round(mean, 2), "low": round(mean - margin, 2), "high": round(mean + margin, 2)}
