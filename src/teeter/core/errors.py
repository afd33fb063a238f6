"""Every error that the library raises on purpose. All of them pickle."""

import reprlib
from enum import StrEnum
from typing import Any, Self

from teeter.texts import text


class Reason(StrEnum):
    """Why the rules refuse a move."""

    GAME_OVER = "game-over"
    NO_BLOCK = "no-block"
    TOO_HIGH = "too-high"
    NO_MATCH = "no-match"
    FALLS = "falls"
    STANDS = "stands"
    OCCUPIED = "occupied"
    BAD_CALL = "bad-call"
    NOT_IN_HAND = "not-in-hand"
    OUTSIDE = "outside"
    NO_WAY_IN = "no-way-in"
    BAD_LIFT = "bad-lift"
    BAD_POSES = "bad-poses"
    DRAWN = "drawn"
    TOPPLED = "toppled"


class TeeterError(Exception):
    """The base of the library's errors. `key` and `params` name a sentence of the catalogue."""

    def __init__(self, key: str, /, **params: object) -> None:
        super().__init__(key)
        self.key = key
        self.params = params

    def message(self, lang: str = "en") -> str:
        """What went wrong, in `en`, `pl` or `pt`."""
        return text(lang, f"records.{self.key}", **self.params)

    def __str__(self) -> str:
        return self.message()

    def __reduce__(self) -> tuple[Any, ...]:
        # Exception's own pickling calls __init__ with `args`, which the subclasses do not take.
        return Exception.__new__, (type(self), *self.args), vars(self)


class BadArgument(TeeterError, ValueError):
    """An unknown game, option, level or seat, or a name that cannot be used."""


class BadMotion(BadArgument):
    """A motion of the wrong shape or size, or one given to a game that takes none."""


class BadMove(TeeterError, ValueError):
    """A move that is not notation."""

    def __init__(self, move: object, example: str) -> None:
        super().__init__("not-notation", value=quote(move), example=example)


class IllegalMove(TeeterError, ValueError):
    """A move that the rules refuse. `detail` may hold `tipping` or `barred`."""

    def __init__(self, move: str, reason: Reason, detail: dict[str, Any] | None = None) -> None:
        super().__init__("refused")
        self.move = move
        self.reason = reason
        self.detail = detail or {}

    def message(self, lang: str = "en") -> str:
        return text(lang, "records.refused", move=self.move, reason=self.reason, why=self._why(lang))

    def _why(self, lang: str) -> str:
        return text(lang, f"records.reason-{self.reason}")


class BadPoses(IllegalMove):
    """Poses that do not show the tower. `detail` holds the `block`, its `place` if that matters, and the `cause`."""

    def __init__(self, move: str, cause: str, block: int, place: str | None = None) -> None:
        super().__init__(move, Reason.BAD_POSES, {"block": block, "place": place, "cause": cause})

    def _why(self, lang: str) -> str:
        return f"{super()._why(lang)}: " + text(lang, f"records.pose-{self.detail['cause']}", **self.detail)


class BadRecord(TeeterError, ValueError):
    """A record that cannot be read or, if `reason` is set, one whose move `ply` is refused."""

    file: str | None = None
    line: int | None = None
    column: int | None = None
    field: str | None = None
    ply: int | None = None
    cause: TeeterError | None = None

    @classmethod
    def because(cls, cause: TeeterError) -> Self:
        error = cls(cause.key)
        error.cause = cause
        return error

    def at(self, **place: str | int | None) -> Self:
        """Adds what the caller knows of the place: file, line, column, field or ply."""
        for part, value in place.items():
            if getattr(self, part) is None:
                setattr(self, part, value)
        return self

    @property
    def reason(self) -> Reason | None:
        return self.cause.reason if isinstance(self.cause, IllegalMove) else None

    def message(self, lang: str = "en") -> str:
        """The file, the place and the cause, in `en`, `pl` or `pt`."""
        place = [printable(self.file)] if self.file else []
        place += [
            text(lang, f"records.at-{part}", value=value)
            for part in ("line", "column", "field", "ply")
            if (value := getattr(self, part)) is not None
        ]
        cause = self.cause.message(lang) if self.cause else super().message(lang)
        return f"{', '.join(place)}: {cause}" if place else cause


def printable(words: str) -> str:
    """`words` with everything that could drive a terminal spelled out as an escape."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in words)


def quote(value: object) -> str:
    """A short, harmless quotation of any input, for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "…"  # Python refuses to print the longest integers.
    return printable(reprlib.repr(value)[:80])
