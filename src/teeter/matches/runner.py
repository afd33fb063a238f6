"""Plays a match's games on this machine. A custom bot runs in its own process, and forfeits a game if it fails."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import closing

import teeter
from teeter import records
from teeter.angles import notation
from teeter.bots import LEVELS, search
from teeter.core import BadMove, Game, IllegalMove, View
from teeter.core.errors import printable
from teeter.core.worker import GuardedWorker, WorkerLost, WorkerPool, WorkerTimeout
from teeter.matches import bot_process
from teeter.matches.match import PERSON, ForfeitCause, GameResult, Match, MatchError, is_import_path
from teeter.matches.versions import FIXED_LEVELS, of_searching_levels

START_SECONDS = 120.0  # A custom bot has this long to be imported, and this long again to start each game.
_QUEUED_GAMES_PER_JOB = 8


class _Forfeit(Exception):
    """A custom bot has failed. The arguments are the cause and a description."""


class _CustomBot:
    """Calls a user's bot in a worker process. The process is kept between games, unless it crashes or hangs."""

    def __init__(self, path: str, match: Match) -> None:
        self._path, self._folder, self._seconds = path, match.folder, match.move_seconds
        self._worker = GuardedWorker()
        self._digest: str | None = None

    def load(self) -> str:
        """Imports the bot and returns a digest of its module. A failure stops the match, and is not a forfeit."""
        if self._digest is None:
            try:
                self._digest = self._call(START_SECONDS, bot_process.load, self._path, self._folder)
            except _Forfeit as failure:
                raise MatchError(f"The bot {printable(self._path)} cannot be imported: {failure.args[1]}.") from None
        return self._digest

    def start_game(self, seed: int, view: View) -> None:
        self.load()
        self._call(START_SECONDS, bot_process.start_game, seed, view)

    def choose(self, view: View) -> str:
        return self._call(self._seconds, bot_process.choose, view)

    def close(self) -> None:
        self._digest = None
        self._worker.stop()

    def _call(self, seconds: float, function: Callable[..., bot_process.Answer], *arguments: object) -> str:
        try:
            cause, text = self._worker.call(function, *arguments, seconds=seconds)
        except WorkerTimeout:
            self.close()
            raise _Forfeit(ForfeitCause.TIMEOUT, f"it took more than {seconds:g} s") from None
        except WorkerLost:
            self.close()
            raise _Forfeit(ForfeitCause.CRASHED, "its process died") from None
        if cause:
            raise _Forfeit(cause, text)
        return text


class GameRunner:
    """Plays the games of one match, and owns the processes of its custom bots."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._bots = dict(zip(match.names, match.bots, strict=True))
        self._custom_bots = {name: _CustomBot(bot, match) for name, bot in self._bots.items() if is_import_path(bot)}
        self._choosers: dict[int, Callable[[View], str]] = {}

    def load_bots(self) -> dict[str, str]:
        """Imports the custom bots, and returns the version of each bot that can change. Raises MatchError."""
        versions = {self._bots[name]: bot.load() for name, bot in self._custom_bots.items()}
        if searching := [bot for bot in self.match.bots if bot in LEVELS and bot not in FIXED_LEVELS]:
            versions |= dict.fromkeys(searching, of_searching_levels(self.match.deal(0).name))
        return versions

    def play(self, number: int) -> GameResult:
        result = self.start(self.match.deal(number), number)
        while not result.game.over:
            result = self.move(result.game)
        return result

    def start(self, game: Game, number: int) -> GameResult:
        """Makes fresh bots for this game. Returns it as it is, unless a bot forfeits it by failing to start."""
        for seat, name in enumerate(game.players):
            try:
                if self._bots[name] != PERSON:
                    self._choosers[seat] = self._chooser(game, seat, number)
            except _Forfeit as forfeit:
                return _forfeited(game, seat, *forfeit.args)
        return GameResult(game)

    def move(self, game: Game) -> GameResult:
        """Returns the game that was last started, after the bot to move has moved or forfeited."""
        seat = game.to_move
        assert seat is not None
        try:
            after = game.play(move := self._choosers[seat](game.view(seat)))
        except _Forfeit as forfeit:
            return _forfeited(game, seat, *forfeit.args)
        except BadMove as error:
            return _forfeited(game, seat, ForfeitCause.NO_MOVE, str(error))
        except IllegalMove as error:
            return _forfeited(game, seat, ForfeitCause.ILLEGAL, str(error))
        if game.name == "angles" and notation.parse(move).miss:
            return _forfeited(game, seat, ForfeitCause.ILLEGAL, f"{after.moves[-1]} is a miss, which no bot may play")
        return GameResult(after)

    def play_all(self, numbers: range, jobs: int) -> Generator[GameResult, None, None]:
        """Yields these games in order. With more than one job, worker processes play them."""
        if jobs == 1:
            yield from map(self.play, numbers)
            return
        self.close()
        with closing(WorkerPool(jobs)) as pool:
            pending: deque[Future[list[GameResult]]] = deque()
            for number in numbers:
                pending.append(pool.submit(play_in_worker, self.match, range(number, number + 1)))
                if len(pending) > _QUEUED_GAMES_PER_JOB * jobs:
                    yield from pending.popleft().result()
            for future in pending:
                yield from future.result()

    def close(self) -> None:
        for bot in self._custom_bots.values():
            bot.close()

    def _chooser(self, game: Game, seat: int, number: int) -> Callable[[View], str]:
        name = game.players[seat]
        seed = self.match.seed_for(name, number)
        if bot := self._custom_bots.get(name):
            bot.start_game(seed, game.view(seat))
            return bot.choose
        return teeter.bot(self._bots[name], seed=seed).choose


def _forfeited(game: Game, seat: int, cause: ForfeitCause, detail: str) -> GameResult:
    return GameResult(game.resign(seat, "forfeit"), cause, detail.rstrip("."))


def warm_up(match: Match) -> None:
    """Compiles the kernels that the match needs, so that every process on this machine finds them in the cache."""
    name = match.deal(0).name
    records.GAMES[name]._warm_up()
    if set(match.bots) & set(search.STRENGTHS):
        search.warm_up(name)


# The functions below run in a worker process. It serves one match, so it keeps one runner until it ends.
_runner: GameRunner | None = None


def prepare_worker(match: Match) -> dict[str, str]:
    warm_up(match)
    return _runner_for(match).load_bots()


def play_in_worker(match: Match, numbers: range) -> list[GameResult]:
    return [*map(_runner_for(match).play, numbers)]


def _runner_for(match: Match) -> GameRunner:
    global _runner
    _runner = _runner or GameRunner(match)
    return _runner
