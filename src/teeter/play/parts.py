"""What a table has besides its game, and the ways in which it says no."""

from dataclasses import dataclass
from enum import StrEnum

# Whoever is behind one token. A holder may have several seats, as a family on one device does.
Holder = int
# The table's creator, who need not have a seat.
HOST: Holder = 0


class Denial(StrEnum):
    NOT_YOUR_SEAT = "not-your-seat"
    NO_SUCH_SEAT = "no-such-seat"
    GAME_OVER = "game-over"
    NOT_OVER = "not-over"
    NO_TAKEBACK = "no-takeback"
    NO_BOT_TO_MOVE = "no-bot-to-move"
    NOT_PICKED = "not-picked"
    NOT_HANDS = "not-hands"
    TABLE_FULL = "table-full"
    SEAT_TAKEN = "seat-taken"
    NOT_HOST = "not-host"
    PRESENT = "present"
    STAND_IN = "stand-in"
    OUT_OF_TIME = "out-of-time"
    NO_HINTS = "no-hints"
    NO_SUCH_PLY = "no-such-ply"


class Denied(Exception):
    """The table does not allow this, whatever the rules of its game say."""

    def __init__(self, reason: Denial, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    holder: Holder | None = None
    bot: str | None = None
    # The level of the bot that plays while the holder is away.
    stand_in: str | None = None
    # Marks the request that took the seat, so that its retry takes no second one.
    claim: str | None = None

    @property
    def open(self) -> bool:
        return self.holder is None and self.bot is None


@dataclass(frozen=True, slots=True)
class Clock:
    seconds: int
    # In seconds since the epoch, so that it means the same after a restart. None while the clock is not running.
    deadline: float | None = None
    expired: bool = False


@dataclass(frozen=True, slots=True)
class Takeback:
    """A request that waits for consent. The asker is the first of those who have agreed."""

    seat: int
    ply: int
    revision: int
    agreed: tuple[Holder, ...]
