"""What a search makes of a position. The searching levels play its `best`, and the coach explains it."""

from typing import Literal, NamedTuple

Strength = Literal["hard", "expert"]


class Assessment(NamedTuple):
    """The result for two players or more."""

    best: str
    chances: tuple[float, ...]  # Each seat's chance of being a winner, from 0 to 1.
    proved: bool  # The mover's chance is exactly 0 or 1, whatever the others do and whatever is hidden.


class Outlook(NamedTuple):
    """The result for one player at Angles. The counts include the blocks already placed."""

    best: str
    blocks: float  # A line that was found reaches this many. With a pile, or from `medium`, it is an estimate.
    most: int  # Proved: no play places more.
    proved: bool  # `blocks` is reached for certain, and equals `most`.


def scaled(count: int, effort: float) -> int:
    """A part of a level's budget, at this effort."""
    return max(1, round(count * effort))
