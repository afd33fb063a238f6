"""Reading a saved file of records. The page and `teeter replay` share one reader, so they cannot disagree."""

from itertools import islice
from typing import Annotated, Any, NotRequired, cast

from typing_extensions import TypedDict

import teeter
from teeter.core import BadRecord, End, limits
from teeter.core.errors import printable
from teeter.core.shapes import Field, one_of
from teeter.records import GAMES, read_bytes
from teeter.service.errors import Refused
from teeter.service.messages import to_json
from teeter.stacko.shapes import MoveMotion
from teeter.texts import text

# Each record is replayed before the answer goes out, so their number bounds the wait.
RECORDS_IN_A_FILE = 1000

GameName = Annotated[str, one_of(GAMES)]


class GameRecord(TypedDict):
    """Record format 1. Keys that Teeter does not know are kept."""

    format: int
    game: GameName
    players: list[str]
    options: dict[str, Any]
    setup: dict[str, Any]
    moves: list[str]
    motion: NotRequired[Annotated[list[MoveMotion | None], Field("In the mode `hands`, one for each move.")]]
    end: NotRequired[End]


class Records(TypedDict):
    records: list[GameRecord]


def read_records(data: bytes, name: str, lang: str) -> Records:
    """The file's records, checked and clean. A refusal names the file, and is in the language `lang`."""
    if len(data) > limits.RECORD_BYTES:
        raise file_too_large(name, lang)
    try:
        found = list(islice(read_bytes(data, name), RECORDS_IN_A_FILE + 1))
        if len(found) > RECORDS_IN_A_FILE:
            raise _too_large(name, text(lang, "server.too-many-records", limit=RECORDS_IN_A_FILE))
        return {"records": [cast(GameRecord, teeter.load(record).record()) for record in found]}
    except BadRecord as error:
        raise Refused("bad-record", error.message(lang)) from None


def records_text(data: bytes, name: str, lang: str) -> str:
    """`read_records` as JSON, which passes between processes far faster than its numbers would."""
    return to_json(read_records(data, name, lang))


def file_too_large(name: str, lang: str) -> Refused:
    return _too_large(name, text(lang, "server.file-too-large", limit=limits.RECORD_MEGABYTES))


def _too_large(name: str, cause: str) -> Refused:
    return Refused("too-large", f"{printable(name)}: {cause}")
