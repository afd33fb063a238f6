"""What a table has besides its game."""

from dataclasses import dataclass

# Whoever is behind one token. A holder may have several seats, as a family on one device does.
Holder = int
# The table's creator, who need not have a seat.
HOST: Holder = 0
# Among those who are present, this stands for whoever only watches or reads the table.
ONLOOKER: Holder = -1


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    holder: Holder | None = None
    bot: str | None = None
    # The level of the bot that plays while the holder is away.
    stand_in: str | None = None
    # Marks the request that took the seat, so that its retry takes no second one.
    claim: str | None = None
    animal: str | None = None
    colour: str | None = None
    # Whether this player has the helping hand in Stacko by hand.
    help: bool = False
    # This player's seat in each earlier game, and the numbers of the earlier games that they won.
    earlier: tuple[int, ...] = ()
    won: tuple[int, ...] = ()
    # Set once this player agrees to a rematch: the seat that is to start it.
    rematch: int | None = None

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
