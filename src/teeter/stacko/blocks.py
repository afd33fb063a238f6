"""The blocks' faces, and which of them meet a demand."""

from functools import cache
from typing import NamedTuple

COLOURS = "RYGB"
NUMBERS = "1234"
DRAW_TWO, REVERSE, SKIP = "D", "R", "S"
WILD = "W"

NUMBERED = tuple(colour + number for colour in COLOURS for number in NUMBERS)
ACTIONS = tuple(colour + action for colour in COLOURS for action in (DRAW_TWO, REVERSE, SKIP))
FULL_SET = (*NUMBERED, *NUMBERED, *ACTIONS, WILD)

# A face's code is its index here, so that a tower is `bytes` and matching it is one `translate`.
FACES = ("", *NUMBERED, *ACTIONS, WILD)
CODES = {face: code for code, face in enumerate(FACES) if face}


def stock(blocks: int) -> tuple[str, ...]:
    """The faces from which a tower of so many blocks is dealt."""
    # A plain tower may be taller than the set. Its faces mean nothing, so some just repeat.
    return (*FULL_SET, *NUMBERED)[: max(blocks, len(FULL_SET))]


class Demand(NamedTuple):
    """What the next block must be. With no colour, any block will do."""

    colour: str | None = None
    mark: str | None = None  # A number or a symbol that matches in any colour.
    owed: int = 0  # Blocks still owed to a Draw Two.

    def met_by(self, face: str) -> bool:
        """Whether `face` matches in its own right, as the Wild never does."""
        if self.colour is None:
            return True
        if self.owed:
            return face in NUMBERED and face[0] == self.colour
        return face != WILD and (face[0] == self.colour or face[1] == self.mark)


def _sieve(faces: list[str]) -> bytes:
    """A table for `bytes.translate` that turns these faces' codes into 1 and all others into 0."""
    return bytes(face in faces for face in FACES).ljust(256, b"\0")


_ANY = _sieve(list(CODES))
_ANY_NUMBERED = _sieve(list(NUMBERED))


@cache
def sieves(demand: Demand) -> tuple[bytes, bytes]:
    """For the faces that meet the demand, and for those that may be taken while it binds."""
    matching = [face for face in CODES if demand.met_by(face)]
    return _sieve(matching), _sieve(matching if demand.owed else [*matching, WILD])


def lapses(demand: Demand, in_reach: bytes) -> bool:
    return 1 not in in_reach.translate(sieves(demand)[0])


def filled(faces: bytes) -> bytes:
    """For each place, 1 if it holds a block."""
    return faces.translate(_ANY)


def takeable_faces(demand: Demand, in_reach: bytes) -> bytes:
    """For each face's code, 1 if a block in reach that has it may be taken."""
    matching, allowed = sieves(demand)
    if 1 in in_reach.translate(matching):
        return allowed
    return _ANY_NUMBERED if demand.owed and 1 in in_reach.translate(_ANY_NUMBERED) else _ANY


def takeable(demand: Demand, in_reach: bytes) -> bytes:
    """For each place in reach, 1 if its block may be taken."""
    return in_reach.translate(takeable_faces(demand, in_reach))
