"""`teeter replay`: one verdict per record."""

import json
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from teeter import records
from teeter.angles.geometry import CARDS
from teeter.core import BadRecord, Game, Json

_REFUSED, _UNREADABLE = 1, 2


def replay(
    file: Annotated[
        str,
        typer.Argument(metavar="FILE", help="A record, JSON Lines of records, or - to read input."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line a record.")] = False,
) -> None:
    """Check records against the rules. Exits with 1 if a move is refused, 2 if unreadable."""
    refused = False
    try:
        for record in _read(file):
            ok, line = _as_json(record) if as_json else _as_words(record)
            refused |= not ok
            _say(line)
    except BadRecord as error:
        print(error, file=sys.stderr)
        raise typer.Exit(_UNREADABLE) from None
    if refused:
        raise typer.Exit(_REFUSED)


def _read(file: str) -> Iterator[Json]:
    if file == "-":
        return records.read_stream(sys.stdin.buffer, "standard input")
    return records.read_file(file)


def _as_json(record: Json) -> tuple[bool, str]:
    verdict = records.verdict(record)
    return verdict["ok"], json.dumps(verdict)


def _as_words(record: Json) -> tuple[bool, str]:
    try:
        game = records.load(record)
    except BadRecord as error:
        if error.reason is None:
            raise
        return False, str(error)
    if game.to_move is None:
        state = f"over, {_outcome(game)}"
    else:
        legal = _moves(len(game.legal_moves()))
        state = f"{game.players[game.to_move]} to move, with {legal} to choose from"
    return True, f"{game.name.title()}, {_moves(len(game.moves))}: {state}."


def _outcome(game: Game) -> str:
    if len(game.players) > 1:
        return f"won by {', '.join(game.players[seat] for seat in game.winners) or 'nobody'}"
    board = game.view(None).board()
    if game.name == "stacko":
        return f"at a height of {len(board['levels'])} levels"
    return f"with a score of {len(board['blocks'])} out of {len(CARDS)}"


def _moves(count: int) -> str:
    return "1 move" if count == 1 else f"{count} moves"


def _say(line: str) -> None:
    # A name may hold letters that the terminal's encoding lacks.
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "backslashreplace").decode(encoding), flush=True)
