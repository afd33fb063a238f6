"""`teeter league` plays every pair of bots, and prints a cross-table and ratings."""

import json
from typing import Annotated

import typer

from teeter.cli.common import fail, say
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
from teeter.matches.league import League
from teeter.matches.match import MOVE_SECONDS


def league(
    game: GameName,
    bots: Annotated[
        str, typer.Option(metavar="A,B,C", help="Two or more levels or import paths, such as mymodule:MyBot,easy,hard.")
    ],
    games: Annotated[
        int, typer.Option(metavar="N", min=2, max=MAX_GAMES, help="How many games each pair plays: an even number.")
    ] = 100,
    seed: Seed = None,
    jobs: Jobs = None,
    option: Options = None,
    move_seconds: MoveSeconds = MOVE_SECONDS,
    cluster: Address = None,
    out: Out = None,
    as_json: ScoresAsJson = False,
) -> None:
    """Let every pair of bots play, and give a cross-table and ratings with 95% intervals."""
    if len(names := read_bots(bots)) < 2:
        fail("A league needs two or more bots, such as --bots random,easy,medium.")
    if games % 2:
        fail(f"--games takes an even number, not {games}, because a pair plays each deal from both seats.")
    settings = read_match(League, game, names, seed, option, move_seconds)
    summary = run(settings, games, seeded=seed is not None, jobs=jobs, cluster=cluster, out=out)
    if as_json:
        print(json.dumps(summary))
        return
    show_heading(summary)
    _show_table(summary["bots"])
    say(f"A numbered column gives the wins against that bot, out of {games}. The mean rating is 0.")
    for row in summary["bots"]:
        if row["wins"] in (0, games * (len(names) - 1)):
            did, side = ("won", "higher") if row["wins"] else ("lost", "lower")
            say(f"{row['bot']} {did} every game, so its true rating may be far {side}.")
    show_forfeits(summary)


def _show_table(bots: list[Json]) -> None:
    """Rich would cut names and numbers short to fit a narrow terminal, so the columns are laid out here."""
    rows = [["", "", "Elo", "95% interval", "score", *(str(place + 1) for place in range(len(bots)))]]
    for place, row in enumerate(bots, 1):
        rating = f"{row['elo']:+}", f"{row['low']:+} to {row['high']:+}"
        against = (str(row["against"].get(other["bot"], "-")) for other in bots)
        rows.append([str(place), row["bot"], *rating, f"{row['score']:.1%}", *against])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for cells in rows:
        cells[1] = cells[1].ljust(widths[1])
        say("  ".join(map(str.rjust, cells, widths)))
