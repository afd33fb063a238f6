"""The file of `teeter play --out`: one record, which is replaced after each move."""

import json
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path

import teeter
from teeter import records
from teeter.cli.match_file import difference, match_info
from teeter.core import BadRecord, Game
from teeter.core.errors import printable
from teeter.matches.match import GameResult, Match, MatchError


def resume(file: Path, match: Match, *, seeded: bool) -> tuple[Match, Game]:
    """Returns the file's game, or a new one if the file is absent or empty. Raises if it holds anything else."""
    name = printable(str(file))
    try:
        record = records.only(records.read_file(str(file)))
    except BadRecord as error:
        if error.key not in ("no-file", "empty"):
            raise
        return match, match.deal(0)
    game, info = teeter.load(record), match_info(record)
    if type(seed := info.get("seed")) is not int:
        raise MatchError(f"{name}: the record lacks the whole number that `teeter play` saves as its seed.")
    match = match if seeded else replace(match, seed=seed)
    if why := difference(match, 0, game, info):
        raise MatchError(f"{name}: {why}.")
    return match, game


def save(file: Path, match: Match, game: Game) -> None:
    """Replaces the file in one step, so that it always holds a whole record. Raises MatchError."""
    try:
        target = file.resolve()
        if target.exists() and not target.is_file():
            raise MatchError(f"{printable(str(file))} is not a plain file.")
        draft = target.with_name(f".{target.name}.saving")
        draft.write_text(_line(match, game), encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        raise MatchError(f"{printable(str(file))}: The file cannot be written ({error.strerror}).") from None


def save_anew(match: Match, game: Game) -> Path | None:
    """Saves the game under a new name in the current folder. If that fails, it prints the record instead."""
    for number in count(1):
        file = Path(f"{game.name}-{number}.json")
        try:
            with file.open("x", encoding="utf-8") as stream:
                stream.write(_line(match, game))
        except FileExistsError:
            continue
        except OSError as error:
            print(f"\nThe game cannot be saved here ({error.strerror}). Put this in a file for --out:", file=sys.stderr)
            print(_line(match, game), end="")
            break
        return file
    return None


def _line(match: Match, game: Game) -> str:
    return json.dumps(match.record(0, GameResult(game), {})) + "\n"
