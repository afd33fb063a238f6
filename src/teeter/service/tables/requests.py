"""The requests that a table takes."""

from dataclasses import dataclass
from typing import Annotated, Any

from teeter.bots import LEVELS
from teeter.core import Json
from teeter.core.shapes import Closed, Field, one_of
from teeter.service.files import GameName
from teeter.service.tables.players import ANIMALS, COLOURS

BotLevel = Annotated[str, one_of(LEVELS)]
Version = Annotated[int, Field("The `version` of the view that this request answers.", minimum=0)]
Runner = Annotated[str, Field("A random id of one browser tab.", pattern=r"^[!-~]{1,64}$")]


Animal = Annotated[str, one_of(ANIMALS)]
PlayerColour = Annotated[str, one_of(COLOURS)]


@dataclass(frozen=True, kw_only=True)
class _Looks(Closed):
    animal: Animal | None = None
    colour: Annotated[PlayerColour | None, Field("If another player has it, a free one is given.")] = None
    help: Annotated[bool | None, Field("The helping hand, in Stacko by hand.")] = None


@dataclass(frozen=True)
class PlayerRequest(_Looks):
    """What is left out stays as it is."""

    name: str | None = None


@dataclass(frozen=True)
class SeatRequest(_Looks):
    name: Annotated[str | None, Field("A person, whose seat the new token holds.")] = None
    bot: BotLevel | None = None
    open: Annotated[bool | None, Field("The seat is left for someone to join.")] = None

    def __post_init__(self) -> None:
        if bool(self.open) == (self.name is not None or self.bot is not None):
            raise ValueError("a seat needs a `name` or a `bot`, or else `open`")


@dataclass(frozen=True)
class TurnRequest(Closed):
    """A half-made move in `hands`, as a view's `board.hands` shows it."""

    poses: list[Any] | None = None
    drawn: Annotated[str, Field(maxLength=100)] | None = None
    toppled: Annotated[str, Field(maxLength=100)] | None = None


@dataclass(frozen=True)
class TableRequest(Closed):
    """Either `game` with `seats`, or a `record` to go on from."""

    game: GameName | None = None
    options: Json | None = None
    seats: Annotated[list[SeatRequest], Field(maxItems=10)] | None = None
    record: Json | None = None
    clock: Annotated[int, Field("Seconds for each move. Default: no clock.", minimum=5, maximum=3600)] | None = None
    hints: Annotated[bool | None, Field("Allow hints between people on different devices.")] = None
    turn: TurnRequest | None = None

    def __post_init__(self) -> None:
        if self.record is None and (self.game is None or self.seats is None):
            raise ValueError("give `game` and `seats`, or a `record`")
        if self.record is not None and (self.options or self.game not in (None, self.record.get("game"))):
            raise ValueError("a `record` brings its own game and options")


@dataclass(frozen=True)
class JoinRequest(_Looks):
    name: Annotated[str, Field(examples=["Bo"])]
    seat: Annotated[int | None, Field("Default: the first open seat.")] = None
    key: (
        Annotated[str, Field("A random secret. A retry with it gets the same seat.", minLength=8, maxLength=200)] | None
    ) = None


@dataclass(frozen=True)
class BotRequest(Closed):
    bot: Annotated[BotLevel | None, Field("The bot that is to play this seat, or null to take one's own seat back.")]


@dataclass(frozen=True)
class LeaseRequest(Closed):
    runner: Runner


@dataclass(frozen=True)
class RetryRequest(Closed):
    ply: Annotated[int, Field("The move to try again, counting from 1.", minimum=1)]
    game: Annotated[int, Field("The number of an earlier game at this table.", minimum=1)] | None = None


# The requests below are stored as receipts, so the names and the order of their fields must stay.


@dataclass(frozen=True)
class MoveRequest(Closed):
    version: Version
    move: Annotated[str, Field(maxLength=100, examples=["7b-a", "ES@b3.1"])]
    motion: Annotated[Json | None, Field("Needed in Stacko's mode `hands`, and refused elsewhere.")] = None
    runner: Runner | None = None


@dataclass(frozen=True)
class TouchRequest(Closed):
    version: Version
    place: Annotated[str, Field(maxLength=100, examples=["7b"])]
    poses: Annotated[list[Any] | None, Field("The tower at rest after a nudge, by block id.")] = None
    drawn: Annotated[bool | None, Field("The block is more than a third out.")] = None
    toppled: Annotated[bool | None, Field("The tower has begun to fall.")] = None
    runner: Runner | None = None

    def __post_init__(self) -> None:
        if self.poses is None and not self.drawn and not self.toppled:
            raise ValueError("a touch needs `poses`, `drawn` or `toppled`")


@dataclass(frozen=True)
class TakebackRequest(Closed):
    version: Version | None = None
    revision: Annotated[int, Field("The `revision` of that view.", minimum=0)] | None = None
    decline: Annotated[bool | None, Field("Refuse or withdraw the request that is waiting.")] = None


@dataclass(frozen=True)
class ResignRequest(Closed):
    version: Version | None = None
    seat: Annotated[int | None, Field("Default: the token's seat to move, or else its first.")] = None


@dataclass(frozen=True)
class RematchRequest(Closed):
    version: Version | None = None
    first: Annotated[int | None, Field("The seat that becomes seat 0. Default: nobody changes seat.")] = None
    ask: Annotated[bool | None, Field("Start only once everyone else who is playing has asked too.")] = None
    decline: Annotated[bool | None, Field("Refuse or withdraw the rematch that has been asked for.")] = None


Change = MoveRequest | TouchRequest | TakebackRequest | ResignRequest | RematchRequest
