"""The shapes of requests and answers. They check what comes in, and make the OpenAPI page."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from teeter.bots import LEVELS
from teeter.learn.course import Switches


def _known_level(level: str) -> str:
    if level not in LEVELS:
        raise ValueError(f"`bot` must be one of {', '.join(LEVELS)}")
    return level


Level = Annotated[str, AfterValidator(_known_level), Field(json_schema_extra={"enum": [*LEVELS]})]
Version = Annotated[int, Field(ge=0, description="The `version` of the view that this request answers.")]
Runner = Annotated[str, Field(pattern=r"^[!-~]{1,64}$", description="A random id of one browser tab.")]


class Strict(BaseModel):
    """A misspelt key or a number in quotes is a mistake to report, not to guess at."""

    model_config = ConfigDict(strict=True, extra="forbid")


class SeatRequest(Strict):
    name: str | None = Field(default=None, description="A person, whose seat the new token holds.")
    bot: Level | None = None
    open: bool | None = Field(default=None, description="Left for someone to join.")

    @model_validator(mode="after")
    def _person_bot_or_open(self) -> Self:
        if bool(self.open) == (self.name is not None or self.bot is not None):
            raise ValueError("a seat needs a `name` or a `bot`, or else `open`")
        return self


class TableRequest(Strict):
    """Either `game` with `seats`, or a `record` to go on from."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"game": "stacko", "seats": [{"name": "Ada"}, {"bot": "easy"}]}]}
    )

    game: Literal["stacko", "angles"] | None = None
    options: dict[str, Any] | None = None
    seats: list[SeatRequest] | None = Field(default=None, max_length=10)
    record: dict[str, Any] | None = None
    clock: int | None = Field(default=None, ge=5, le=3600, description="Seconds for each move. Default: no clock.")
    hints: bool | None = Field(default=None, description="Allow hints between people on different devices.")

    @model_validator(mode="after")
    def _game_or_record(self) -> Self:
        if self.record is None and (self.game is None or self.seats is None):
            raise ValueError("give `game` and `seats`, or a `record`")
        if self.record is not None and (self.options or self.game not in (None, self.record.get("game"))):
            raise ValueError("a `record` brings its own game and options")
        return self


class JoinRequest(Strict):
    name: str = Field(examples=["Bo"])
    seat: int | None = Field(default=None, description="Default: the first open seat.")
    key: str | None = Field(
        default=None, min_length=8, max_length=200, description="Random and secret. A retry with it gets the same seat."
    )


class BotRequest(Strict):
    bot: Level | None = Field(description="The bot that is to play this seat, or null to take one's own seat back.")


class MoveRequest(Strict):
    version: Version
    move: str = Field(max_length=100, examples=["7b-a", "ES@b3.1"])
    motion: dict[str, Any] | None = Field(default=None, description="Needed in Stacko's `hands`, refused elsewhere.")
    runner: Runner | None = None


class TouchRequest(Strict):
    version: Version
    place: str = Field(max_length=100, examples=["7b"])
    poses: list[Any] | None = Field(default=None, description="The tower at rest after a nudge, by block id.")
    drawn: bool | None = Field(default=None, description="The block has passed the one-third mark.")
    toppled: bool | None = Field(default=None, description="The tower has begun to fall.")
    runner: Runner | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.poses is None and not self.drawn and not self.toppled:
            raise ValueError("a touch needs `poses`, `drawn` or `toppled`")
        return self


class LeaseRequest(Strict):
    runner: Runner


class TakebackRequest(Strict):
    version: Version | None = None
    revision: int | None = Field(default=None, ge=0, description="The `revision` of that view.")
    decline: bool | None = Field(default=None, description="Refuse or withdraw the request that is waiting.")


class ResignRequest(Strict):
    version: Version | None = None
    seat: int | None = Field(default=None, description="Default: the token's seat to move, else its first.")


class RematchRequest(Strict):
    version: Version | None = None
    first: int | None = Field(default=None, description="The seat that becomes seat 0. Default: nobody changes seat.")


Change = MoveRequest | TouchRequest | TakebackRequest | ResignRequest | RematchRequest


class LessonSwitches(Strict):
    flat: bool = Switches.flat
    side: Literal["words", "picture"] = Switches.side
    compass: bool = Switches.compass
    fixed_camera: bool = Switches.fixed_camera
    tasks: int = Field(default=Switches.tasks, ge=1, le=40)

    def chosen(self) -> Switches:
        return Switches(**self.model_dump())


class NewTable(BaseModel):
    id: str
    token: str = Field(description="Holds every named seat. It is shown only this once.")


class Joined(BaseModel):
    seat: int
    token: str


class Found(BaseModel):
    id: str


class SeatView(BaseModel):
    name: str
    bot: str | None
    open: bool
    stand_in: str | None = Field(description="The level of the bot that plays while this person is away.")


class ClockView(BaseModel):
    seconds: int
    left_ms: int | None = Field(description="Null while the clock is not running.")


class EndView(BaseModel):
    seat: int
    reason: Literal["resign", "forfeit"]


class TakebackView(BaseModel):
    possible: bool
    agreed: list[int]
    asked_by: int | None


class View(BaseModel):
    id: str
    code: str
    game: Literal["stacko", "angles"]
    version: int = Field(description="Rises with every change to the game.")
    revision: int = Field(description="Rises with every stored change to the table.")
    game_number: int = Field(description="1 for a table's first game; each rematch adds one.")
    options: dict[str, Any]
    seats: list[SeatView]
    you: list[int] = Field(description="The seats that the caller's token holds.")
    host: bool = Field(description="Whether the caller's token is the creator's.")
    moves: list[str]
    movers: list[int] = Field(description="Who made each move.")
    to_move: int | None
    bot_to_move: str | None = Field(description="A bot's seat, a stand-in, or a clock that has run out.")
    clock: ClockView | None
    hints: bool = Field(description="Whether the seat to move may ask for a hint.")
    legal: list[str]
    over: bool
    winners: list[int]
    end: EndView | None
    takeback: TakebackView
    board: dict[str, Any] = Field(description="The tower and the hands, as the page draws them.")


class Lease(BaseModel):
    version: int
    level: str
    moves: list[str] = Field(description="The placings that the bot is content with, best first.")
    seconds: int = Field(description="Ask again within this time to keep the lease.")


class Records(BaseModel):
    records: list[dict[str, Any]]


class Health(BaseModel):
    ok: bool


class Problem(BaseModel):
    reason: str = Field(description="A stable code, such as `stale-version` or `too-high`.")
    message: str
    tipping: list[str] = Field(default_factory=list, description="Angles, `falls`: the blocks that would tip.")
    barred: dict[str, list[str]] = Field(default_factory=dict, description="Angles, `no-way-in`: what bars each way.")
    block: int | None = Field(default=None, description="Stacko, `bad-poses`: the id of the block at fault.")
    place: str | None = Field(default=None, description="Stacko, `bad-poses`: where that block belongs.")
    cause: str | None = Field(default=None, description="Stacko, `bad-poses`: what is wrong with its pose.")
