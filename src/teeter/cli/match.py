"""`teeter match`: bots play each other."""

import json
import os
import secrets
import sys
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future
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
from teeter.cli.match_file import MatchFile
from teeter.cli.reading import fail
from teeter.core import Json, TeeterError
from teeter.core.errors import printable, quote
from teeter.core.waiting import compiling_notice
from teeter.core.worker import Crew, WorkerLost
from teeter.matches import refereeing
from teeter.matches.cluster import Cluster
from teeter.matches.match import MOVE_SECONDS, Match, MatchError, Played, Scores, is_path

# Games handed out ahead of the one that is awaited, for each process.
_AHEAD = 8
# Too many seeds for a bot to try them all and so learn the piles, and few enough for any reader of JSON.
_SEED_BITS = 52
_DAY = 86_400


def match(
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
    if not 0 < move_seconds <= _DAY:
        fail(f"--move-seconds takes a number above 0 and up to {_DAY}, not {move_seconds:g}.")
    if cluster is not None and (jobs or not cluster.strip()):
        fail("--cluster takes a scheduler's address, and no --jobs: each thread of a worker plays one game at a time.")
    entrants = tuple(bot.strip() if is_path(bot) else bot.strip().lower() for bot in bots.split(","))
    chosen = secrets.randbits(_SEED_BITS) if seed is None else seed
    plan = Match(game, entrants, chosen, _options(option or []), move_seconds, str(Path.cwd()))
    scores = None
    try:
        _check(plan)
        file = MatchFile(out) if out else None
        if seed is None and file and (saved := file.seed()) is not None:
            plan = replace(plan, seed=saved)
        scores = _resume(plan, games, file)
        if scores.games < games:
            _play(plan, scores, games, min(jobs or os.cpu_count() or 1, 61), cluster, file)
    except KeyboardInterrupt:
        print(f"Stopped. {_way_on(plan, scores, out)}", file=sys.stderr)
        raise typer.Exit(130) from None
    except (TeeterError, MatchError) as error:
        fail(str(error))
    except WorkerLost:
        fail(f"A process that was playing has died, perhaps for lack of memory. {_way_on(plan, scores, out)}")
    except OSError as error:
        fail(f"{printable(str(out or 'The match'))}: {error.strerror}.")
    summary = {"game": plan.deal(0).name, "seed": plan.seed, **scores.summary()}
    if as_json:
        print(json.dumps(summary))
    else:
        _show(summary)


def _options(given: list[str]) -> dict[str, str | int]:
    options: dict[str, str | int] = {}
    for text in given:
        name, equals, value = (part.strip().lower() for part in text.partition("="))
        if not equals or name in ("game", "players", "seed"):
            fail(f"--option takes one of the game's options as NAME=VALUE, such as hand=pile, not {quote(text)}.")
        options[name] = int(value) if value.isdecimal() and len(value) < 10 else value
    return options


def _check(plan: Match) -> None:
    """Whatever is wrong with the arguments shows before a process starts or a file is made."""
    for bot in plan.bots:
        if not is_path(bot):
            try:
                teeter.bot(bot)
            except TeeterError as error:
                raise MatchError(f"{error} Your own bot needs a path, such as mymodule:MyBot.") from None
    teeter.bot("random").choose(plan.deal(0))


def _way_on(plan: Match, scores: Scores | None, out: Path | None) -> str:
    if out and out.is_file():
        kept = f", which holds {scores.games} of the games" if scores else ""
        return f"Run the same command again to resume from {printable(str(out))}{kept}."
    return f"The seed was {plan.seed}. To be able to resume a match, give it --out FILE."


def _resume(plan: Match, games: int, file: MatchFile | None) -> Scores:
    """The scores of the games that the file holds."""
    scores = Scores(plan)
    if file:
        for played in file.games(plan):
            scores.add(played)
        if scores.games > games:
            raise MatchError(f"{file.name} already holds {scores.games} games: give --games {scores.games} or more.")
        if scores.games:
            print(f"Resuming from {file.name}, which holds {scores.games} of {games} games.", file=sys.stderr)
    return scores


def _play(plan: Match, scores: Scores, games: int, jobs: int, address: str | None, file: MatchFile | None) -> None:
    numbers = range(scores.games, games)
    with ExitStack() as stack:
        referee = stack.enter_context(closing(refereeing.Referee(plan)))
        digests = referee.load()
        if address:
            referee.close()
            played = stack.enter_context(closing(Cluster(address.strip(), plan, digests))).play(numbers)
        else:
            with compiling_notice():
                refereeing.warm_up(plan)
            played = _in_order(referee, numbers, min(jobs, len(numbers)))
        stack.enter_context(closing(played))
        stream = stack.enter_context(file.appending()) if file else None
        try:
            _keep(plan, scores, games, played, stream)
        except MatchError as error:
            raise MatchError(f"{error}\n{_way_on(plan, scores, file.path if file else None)}") from None


def _keep(plan: Match, scores: Scores, games: int, coming: Iterable[Played], stream: TextIO | None) -> None:
    console, said = Console(stderr=True), set()
    quiet = not console.is_terminal
    for played in track(coming, "Playing", games, scores.games, console=console, transient=True, disable=quiet):
        if stream:
            stream.write(json.dumps(plan.record(scores.games, played)) + "\n")
            stream.flush()
        scores.add(played)
        if (end := played.game.end) and (fault := (played.game.players[end["seat"]], played.cause)) not in said:
            said.add(fault)
            print(f"{fault[0]} forfeits game {scores.games}: {played.detail}.", file=sys.stderr)


def _in_order(referee: refereeing.Referee, numbers: range, jobs: int) -> Generator[Played, None, None]:
    if jobs == 1:
        yield from map(referee.play, numbers)
        return
    referee.close()
    with closing(Crew(jobs)) as crew:
        waiting: deque[Future[list[Played]]] = deque()
        for number in numbers:
            waiting.append(crew.submit(refereeing.play, referee.match, range(number, number + 1)))
            if len(waiting) > _AHEAD * jobs:
                yield from waiting.popleft().result()
        for future in waiting:
            yield from future.result()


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
        print(f"An even score is {(seats - 1 if summary['game'] == 'stacko' else 1) / seats:.0%}.")
    if summary["games"] % seats:
        print(f"The bots did not get the same seats: for that, play a multiple of {seats} games.")
