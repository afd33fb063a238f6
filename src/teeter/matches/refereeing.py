"""Plays a match's games. Someone's own bot sits in a process of its own, and forfeits a game that it spoils."""

from collections.abc import Callable

import teeter
from teeter import records
from teeter.bots import search
from teeter.core import BadMove, Game, IllegalMove, View
from teeter.core.errors import printable
from teeter.core.worker import GuardedWorker, WorkerLost, WorkerTimeout
from teeter.matches import guest
from teeter.matches.match import Cause, Match, MatchError, Played, is_path

# For importing a bot, and again for making one.
START_SECONDS = 120.0


class _Forfeit(Exception):
    """Its arguments are the cause and the detail."""


class _Guest:
    """Someone's own bot. Its process lasts from game to game, unless it crashes or hangs."""

    def __init__(self, path: str, match: Match) -> None:
        self._path, self._folder, self._seconds = path, match.folder, match.move_seconds
        self._worker = GuardedWorker()
        self._digest: str | None = None

    def load(self) -> str:
        """A digest of the bot's module. A bot that cannot be imported stops the match: that is no fault of its play."""
        if self._digest is None:
            try:
                self._digest = self._ask(START_SECONDS, guest.load, self._path, self._folder)
            except _Forfeit as failure:
                raise MatchError(f"The bot {printable(self._path)} cannot be imported: {failure.args[1]}.") from None
        return self._digest

    def begin(self, seed: int, view: View) -> None:
        self.load()
        self._ask(START_SECONDS, guest.begin, seed, view)

    def choose(self, view: View) -> str:
        return self._ask(self._seconds, guest.choose, view)

    def close(self) -> None:
        self._digest = None
        self._worker.stop()

    def _ask(self, seconds: float, function: Callable[..., guest.Answer], *arguments: object) -> str:
        try:
            cause, words = self._worker.call(function, *arguments, seconds=seconds)
        except WorkerTimeout:
            self.close()
            raise _Forfeit(Cause.TIMEOUT, f"it took more than {seconds:g} s") from None
        except WorkerLost:
            self.close()
            raise _Forfeit(Cause.CRASHED, "its process died") from None
        if cause:
            raise _Forfeit(cause, words)
        return words


class Referee:
    """Plays one game at a time."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._bots = dict(zip(match.names, match.bots, strict=True))
        self._guests = {name: _Guest(bot, match) for name, bot in self._bots.items() if is_path(bot)}

    def load(self) -> dict[str, str]:
        """Imports the bots that have paths, and gives each one's digest. Raises MatchError."""
        return {self._bots[name]: own.load() for name, own in self._guests.items()}

    def play(self, number: int) -> Played:
        game = self.match.deal(number)
        choosers: list[Callable[[View], str]] = []
        seat: int | None = 0
        try:
            for seat in range(len(game.players)):
                choosers.append(self._chooser(game, seat, number))
            while (seat := game.to_move) is not None:
                game = game.play(choosers[seat](game.view(seat)))
            return Played(game)
        except _Forfeit as forfeit:
            cause, detail = forfeit.args
        except BadMove as error:
            cause, detail = Cause.NO_MOVE, str(error)
        except IllegalMove as error:
            cause, detail = Cause.ILLEGAL, str(error)
        assert seat is not None
        return Played(game.resign(seat, "forfeit"), cause, detail.rstrip("."))

    def close(self) -> None:
        for own in self._guests.values():
            own.close()

    def _chooser(self, game: Game, seat: int, number: int) -> Callable[[View], str]:
        name = game.players[seat]
        seed = self.match.seed_for(name, number)
        if own := self._guests.get(name):
            own.begin(seed, game.view(seat))
            return own.choose
        return teeter.bot(self._bots[name], seed=seed).choose


def warm_up(match: Match) -> None:
    """Compiled once, the kernels are in the cache for every process of this machine."""
    name = match.deal(0).name
    if name == "angles":
        records.warm_up()
    if set(match.bots) & set(search.STRENGTHS):
        search.warm_up(name)


# The rest is for a `Worker` that serves one match. The bots' processes end with it.
_resident: list[Referee] = []


def prepare(match: Match) -> dict[str, str]:
    warm_up(match)
    return _referee(match).load()


def play(match: Match, numbers: range) -> list[Played]:
    return [*map(_referee(match).play, numbers)]


def _referee(match: Match) -> Referee:
    if not _resident:
        _resident.append(Referee(match))
    return _resident[0]
