"""`teeter match` plays many games between bots and prints their scores."""

import json
import os
import secrets
import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated, TextIO

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

import teeter
from teeter.cli.common import fail
from teeter.cli.compiling_notice import compiling_notice
from teeter.cli.match_file import MatchFile
from teeter.core import Json, TeeterError
from teeter.core.errors import printable, quote
from teeter.core.worker import WorkerLost
from teeter.matches.cluster import Cluster
from teeter.matches.match import MOVE_SECONDS, GameResult, Match, MatchError, Scores, is_import_path
from teeter.matches.runner import GameRunner, warm_up
from teeter.records import GAMES

# A bot cannot try this many seeds to learn the hidden piles, and every JSON reader still keeps the number exact.
_SEED_BITS = 52
_MAX_MOVE_SECONDS = 86_400


def match_command(
    game: Annotated[str, typer.Argument(metavar="GAME", help="stacko or angles.")],
    bots: Annotated[str, typer.Option(help="A level or an import path for each seat, such as mymodule:MyBot,hard.")],
    games: Annotated[int, typer.Option(min=1, max=10**12, help="How many games to play.")] = 100,
    seed: Annotated[int | None, typer.Option(help="Repeats a match. Default: that of --out, or a new one.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, max=61, help="Processes. Default: one for each core.")] = None,
    option: Annotated[list[str] | None, typer.Option(help="An option of the game, such as hand=pile.")] = None,
    move_seconds: Annotated[float, typer.Option(help="The time that your own bot has for a move.")] = MOVE_SECONDS,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler.")] = None,
    out: Annotated[Path | None, typer.Option(help="Write the records to this JSON Lines file, or resume it.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as one line of JSON.")] = False,
) -> None:
    """Let bots play, swapping seats on each deal, and give their scores with 95% intervals."""
    if not 0 < move_seconds <= _MAX_MOVE_SECONDS:
        fail(f"--move-seconds takes a number above 0 and up to {_MAX_MOVE_SECONDS}, not {move_seconds:g}.")
    if cluster is not None and (jobs or not cluster.strip()):
        fail("--cluster takes a scheduler's address, and no --jobs: each thread of a worker plays one game at a time.")
    names = tuple(bot.strip() if is_import_path(bot) else bot.strip().lower() for bot in bots.split(","))
    chosen = secrets.randbits(_SEED_BITS) if seed is None else seed
    match = Match(game, names, chosen, _parse_options(option or []), move_seconds, str(Path.cwd()))
    scores = None
    try:
        _check(match)
        file = MatchFile(out) if out else None
        if seed is None and file and (saved := file.seed()) is not None:
            match = replace(match, seed=saved)
        scores = _resume(match, games, file)
        if scores.games < games:
            _play(match, scores, games, min(jobs or os.cpu_count() or 1, 61), cluster, file)
    except KeyboardInterrupt:
        print(f"Stopped. {_how_to_resume(match, scores, out)}", file=sys.stderr)
        raise typer.Exit(130) from None
    except (TeeterError, MatchError) as error:
        fail(str(error))
    except WorkerLost:
        fail(f"A process that was playing has died, perhaps for lack of memory. {_how_to_resume(match, scores, out)}")
    except OSError as error:
        fail(f"{printable(str(out or 'The match'))}: {error.strerror}.")
    summary = {"game": match.deal(0).name, "seed": match.seed, **scores.summary()}
    if as_json:
        print(json.dumps(summary))
    else:
        _show(summary)


def _parse_options(given: list[str]) -> dict[str, str | int]:
    options: dict[str, str | int] = {}
    for text in given:
        name, equals, value = (part.strip().lower() for part in text.partition("="))
        if not equals or name in ("game", "players", "seed"):
            fail(f"--option takes one of the game's options as NAME=VALUE, such as hand=pile, not {quote(text)}.")
        options[name] = int(value) if value.isdecimal() and len(value) < 10 else value
    return options


def _check(match: Match) -> None:
    """Raises if the arguments are wrong, before any process starts or any file is made."""
    for bot in match.bots:
        if not is_import_path(bot):
            try:
                teeter.bot(bot)
            except TeeterError as error:
                raise MatchError(f"{error} Your own bot needs a path, such as mymodule:MyBot.") from None
    teeter.bot("random").choose(match.deal(0))


def _how_to_resume(match: Match, scores: Scores | None, out: Path | None) -> str:
    if out and out.is_file():
        kept = f", which holds {scores.games} of the games" if scores else ""
        return f"Run the same command again to resume from {printable(str(out))}{kept}."
    return f"The seed was {match.seed}. To be able to resume a match, give it --out FILE."


def _resume(match: Match, games: int, file: MatchFile | None) -> Scores:
    """Returns the scores of the games that the file already holds."""
    scores = Scores(match)
    if file:
        for result in file.games(match):
            scores.add(result)
        if scores.games > games:
            raise MatchError(f"{file.name} already holds {scores.games} games: give --games {scores.games} or more.")
        if scores.games:
            print(f"Resuming from {file.name}, which holds {scores.games} of {games} games.", file=sys.stderr)
    return scores


def _play(match: Match, scores: Scores, games: int, jobs: int, address: str | None, file: MatchFile | None) -> None:
    numbers = range(scores.games, games)
    with ExitStack() as stack:
        runner = stack.enter_context(closing(GameRunner(match)))
        digests = runner.load_bots()
        if address:
            runner.close()
            results = stack.enter_context(closing(Cluster(address.strip(), match, digests))).play(numbers)
        else:
            with compiling_notice():
                warm_up(match)
            results = runner.play_all(numbers, min(jobs, len(numbers)))
        stack.enter_context(closing(results))
        stream = stack.enter_context(file.appending()) if file else None
        try:
            _collect(match, scores, games, results, stream)
        except MatchError as error:
            raise MatchError(f"{error}\n{_how_to_resume(match, scores, file.path if file else None)}") from None


def _collect(match: Match, scores: Scores, games: int, results: Iterable[GameResult], stream: TextIO | None) -> None:
    console, reported = Console(stderr=True), set()
    quiet = not console.is_terminal
    for result in track(results, "Playing", games, scores.games, console=console, transient=True, disable=quiet):
        if stream:
            print(json.dumps(match.record(scores.games, result)), file=stream, flush=True)
        scores.add(result)
        if (end := result.game.end) and (forfeit := (result.game.players[end["seat"]], result.cause)) not in reported:
            reported.add(forfeit)
            print(f"{forfeit[0]} forfeits game {scores.games}: {result.detail}.", file=sys.stderr)


def _show(summary: Json) -> None:
    print(f"{summary['game'].title()}, seed {summary['seed']}, games: {summary['games']}")
    _show_scores(summary)
    for row in summary["forfeits"]:
        print(f"Forfeits by {row['bot']} ({row['cause']}): {row['games']}")


def _show_scores(summary: Json) -> None:
    if blocks := summary.get("blocks"):
        interval = "" if blocks["low"] is None else f" (95% interval: {blocks['low']} to {blocks['high']})"
        print(f"Blocks placed on average: {blocks['mean']}{interval}")
        return
    table = Table("", "wins", "score", "95% interval", box=None)
    for row in [*summary["bots"], {"bot": "first seat", **summary["first_seat"]}]:
        interval = f"{row['low']:.1%} to {row['high']:.1%}"
        table.add_row(Text(row["bot"]), str(row["wins"]), f"{row['score']:.1%}", interval)
    Console().print(table)
    seats = len(summary["bots"])
    if seats > 2:
        print(f"An even score is {(seats - 1 if GAMES[summary['game']]._ONE_LOSER else 1) / seats:.0%}.")
    if summary["games"] % seats:
        print(f"The bots did not get the same seats: for that, play a multiple of {seats} games.")
