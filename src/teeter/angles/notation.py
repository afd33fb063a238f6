"""Moves as text: `ES@b3.2`, with `=EN` for a miss and `^NU` for a lift."""

import re
from functools import cache
from typing import NamedTuple

from teeter.angles.geometry import CARDS, numbers
from teeter.core.arguments import squeeze
from teeter.core.errors import BadMove

_CARD = f"({'|'.join(CARDS)})"
_MOVE = re.compile(rf"{_CARD}@([A-D][1-4]\.[1-6])(?:={_CARD})?(?:\^{_CARD})?")


class Move(NamedTuple):
    card: str
    cell: str
    miss: str | None = None  # The orientation put down, if it is not the card's.
    lift: str | None = None

    @property
    def text(self) -> str:
        miss = f"={self.miss}" if self.miss else ""
        lift = f"^{self.lift}" if self.lift else ""
        return f"{self.card}@{self.cell}{miss}{lift}"

    @property
    def placed(self) -> str:
        """The plain move that puts a block down as this one does."""
        return f"{self.miss or self.card}@{self.cell}"


def parse(written: object) -> Move:
    """Reads a move in any letter case and with any spaces."""
    if isinstance(written, str) and written in numbers():
        return _plain(written)
    found = _MOVE.fullmatch(squeeze(written))
    if not found:
        raise BadMove(written, "ES@b3.2")
    card, cell, miss, lift = found.groups()
    return Move(card, cell.lower(), None if miss == card else miss, lift)


@cache
def _plain(written: str) -> Move:
    card, _, cell = written.partition("@")
    return Move(card, cell)
