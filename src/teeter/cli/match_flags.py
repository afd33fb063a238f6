"""The arguments that `teeter match`, `teeter league` and `teeter play` share, and the match that they describe."""

import secrets
from pathlib import Path
from typing import Annotated, TypeVar

import typer

import teeter
from teeter.cli.common import fail
from teeter.core import TeeterError
from teeter.core.errors import quote
from teeter.matches.match import PERSON, Match, is_import_path

# A bot cannot try this many seeds to learn the hidden piles, and every JSON reader still keeps the number exact.
_SEED_BITS = 52
_MAX_MOVE_SECONDS = 86_400
MAX_GAMES = 10**12
MAX_JOBS = 61

GameName = Annotated[str, typer.Argument(metavar="GAME", help="stacko or angles.")]
Seed = Annotated[
    int | None, typer.Option(metavar="S", help="Gives the same deals again. Default: that of --out, or a new one.")
]
Options = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=VALUE", help="An option of the game, such as hand=pile. Can be repeated."),
]
MoveSeconds = Annotated[float, typer.Option(metavar="S", help="The time that your own bot has for a move.")]
Jobs = Annotated[
    int | None, typer.Option(metavar="J", min=1, max=MAX_JOBS, help="Processes. Default: one for each core.")
]
Address = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler.")]
Out = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the records to this JSON Lines file, or resume it.")
]
ScoresAsJson = Annotated[bool, typer.Option("--json", help="Print the scores as one line of JSON.")]

_M = TypeVar("_M", bound=Match)


def read_bots(given: str) -> tuple[str, ...]:
    return tuple(bot.strip() if is_import_path(bot) else bot.strip().lower() for bot in given.split(","))


def read_match(
    kind: type[_M], game: str, bots: tuple[str, ...], seed: int | None, options: list[str] | None, move_seconds: float
) -> _M:
    """Exits if the arguments are wrong, before any process starts or any file is made."""
    if not 0 < move_seconds <= _MAX_MOVE_SECONDS:
        fail(f"--move-seconds takes a number above 0 and up to {_MAX_MOVE_SECONDS}, not {move_seconds:g}.")
    chosen = secrets.randbits(_SEED_BITS) if seed is None else seed
    match = kind(game, bots, chosen, _read_options(options or []), move_seconds, str(Path.cwd()))
    for bot in bots:
        if bot != PERSON and not is_import_path(bot):
            try:
                teeter.bot(bot)
            except TeeterError as error:
                fail(f"{error} Your own bot needs a path, such as mymodule:MyBot.")
    try:
        teeter.bot("random").choose(match.deal(0))
    except TeeterError as error:
        fail(str(error))
    return match


def _read_options(given: list[str]) -> dict[str, str | int]:
    options: dict[str, str | int] = {}
    for text in given:
        name, equals, value = (part.strip().lower() for part in text.partition("="))
        if not equals or name in ("game", "players", "seed"):
            fail(f"--option takes one of the game's options as NAME=VALUE, such as hand=pile, not {quote(text)}.")
        options[name] = int(value) if value.isdecimal() and len(value) < 10 else value
    return options
