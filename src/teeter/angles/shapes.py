"""Angles' options and board, as JSON."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from teeter.angles.geometry import WAYS
from teeter.core.shapes import Field


class AnglesOptions(TypedDict):
    """The first value of each option is its default. `floors` is left out when it is 6."""

    hand: Literal["spread", "pile"]
    stuck: Literal["pass", "out"]
    side: Literal["words", "picture"]
    reading: Literal["corner", "path"]
    floors: NotRequired[Literal["6", "3", "4", "5"]]


Way = Annotated[str, Field("The side from which a block slides in, or to which it slides out.", enum=[*WAYS])]


class AnglesBlock(TypedDict):
    card: str
    cell: Annotated[str, Field("The corner cube's cell, such as `b3.2`.")]
    seat: int


class AnglesHand(TypedDict):
    cards: Annotated[list[str], Field("Every card if they are spread. The top card of a pile.")]
    size: int
    bottom: Annotated[list[str], Field("The cards that were seen to go under the pile, upper first.")]
    placeable: Annotated[list[str], Field("Those of `cards` that have a place now.")]
    out: bool


class Lift(TypedDict):
    card: str
    out: Way
    back: Way


class AnglesMove(TypedDict):
    card: str
    cell: str
    miss: Annotated[str | None, Field("The orientation that was put down, if it was not the card's.")]
    way: Way
    lift: Lift | None


class PassedTurn(TypedDict):
    seat: int
    why: Annotated[str, Field(enum=["no-place", "to-bottom", "out"])]
    card: str | None


class AnglesBoard(TypedDict):
    blocks: Annotated[list[AnglesBlock], Field("In the order in which they were placed.")]
    hands: list[AnglesHand]
    last: AnglesMove | None
    passes: Annotated[list[PassedTurn], Field("The turns that passed by themselves since the last move.")]
