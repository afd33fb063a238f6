"""`teeter match`: bots play each other."""

import json
import os
import secrets
import sys
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

import teeter
from teeter import records
from teeter.bots import search
from teeter.core import Game, Json, TeeterError
from teeter.core.errors import printable, quote
from teeter.core.waiting import compiling_notice
from teeter.core.worker import Crew, WorkerLost
from teeter.play.match import Match, Scores

# Games handed out ahead of the one that is awaited, for each process.
_AHEAD = 8


def match(
    game: Annotated[str, typer.Argument(metavar="GAME", help="stacko or angles.")],
    bots: Annotated[str, typer.Option(help="A level for each seat, such as easy,random.")],
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Annotated[int | None, typer.Option(help="Repeats a match. Default: a new one, which is printed.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, max=61, help="Processes. Default: one for each core.")] = None,
    option: Annotated[list[str] | None, typer.Option(help="An option of the game, such as hand=pile.")] = None,
    out: Annotated[Path | None, typer.Option(help="Write the records to this new file, as JSON Lines.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as one line of JSON.")] = False,
) -> None:
    """Let bots play, swapping seats on each deal, and give their scores with 95% intervals."""
    levels = tuple(level.strip().lower() for level in bots.split(","))
    plan = Match(game, levels, secrets.randbits(32) if seed is None else seed, _options(option or []))
    try:
        _check(plan)
        summary = _play(plan, games, min(jobs or os.cpu_count() or 1, games, 61), out)
    except TeeterError as error:
        _fail(str(error))
    except WorkerLost:
        _fail("A process that was playing has died, perhaps for lack of memory.")
    except OSError as error:
        _fail(f"{printable(str(out or 'The match'))}: {error.strerror}.")
    summary = {"game": plan.deal(0).name, "seed": plan.seed, **summary}
    if as_json:
        print(json.dumps(summary))
    else:
        _show(summary)


def _fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(2)


def _options(given: list[str]) -> dict[str, str | int]:
    options: dict[str, str | int] = {}
    for text in given:
        name, equals, value = (part.strip().lower() for part in text.partition("="))
        if not equals or name in ("game", "players", "seed"):
            _fail(f"--option takes one of the game's options as NAME=VALUE, such as hand=pile, not {quote(text)}.")
        options[name] = int(value) if value.isdecimal() and len(value) < 10 else value
    return options


def _check(plan: Match) -> None:
    """Whatever is wrong with the arguments shows before a process starts or a file is made."""
    for level in plan.bots:
        teeter.bot(level)
    first = plan.deal(0)
    teeter.bot("random").choose(first)
    # Compiled here once, the kernels are in the cache for every process.
    if first.name == "angles":
        records.warm_up()
    if set(plan.bots) & set(search.STRENGTHS):
        with compiling_notice():
            search.warm_up(first.name)


def _play(plan: Match, games: int, jobs: int, out: Path | None) -> Json:
    if out and out.is_file() and out.stat().st_size:
        _fail(f"{printable(str(out))} already holds something. Choose another file, or delete it first.")
    scores, console = Scores(plan), Console(stderr=True)
    with ExitStack() as stack:
        file = stack.enter_context(out.open("w", encoding="utf-8", newline="\n")) if out else None
        played = stack.enter_context(closing(_in_order(plan, games, jobs)))
        for game in track(played, "Playing", games, console=console, transient=True, disable=not console.is_terminal):
            scores.add(game)
            if file:
                print(json.dumps(game.record()), file=file, flush=True)
    return scores.summary()


def _in_order(plan: Match, games: int, jobs: int) -> Generator[Game, None, None]:
    if jobs == 1:
        yield from map(plan.play, range(games))
        return
    with closing(Crew(jobs)) as crew:
        waiting: deque[Future[Game]] = deque()
        for number in range(games):
            waiting.append(crew.submit(plan.play, number))
            if len(waiting) > _AHEAD * jobs:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def _show(summary: Json) -> None:
    print(f"{summary['game'].title()}, seed {summary['seed']}, games: {summary['games']}")
    if blocks := summary.get("blocks"):
        interval = "" if blocks["low"] is None else f" (95% interval: {blocks['low']} to {blocks['high']})"
        print(f"Blocks placed on average: {blocks['mean']}{interval}")
        return
    table = Table("", "wins", "score", "95% interval", box=None)
    for row in [*summary["bots"], {"bot": "first seat", **summary["first_seat"]}]:
        table.add_row(row["bot"], str(row["wins"]), f"{row['score']:.1%}", f"{row['low']:.1%} to {row['high']:.1%}")
    Console().print(table)
    seats = len(summary["bots"])
    if seats > 2:
        print(f"An even score is {(seats - 1 if summary['game'] == 'stacko' else 1) / seats:.0%}.")
    if summary["games"] % seats:
        print(f"The bots did not get the same seats: for that, play a multiple of {seats} games.")
