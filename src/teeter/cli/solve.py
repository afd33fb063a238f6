"""`teeter solve`: what best play makes of each record's last position."""

import json
import math
import sys
from typing import Annotated

import typer

from teeter import records
from teeter.bots import solving
from teeter.cli.common import FINE, UNUSABLE, AsJson, File, answer_each
from teeter.cli.compiling_notice import compiling_notice
from teeter.cli.replay import outcome, sentence, verdict_as_json, verdict_in_words
from teeter.core import BadRecord, Game, Json
from teeter.records.reading import Found

_CLAIMS = {"win": "wins", "loss": "loses against best play", "unknown": "has no proved win or loss"}


def _positive(seconds: float) -> float:
    if not 0 < seconds < math.inf:
        raise typer.BadParameter(f"it must be a number above 0, such as 5 or 0.5, not {seconds:g}.")
    return seconds


def solve(
    file: File,
    seconds: Annotated[
        float, typer.Option(metavar="S", callback=_positive, help="The longest search for each record.")
    ] = 10,
    as_json: AsJson = False,
) -> None:
    """Prove who wins, or how many blocks a player alone can place.

    Exits with 1 if a move is refused, 2 if a record is unreadable or not for the solver.
    """
    answer_each(file, lambda record: _answer(record, seconds, as_json))


def _answer(record: Json, seconds: float, as_json: bool) -> tuple[int, str]:
    try:
        game = records.load(record)
    except BadRecord:
        return verdict_as_json(record) if as_json else verdict_in_words(record)
    if reason := solving.out_of_scope(game):
        refusal = BadRecord(f"solve-{reason}", value=len(game.players)).at(**_place(record))
        if not as_json:
            return UNUSABLE, str(refusal)
        print(refusal, file=sys.stderr)
        return UNUSABLE, json.dumps(_no_move(reason))
    found = _search(game, seconds)
    caveat = ", to one who knows the order of the cards" if game.hidden and not game.over else ""
    return FINE, json.dumps(found) if as_json else sentence(game, _in_words(game, found) + caveat)


def _no_move(reason: str) -> Json:
    return {"value": "unknown", "best": None, "reason": reason}


def _search(game: Game, seconds: float) -> Json:
    alone = len(game.players) == 1
    if game.over and not alone:
        return _no_move("game-over") | {"winners": game.winners}
    if not game.over:
        with compiling_notice():
            solving.warm_up(game.name)
    found = solving.solve(game, seconds)
    if alone:
        return {"blocks": found.blocks, "proven": found.proven, "line": list(found.line)}
    return {"value": found.value, "best": found.best}


def _in_words(game: Game, found: Json) -> str:
    if game.to_move is None:
        return f"over, {outcome(game)}"
    if "value" in found:
        claim = f"{game.players[game.to_move]}, to move, {_CLAIMS[found['value']]}"
        if found["value"] == "win":
            return f"{claim} with {found['best']}"
        return f"{claim}; try {found['best']}" if found["best"] else claim
    bound = "the best score is" if found["proven"] else "the best score is at least"
    return f"{bound} {found['blocks']}, with {' '.join(found['line']) or 'no further block'}"


def _place(record: Json) -> Json:
    return {"file": record.file, "line": record.line} if isinstance(record, Found) else {}
