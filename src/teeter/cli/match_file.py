"""The file of a match or league. It reads the games already played, and appends more in the file's encoding."""

import codecs
import io
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

import teeter
from teeter import records
from teeter.core import BadRecord, Json
from teeter.core.errors import printable, quote
from teeter.matches.match import ForfeitCause, GameResult, Match, MatchError
from teeter.records.reading import Found

_BLANK = " \t\r\n\ufeff\x1a"
_TAIL_BYTES = 2**18  # This is more than the longest line that a match writes.
_BOMS = {codecs.BOM_UTF32_LE: "utf-32-le", codecs.BOM_UTF32_BE: "utf-32-be", codecs.BOM_UTF16_LE: "utf-16-le"}


class _LimitedReader(io.RawIOBase):
    """Reads only the first `size` bytes of a stream."""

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
    """A JSON Lines file of a match's records. Only `appending` changes the file."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, printable(str(path))
        self._size = self._valid_size = path.stat().st_size if path.is_file() else 0
        self._encoding, self._newline = "utf-8", "\n"
        self._partial_line = ""  # The last line, if the process was killed while writing it.
        self._needs_newline = False  # The last record is whole, but no line break follows it.
        # How many of the games read so far each bot played, by its version. A version that is not recorded is empty.
        self.versions: Counter[tuple[str, str]] = Counter()
        if self._size:
            self._read_end()

    def seed(self) -> int | None:
        """Returns the match's seed from the first record, or None if there is no record."""
        for record in self._records():
            if type(seed := match_info(record).get("seed")) is not int:
                self._game(record)
                raise self._refusal("its first record names no match's seed, so --seed is needed", record)
            return seed
        return None

    def games(self, match: Match) -> Iterator[GameResult]:
        """Yields the games in the file. Raises MatchError unless they are the first games of this match."""
        count = 0
        for count, record in enumerate(self._records(), 1):
            game, info = self._game(record), match_info(record)
            if why := difference(match, count - 1, game, info):
                raise self._refusal(why, record)
            if not game.over or (game.end and game.end["reason"] != "forfeit"):
                raise self._refusal("the game was not played to its end", record)
            versions = info["versions"] if isinstance(info.get("versions"), dict) else {}
            self.versions.update((bot, str(versions.get(bot, ""))) for bot in match.seated(count - 1))
            yield GameResult(game, next((cause for cause in ForfeitCause if cause == info.get("cause")), None))
        start = json.dumps(match.deal(count).record()).removesuffix("]}")
        if not (start.startswith(self._partial_line) or self._partial_line.startswith(start)):
            raise self._refusal("its last line is neither a record nor the start of this match's next game")

    @contextmanager
    def appending(self) -> Iterator[TextIO]:
        with self.path.open("a", encoding=self._encoding, newline=self._newline) as file:
            if self.path.is_file():
                if not _lock(file) or os.fstat(file.fileno()).st_size != self._size:
                    raise MatchError(f"{self.name} is being written by another match.")
                file.truncate(self._valid_size)
            if self._needs_newline:
                file.write("\n")
            yield file

    def _read_end(self) -> None:
        """Finds the file's encoding, its line ending, and whether its last line is whole."""
        with self.path.open("rb") as stream:
            head = stream.read(4)
            encoding = json.detect_encoding(head).removesuffix("-sig")
            if encoding in ("utf-16", "utf-32"):  # These would write a second byte order mark.
                encoding = next((name for mark, name in _BOMS.items() if head.startswith(mark)), "utf-16-be")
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
            self._valid_size, self._needs_newline = end, True
        except (ValueError, RecursionError):
            self._valid_size, self._partial_line = end - len(line.encode(encoding, errors)), line.strip(_BLANK)

    def _records(self) -> Iterator[Json]:
        if not self._valid_size:
            return
        with self.path.open("rb") as stream:
            valid_part = io.BufferedReader(_LimitedReader(stream, self._valid_size))
            try:
                for record in records.read_stream(valid_part, str(self.path)):
                    if isinstance(record, Found) and record.line is None:
                        raise self._refusal("it is not JSON Lines, with one record on each line")
                    yield record
            except BadRecord as error:
                if error.key != "empty":
                    raise _cannot_resume(error) from None

    def _game(self, record: Json) -> teeter.Game:
        try:
            return teeter.load(record)
        except BadRecord as error:
            raise _cannot_resume(error) from None

    def _refusal(self, why: str, record: Json | None = None) -> MatchError:
        line = f", line {record.line}" if isinstance(record, Found) else ""
        return _cannot_resume(f"{self.name}{line}: {why}.")


def _cannot_resume(why: object) -> MatchError:
    return MatchError(f"{why} The match cannot go on from this file, which is left as it is.")


def match_info(record: Json) -> Json:
    info = record.get("match")
    return info if isinstance(info, dict) else {}


def difference(match: Match, number: int, game: teeter.Game, info: Json) -> str | None:
    """Says how `game` differs from game `number` of the match, or returns None if it is that game."""
    dealt = match.deal(number)
    if game.name != dealt.name:
        return f"this is a game of {game.name}, not {dealt.name}"
    if (bots := info.get("bots", list(match.bots))) != list(match.bots):
        written = printable(",".join(map(str, bots)))[:300] if isinstance(bots, list) else quote(bots)
        return f"the bots were {written}, not {printable(','.join(match.bots))}"
    if (seed := info.get("seed", match.seed)) != match.seed:
        return f"the seed was {quote(seed)}, not {match.seed}"
    if (place := info.get("number", number + 1)) != number + 1:
        return f"this is game {quote(place)}, where game {number + 1} belongs"
    if "bots" in info and len(game.players) != len(dealt.players):
        return "a match and a league cannot share a file"
    if game.players != dealt.players:
        return f"the players are {', '.join(game.players)}, not {', '.join(dealt.players)}"
    for name, (default, *_) in records.GAMES[game.name]._OPTIONS.items():
        if (value := game.options.get(name, default)) != (wanted := dealt.options.get(name, default)):
            return f"the option {name} was {value}, not {wanted}"
    if game.at(0) != dealt:
        return "the deal is not the one that this seed and these options give"
    return None


def _lock(file: TextIO) -> bool:
    """Locks the file, if the system has locks. Returns False if another process holds the lock."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True
