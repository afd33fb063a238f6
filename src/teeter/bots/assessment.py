"""What the searches share. For two players or more, their result is an `Analysis`, from `core/protocol.py`."""

from typing import Literal, NamedTuple

Strength = Literal["hard", "expert"]


class Outlook(NamedTuple):
    """The result for one player at Angles. The counts include the blocks already placed."""

    best: str
    blocks: float  # A line that was found reaches this many. With a pile, or from `medium`, it is an estimate.
    most: int  # Proved: no play places more.
    proved: bool  # `blocks` is reached for certain, and equals `most`.


def scaled(count: int, effort: float) -> int:
    """A part of a level's budget, at this effort."""
    return max(1, round(count * effort))
