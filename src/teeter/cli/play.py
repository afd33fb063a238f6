"""`teeter play` is a game in the terminal, between people and bots."""

import io
import shlex
import sys
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from teeter.cli import play_words
from teeter.cli.common import FINE, INTERRUPTED, fail, say
from teeter.cli.compiling_notice import compiling_notice
from teeter.cli.match_flags import GameName, MoveSeconds, Options, Seed, read_bots, read_match
from teeter.cli.play_file import resume, save, save_anew
from teeter.core import BadMove, Game, IllegalMove, TeeterError
from teeter.core.errors import printable
from teeter.matches.match import MOVE_SECONDS, PERSON, GameResult, Match, MatchError
from teeter.matches.runner import GameRunner, warm_up


def play(
    game: GameName,
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help="Your opponents: levels, or import paths such as mymodule:MyBot. "
            "You move first, unless the list has `you` in another seat, as in hard,you.",
        ),
    ] = "easy",
    seed: Seed = None,
    option: Options = None,
    move_seconds: MoveSeconds = MOVE_SECONDS,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the game in this file after each move, or resume it.")
    ] = None,
) -> None:
    """Play a game in the terminal, against the built-in bots or your own."""
    seats = tuple(PERSON if bot == PERSON.lower() else bot for bot in read_bots(bots))
    match = read_match(Match, game, seats if PERSON in seats else (PERSON, *seats), seed, option, move_seconds)
    try:
        match, start = resume(out, match, seeded=seed is not None) if out else (match, match.deal(0))
    except (TeeterError, MatchError) as error:
        fail(f"{error} The game cannot go on from this file, which is left as it is.")
    sitting = _Sitting(match, start, out)
    try:
        sitting.play()
    except (EOFError, KeyboardInterrupt) as stop:
        sitting.put_away()
        raise typer.Exit(FINE if isinstance(stop, EOFError) else INTERRUPTED) from None
    except MatchError as error:
        if sitting.game != start:
            sitting.put_away()
        fail(str(error))


class _Sitting:
    """One game, from where it stands until it ends or is left."""

    def __init__(self, match: Match, game: Game, out: Path | None) -> None:
        self._match, self.game, self._out = match, game, out
        self._saved = bool(game.moves or game.over)

    def play(self) -> None:
        with closing(GameRunner(self._match)) as runner:
            if not self.game.over:
                runner.load_bots()
                with compiling_notice():
                    warm_up(self._match)
                self._save()
                _set_up_input()
                say(play_words.welcome(self.game.view(None), self._match.seed))
                self._take(runner.start(self.game, 0))
            while (seat := self.game.to_move) is not None:
                by_person = self._match.bots[seat] == PERSON
                self._take(GameResult(_ask(self.game, seat)) if by_person else runner.move(self.game))
        say(f"\n{play_words.ending(self.game)}")

    def put_away(self) -> None:
        """Saves a game that is left unfinished, and says how to go on with it."""
        if not self.game.moves:
            say("\nStopped before the first move.")
            return
        with suppress(MatchError):
            self._save()
        if not (file := self._out if self._saved else save_anew(self._match, self.game)):
            return
        match = self._match
        bots = ",".join(bot.lower() if bot == PERSON else bot for bot in match.bots)
        words = ["teeter", "play", self.game.name, "--bots", bots]
        words += [word for name, value in match.options.items() for word in ("--option", f"{name}={value}")]
        if match.move_seconds != MOVE_SECONDS:
            words += ["--move-seconds", f"{match.move_seconds:g}"]
        say(f"\nThe game is saved. To go on with it, run:\n{printable(shlex.join([*words, '--out', str(file)]))}")

    def _take(self, result: GameResult) -> None:
        before, self.game = self.game, result.game
        if self.game != before:
            self._save()
            say(play_words.news(self.game.view(None), result.detail))

    def _save(self) -> None:
        self._saved = False
        if self._out:
            save(self._out, self._match, self.game)
            self._saved = True


def _ask(game: Game, seat: int) -> Game:
    """Returns the game after the person's move. Raises EOFError if they leave."""
    view = game.view(seat)
    say(f"\n{view}\n{play_words.what_to_type(view)}")
    while True:
        typed = input("> ")
        if not sys.stdin.isatty():
            say(printable(typed))
        match typed.strip().lower():
            case "":
                say(play_words.what_to_type(view))
            case "help" | "h" | "?":
                say(play_words.guide(view))
            case "moves" | "m":
                say(play_words.moves(view))
            case "show":
                say(str(view))
            case "resign":
                return game.resign(seat)
            case "quit" | "q" | "exit":
                raise EOFError
            case _:
                try:
                    return game.play(typed)
                except (BadMove, IllegalMove) as error:
                    say(f"{error}\nTry again, or type moves or help.")


def _set_up_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import_module("readline")  # It gives `input` the arrow keys.
