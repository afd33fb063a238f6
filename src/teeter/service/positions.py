"""A game's position as JSON. Tables and puzzles both show it this way."""

from typing import Annotated, Literal, cast

from typing_extensions import TypedDict

from teeter.angles.shapes import AnglesBoard, AnglesOptions
from teeter.core import View
from teeter.core.shapes import Field
from teeter.stacko.shapes import StackoBoard, StackoOptions


class _Play(TypedDict):
    moves: list[str]
    movers: Annotated[list[int], Field("The seat that made each move.")]
    to_move: int | None
    legal: list[str]
    over: bool
    winners: list[int]


class StackoPosition(_Play):
    game: Literal["stacko"]
    options: StackoOptions
    board: StackoBoard


class AnglesPosition(_Play):
    game: Literal["angles"]
    options: AnglesOptions
    board: AnglesBoard


Position = StackoPosition | AnglesPosition


def position_of(view: View) -> Position:
    """It is read from a view, so no hidden card gets out."""
    play = _Play(
        moves=view.moves,
        movers=view.movers,
        to_move=view.to_move,
        legal=view.legal_moves(),
        over=view.over,
        winners=view.winners,
    )
    return cast(Position, {"game": view.name, "options": view.options, **play, "board": view.board()})
