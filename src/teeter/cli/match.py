"""`teeter match` plays many games between bots and prints their scores."""

import json
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from teeter.cli.match_flags import (
    MAX_GAMES,
    Address,
    GameName,
    Jobs,
    MoveSeconds,
    Options,
    Out,
    ScoresAsJson,
    Seed,
    read_bots,
    read_match,
)
from teeter.cli.match_run import run, show_forfeits, show_heading
from teeter.core import Json
from teeter.matches.match import MOVE_SECONDS, Match
from teeter.records import GAMES


def match(
    game: GameName,
    bots: Annotated[
        str, typer.Option(metavar="A,B", help="A level or an import path for each seat, such as mymodule:MyBot,hard.")
    ],
    games: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="How many games to play.")] = 100,
    seed: Seed = None,
    jobs: Jobs = None,
    option: Options = None,
    move_seconds: MoveSeconds = MOVE_SECONDS,
    cluster: Address = None,
    out: Out = None,
    as_json: ScoresAsJson = False,
) -> None:
    """Let bots play, swapping seats on each deal, and give their scores with 95% intervals."""
    settings = read_match(Match, game, read_bots(bots), seed, option, move_seconds)
    summary = run(settings, games, seeded=seed is not None, jobs=jobs, cluster=cluster, out=out)
    if as_json:
        print(json.dumps(summary))
        return
    show_heading(summary)
    _show_scores(summary)
    show_forfeits(summary)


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
