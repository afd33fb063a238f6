"""The file of `teeter match --out`: the games that it already holds, and adding more in its own encoding."""

import codecs
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO

import teeter
from teeter import records
from teeter.core import BadRecord, Json
from teeter.core.errors import printable, quote
from teeter.matches.match import Cause, Match, MatchError, Played
from teeter.records.reading import Found

_BLANK = " \t\r\n\ufeff\x1a"
# More than the longest line that a match writes.
_TAIL_BYTES = 2**18
_MARKS = {codecs.BOM_UTF32_LE: "utf-32-le", codecs.BOM_UTF32_BE: "utf-32-be", codecs.BOM_UTF16_LE: "utf-16-le"}


class _Head(io.RawIOBase):
    """The first bytes of a stream."""

    def __init__(self, stream: BinaryIO, size: int) -> None:
        self._stream, self._left = stream, size

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), self._left))
        buffer[: len(data)] = data
        self._left -= len(data)
        return len(data)


class MatchFile:
    """Nothing is changed before `appending`."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, printable(str(path))
        self._size = self._keep = path.stat().st_size if path.is_file() else 0
        self._encoding, self._newline = "utf-8", "\n"
        self._cut = ""  # A last line that a kill left unfinished.
        self._unended = False  # The last record is whole, but no line break follows it.
        if self._size:
            self._read_end()

    def seed(self) -> int | None:
        """The seed that the first record names."""
        for record in self._records():
            if type(seed := _about(record).get("seed")) is not int:
                self._game(record)
                raise self._refusal("its first record names no match's seed, so --seed is needed", record)
            return seed
        return None

    def games(self, match: Match) -> Iterator[Played]:
        """The match's first games. Raises MatchError at anything else."""
        count = 0
        for count, record in enumerate(self._records(), 1):
            played = Played(self._game(record), next((c for c in Cause if c == _about(record).get("cause")), None))
            if difference := _difference(match, count - 1, played.game, _about(record)):
                raise self._refusal(difference, record)
            yield played
        start = json.dumps(match.deal(count).record()).removesuffix("]}")
        if not (start.startswith(self._cut) or self._cut.startswith(start)):
            raise self._refusal("its last line is neither a record nor the start of this match's next game")

    @contextmanager
    def appending(self) -> Iterator[TextIO]:
        with self.path.open("a", encoding=self._encoding, newline=self._newline) as file:
            if self.path.is_file():
                if not _lock(file) or os.fstat(file.fileno()).st_size != self._size:
                    raise MatchError(f"{self.name} is being written by another match.")
                file.truncate(self._keep)
            if self._unended:
                file.write("\n")
            yield file

    def _read_end(self) -> None:
        with self.path.open("rb") as stream:
            head = stream.read(4)
            encoding = json.detect_encoding(head).removesuffix("-sig")
            if encoding in ("utf-16", "utf-32"):  # These would write a second byte order mark.
                encoding = next((name for mark, name in _MARKS.items() if head.startswith(mark)), "utf-16-be")
            unit = len("\n".encode(encoding))
            end = self._size - self._size % unit
            stream.seek(start := max(0, end - _TAIL_BYTES))
            errors = "surrogateescape" if unit == 1 else "replace"
            tail = stream.read(end - start).decode(encoding, errors)
        self._encoding, self._newline = encoding, "\r\n" if "\r\n" in tail else "\n"
        line = tail[max(tail.rfind("\n"), tail.rfind("\r")) + 1 :]
        if line == tail:
            line = line.removeprefix("\ufeff")
        try:
            json.loads(line.strip(_BLANK))
            self._keep, self._unended = end, True
        except (ValueError, RecursionError):
            self._keep, self._cut = end - len(line.encode(encoding, errors)), line.strip(_BLANK)

    def _records(self) -> Iterator[Json]:
        if not self._keep:
            return
        with self.path.open("rb") as stream:
            try:
                for record in records.read_stream(io.BufferedReader(_Head(stream, self._keep)), str(self.path)):
                    if isinstance(record, Found) and record.line is None:
                        raise self._refusal("it is not JSON Lines, with one record on each line")
                    yield record
            except BadRecord as error:
                if error.key != "empty":
                    raise _unreadable(error) from None

    def _game(self, record: Json) -> teeter.Game:
        try:
            return teeter.load(record)
        except BadRecord as error:
            raise _unreadable(error) from None

    def _refusal(self, why: str, record: Json | None = None) -> MatchError:
        line = f", line {record.line}" if isinstance(record, Found) else ""
        return _unreadable(f"{self.name}{line}: {why}.")


def _unreadable(why: object) -> MatchError:
    return MatchError(f"{why} The match cannot go on from this file, which is left as it is.")


def _about(record: Json) -> Json:
    about = record.get("match")
    return about if isinstance(about, dict) else {}


def _difference(match: Match, number: int, game: teeter.Game, about: Json) -> str | None:
    """Why this is not that game of the match."""
    dealt = match.deal(number)
    if game.name != dealt.name:
        return f"this is a game of {game.name}, not {dealt.name}"
    if (bots := about.get("bots", list(match.bots))) != list(match.bots):
        written = printable(",".join(map(str, bots)))[:300] if isinstance(bots, list) else quote(bots)
        return f"the bots were {written}, not {printable(','.join(match.bots))}"
    if (seed := about.get("seed", match.seed)) != match.seed:
        return f"the seed was {quote(seed)}, not {match.seed}"
    if (place := about.get("number", number + 1)) != number + 1:
        return f"this is game {quote(place)}, where game {number + 1} belongs"
    if game.players != dealt.players:
        return f"the players are {', '.join(game.players)}, not {', '.join(dealt.players)}"
    for name, value in game.options.items():
        if value != dealt.options[name]:
            return f"the option {name} was {value}, not {dealt.options[name]}"
    if game.at(0) != dealt:
        return "the deal is not the one that this seed and these options give"
    if not game.over or (game.end and game.end["reason"] != "forfeit"):
        return "the game was not played to its end"
    return None


def _lock(file: TextIO) -> bool:
    """False if another process has the lock. Some systems have no locks."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
    return True
