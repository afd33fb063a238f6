"""From a record to a game or a verdict. A record's shape is checked here, once."""

import json
import os
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, cast

from teeter.core import limits
from teeter.core.arguments import choice, seat_names, whole
from teeter.core.errors import BadRecord, Reason, TeeterError, quote
from teeter.core.history import FORMAT, BaseGame
from teeter.core.protocol import Game, Json
from teeter.records.games import game_named, in_mode
from teeter.records.reading import Found, read_file
from teeter.stacko import FloatingGame, HandsGame

_KEYS = ("format", "game", "players", "options", "setup", "moves", "motion", "end")


class UnknownOption(UserWarning):
    """A record has an option that this version keeps, but does not play by."""


def load(source: Mapping[str, Any] | str | os.PathLike[str]) -> Game:
    """The game of a record, or of a file that holds one.

    Raises BadRecord, which has `ply` and `reason` if the rules refuse one of the moves. Warns of unknown options.
    """
    if isinstance(source, str | os.PathLike):
        source = only(read_file(source))
    with _at(**_origin(source)):
        game = _replay(source)
    kept = cast(Json, game._note("options"))
    if unknown := [option for option in kept if option.strip().lower() not in game._DEAL_OPTIONS]:
        notice = BadRecord("ignored-option", value=quote(unknown)[1:-1], choices=", ".join(game._OPTIONS))
        warnings.warn(str(notice.at(**_origin(source))), UnknownOption, stacklevel=2)
    return game


def load_stored(record: Json) -> Game:
    """The game of a record that a table once accepted. It gives no warning, and its tower may have an empty level."""
    try:
        return _replay(record)
    except BadRecord as error:
        if error.reason != Reason.FALLS:
            raise
        return _replay(record, by_hand=FloatingGame)


def only(records: Iterable[Json]) -> Json:
    """The one record of a file. Raises BadRecord if a second follows."""
    first, *more = islice(records, 2)
    if more:
        raise BadRecord("several").at(**_origin(more[0]))
    return first


def verdict(record: Mapping[str, Any]) -> Json:
    """What the rules make of a record. Raises BadRecord if it is unreadable."""
    try:
        return _verdict_on(load(record))
    except BadRecord as error:
        if error.reason is None:
            raise
        return {"ok": False, "ply": error.ply, "reason": error.reason.value}


def _verdict_on(game: Game) -> Json:
    return {
        "ok": True,
        "over": game.over,
        "to_move": game.to_move,
        "legal": game.legal_moves(),
        "winners": game.winners,
    }


def _origin(record: object) -> dict[str, str | int | None]:
    return {"file": record.file, "line": record.line} if isinstance(record, Found) else {}


@contextmanager
def _at(**place: str | int | None) -> Iterator[None]:
    """Turns any of the library's errors into a BadRecord that names this place."""
    try:
        yield
    except BadRecord as error:
        raise error.at(**place) from None
    except TeeterError as error:
        raise BadRecord.because(error).at(**place) from None


def _replay(record: object, by_hand: type[HandsGame] = HandsGame) -> BaseGame[Any]:
    game, moves, end = _read(record, by_hand)
    for ply, (move, motion) in enumerate(moves, 1):
        with _at(ply=ply):
            game = game.play(move, motion)
    if end and game.over:
        raise BadRecord("ended-twice").at(field="end")
    return game.resign(*end) if end else game


def _read(
    record: object, by_hand: type[HandsGame]
) -> tuple[BaseGame[Any], list[tuple[str, Any]], tuple[int, str] | None]:
    """The game before its first move, each move with its motion, and the seat and reason of its `end`."""
    if not isinstance(record, Mapping):
        raise BadRecord("not-record", value=quote(record))
    fields, unknown = _split(record, _KEYS)
    with _at(field="format"):
        if (version := _need(fields, "format")) != FORMAT or isinstance(version, bool):
            raise BadRecord("format", value=quote(version))
    with _at(field="game"):
        kind = game_named(_need(fields, "game"))
    with _at(field="options"):
        given, unknown["options"] = _split(fields.get("options", {}), kind._OPTIONS)
        options = kind._read_options(given)
    kind = in_mode(kind, options, by_hand)
    with _at(field="players"):
        players = seat_names(_list(_need(fields, "players")), kind._PLAYERS)
    with _at(field="setup"):
        dealt, unknown["setup"] = _split(_need(fields, "setup"), [kind._SETUP_KEY, *kind._MORE_SETUP])
    with _at(field=f"setup.{kind._SETUP_KEY}"):
        setup = kind._read_setup(_need(dealt, kind._SETUP_KEY), len(players))
    moves = _read_moves(fields, kind._spell)
    end = None
    if "end" in fields:
        with _at(field="end"):
            given, unknown["end"] = _split(fields["end"], ("seat", "reason"))
        end = _read_end(given, len(players))
    game = kind(players, options, setup, _freeze(unknown))
    for key in kind._MORE_SETUP:
        if key in dealt:
            with _at(field=f"setup.{key}"):
                game = game._read_more(key, dealt[key])
    return game, moves, end


def _read_moves(fields: Json, spell: Callable[[object], str]) -> list[tuple[str, Any]]:
    with _at(field="moves"):
        written = _list(_need(fields, "moves"))
        if len(written) > limits.MOVES:
            raise BadRecord("too-many-moves", limit=limits.MOVES, value=len(written))
    with _at(field="motion"):
        motions = _list(fields.get("motion", [None] * len(written)))
        if len(motions) != len(written):
            raise BadRecord("motion-count", moves=len(written), value=len(motions))
    moves = []
    for ply, (move, motion) in enumerate(zip(written, motions, strict=True), 1):
        with _at(ply=ply):
            moves.append((spell(move), motion))
    return moves


def _read_end(given: Json, players: int) -> tuple[int, str]:
    with _at(field="end.seat"):
        seat = whole("seat", _need(given, "seat"), range(players))
    with _at(field="end.reason"):
        return seat, choice("reason", _need(given, "reason"), ("resign", "forfeit"))


def _split(value: object, keys: Collection[str]) -> tuple[Json, Json]:
    """An object's known fields, in any letter case and without nulls, and its other ones."""
    if not isinstance(value, Mapping):
        raise BadRecord("not-object", value=quote(value))
    known, unknown = {}, {}
    for key, item in value.items():
        name = key.strip().lower() if isinstance(key, str) else key
        if name in known:
            raise BadRecord("twice", value=quote(name))
        if name not in keys:
            unknown[key] = item
        elif item is not None:
            known[name] = item
    return known, unknown


def _need(fields: Json, key: str) -> object:
    if key not in fields:
        raise BadRecord("missing")
    return fields[key]


def _list(value: object) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise BadRecord("not-list", value=quote(value))
    return value


def _freeze(unknown: Json) -> str:
    """The unknown keys as JSON text, which cannot change and is sure to be written out again."""
    _check_depth(unknown)
    try:
        frozen = json.dumps(unknown, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        size = len(frozen.encode())
    except (TypeError, ValueError):
        raise BadRecord("bad-value") from None
    if size > limits.RECORD_BYTES:
        raise BadRecord("too-big", limit=limits.RECORD_MEGABYTES)
    return frozen


def _check_depth(record: Json) -> None:
    layer: list[Any] = [record]
    for _ in range(limits.NESTING):
        # By identity, so that a value that holds itself twice does not double at each step.
        inner = {
            id(item): item
            for outer in layer
            for item in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(item, dict | list | tuple)
        }
        if not inner:
            return
        layer = list(inner.values())
    raise BadRecord("too-deep", limit=limits.NESTING)
