"""From a file's bytes to JSON objects: encodings, JSON Lines, and the limits of size and depth."""

import io
import json
import os
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from teeter.core import limits
from teeter.core.errors import BadRecord, quote
from teeter.core.protocol import Json

# Possessive, and content with a missing end quote, so that it takes linear time on any input.
_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++')
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
_UNDECODED = re.compile("[\ud800-\udfff]")
# Joined files leave byte order marks inside, and old editors a Ctrl-Z at the end.
_BLANK = " \t\n\f\xa0\u200b\ufeff\x1a"


class Found(dict[str, Any]):
    """A record that remembers where it was read, so that a later error can name the place."""

    file: str
    line: int | None


def read_bytes(data: bytes, name: str) -> Iterator[Json]:
    """The records in a file's content: one, or JSON Lines. Raises BadRecord as it goes."""
    return read_stream(io.BytesIO(data), name)


def read_file(path: str | os.PathLike[str]) -> Iterator[Json]:
    name = os.fspath(path)
    try:
        stream = Path(name).open("rb")  # noqa: SIM115 (closed below)
    except (FileNotFoundError, ValueError):
        raise BadRecord("no-file").at(file=name[:300]) from None
    except OSError as error:
        raise BadRecord("cannot-open", why=error.strerror).at(file=name[:300]) from None
    with stream:
        yield from read_stream(stream, name)


def read_stream(stream: BinaryIO, name: str) -> Iterator[Json]:
    """Like `read_bytes`, but holds only one record in memory at a time."""
    try:
        for line, alone, source in _sources(_as_text(stream)):
            record = Found(_decode(source, line))
            record.file, record.line = name, None if alone else line
            yield record
    except BadRecord as error:
        raise error.at(file=name) from None
    except UnicodeError:
        raise BadRecord("encoding").at(file=name) from None
    except OSError as error:
        raise BadRecord("cannot-open", why=error.strerror).at(file=name) from None


class _Rewound(io.RawIOBase):
    """A stream with the bytes already taken from it put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head = io.BytesIO(head)
        self._read = getattr(rest, "read1", rest.read)  # read1 does not wait for a full buffer.

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _as_text(stream: BinaryIO) -> TextIO:
    head = stream.read(4)
    encoding = json.detect_encoding(head)
    # Bad bytes come through as surrogates, so that the error can name their line.
    errors = "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"
    return io.TextIOWrapper(io.BufferedReader(_Rewound(head, stream)), encoding, errors)


def _sources(text: TextIO) -> Iterator[tuple[int, bool, str]]:
    """Each record's first line number, whether it is the whole file, and its text."""
    number, first = 0, True
    while line := text.readline(limits.RECORD_BYTES + 2):
        number += 1
        if len(line) <= limits.RECORD_BYTES and not line.strip(_BLANK):
            continue
        _check_text(line, number)
        if _depth_left(line, number) > 0 and first:
            whole = line + text.read(limits.RECORD_BYTES + 2)
            _check_text(whole, number)
            _depth_left(whole, number)
            yield number, True, whole
            return
        yield number, False, line
        first = False
    if first:
        raise BadRecord("empty")


def _check_text(source: str, line: int) -> None:
    if len(source.removesuffix("\n").encode(errors="replace")) > limits.RECORD_BYTES:
        raise BadRecord("too-big", limit=limits.RECORD_MEGABYTES).at(line=line)
    if bad := _UNDECODED.search(source):
        raise BadRecord("encoding").at(line=line + source.count("\n", 0, bad.start()))


def _depth_left(source: str, line: int) -> int:
    """How many brackets stay open. Refuses deep nesting before the parser recurses into it."""
    depth = 0
    for depth in accumulate(map(_STEPS.__getitem__, _NOT_BRACKETS.sub("", source))):
        if depth > limits.NESTING:
            raise BadRecord("too-deep", limit=limits.NESTING).at(line=line)
    return depth


def _decode(source: str, line: int) -> Json:
    body = source.strip(_BLANK)
    indent = len(source) - len(source.lstrip(_BLANK))
    try:
        # Not strict: a tab typed inside a move is a stray space like any other.
        value = json.loads(" " * indent + body, object_pairs_hook=_without_repeats, strict=False)
    except json.JSONDecodeError as error:
        raise _syntax_error(error).at(line=line + error.lineno - 1, column=error.colno) from None
    except BadRecord as error:
        raise error.at(line=line) from None
    except ValueError:  # An integer of thousands of digits.
        raise BadRecord("bad-value").at(line=line) from None
    if not isinstance(value, dict):
        raise BadRecord("not-record", value=quote(value)).at(line=line)
    return value


def _syntax_error(error: json.JSONDecodeError) -> BadRecord:
    if error.msg == "Extra data":
        return BadRecord("trailing")
    if error.pos >= len(error.doc) or error.msg.startswith("Unterminated"):
        return BadRecord("cut-short")
    return BadRecord("not-json", value=quote(error.doc[error.pos : error.pos + 20].split("\n")[0]))


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    result = {}
    for key, value in pairs:
        if key in result:
            raise BadRecord("twice", value=quote(key))
        result[key] = value
    return result
