"""Stacko's options, board and motion, as JSON."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from teeter.core.shapes import Field, one_of
from teeter.stacko.blocks import COLOURS


class StackoOptions(TypedDict):
    """The first value of each option is its default."""

    mode: Literal["steady", "hands"]
    match: Literal["standard", "symbols", "off"]


Colour = Annotated[str, one_of(COLOURS)]


class StackoBlock(TypedDict):
    id: Annotated[int, Field("The block's index in the dealt tower, bottom first. It never changes.")]
    face: str


class Demand(TypedDict):
    """What the next block must be. With no colour, any block in reach will do."""

    colour: Colour | None
    number: int | None
    symbol: Annotated[str, Field("With `match: symbols`, any Reverse or any Skip matches too.", enum=["R", "S"])] | None
    owed: Annotated[int, Field("The blocks still owed to a Draw Two.", enum=[0, 1, 2])]
    lapsed: Annotated[bool, Field("No matching block is in reach, so the demand does not bind.")]


StackoMove = TypedDict(
    "StackoMove",
    {
        "block": StackoBlock,
        "from": Annotated[str, Field("A place, such as `7b`.")],
        "to": Annotated[str | None, Field("Null if the tower fell.")],
        "effect": Annotated[str, one_of(["skip", "reverse", "draw-two", "wild"])] | None,
        "call": Colour | None,
        "skipped": int | None,
    },
)


class TowerByHand(TypedDict):
    """The tower in the mode `hands`. Lengths are in millimetres, and lists go by block id."""

    thickness: list[float]
    poses: Annotated[list[list[float]] | None, Field("Null for a tower straight from the tray.")]
    drawn: Annotated[str | None, Field("The place of a block that is more than a third out.")]
    toppled: Annotated[str | None, Field("The place of the block that was being moved when the fall began.")]


class StackoBoard(TypedDict):
    levels: Annotated[list[list[StackoBlock | None]], Field("Bottom first. After a fall, as the tower last stood.")]
    reach: Annotated[int, Field("Levels 1 to `reach` are in reach.")]
    demand: Demand
    direction: Annotated[int, one_of([1, -1])]
    last: StackoMove | None
    hands: NotRequired[TowerByHand]


class Track(TypedDict):
    id: int
    keys: Annotated[list[list[float]], Field("Each is a time in milliseconds, followed by a pose.")]


class MoveMotion(TypedDict):
    """How a move by hand went. A pose is a centre and a quaternion."""

    poses: list[list[float]]
    tracks: list[Track]
    fall: NotRequired[Annotated[float, Field("When the tower began to fall.")]]
