"""The rules of Stacko, as a position that a move turns into the next."""

from collections.abc import Sequence
from functools import cache
from itertools import compress, count
from typing import NamedTuple

from teeter.core.errors import IllegalMove, Reason
from teeter.stacko.blocks import (
    CODES,
    COLOURS,
    DRAW_TWO,
    FACES,
    NUMBERS,
    REVERSE,
    SKIP,
    WILD,
    Demand,
    takeable,
)
from teeter.stacko.notation import Move, write

_OPEN_LEVEL = bytes(3)
_WILD_CODE = CODES[WILD]


class Last(NamedTuple):
    """The move that led to a position."""

    seat: int
    move: Move
    block: int
    face: str
    target: int | None  # The place where the block now lies; None if the tower fell.
    effect: str | None


class Position(NamedTuple):
    """`faces` and `blocks` hold a byte per place, bottom first; a face of 0 is a gap.

    Their last level is the one being built: an empty one is added as soon as it is full.
    """

    players: int
    match: str
    faces: bytes
    blocks: bytes  # Each block's place in the tower as dealt.
    to_move: int | None = 0
    direction: int = 1
    demand: Demand = Demand()
    last: Last | None = None
    by_hand: bool = False  # Physics says whether the tower falls, and not `is_spare`.

    @classmethod
    def start(cls, players: int, match: str, faces: Sequence[str]) -> "Position":
        codes = bytes(CODES[face] for face in faces)
        return cls(players, match, codes + _OPEN_LEVEL, bytes(range(len(codes))) + _OPEN_LEVEL)

    @property
    def in_reach(self) -> bytes:
        """The faces below the highest full level."""
        return self.faces[:-6]

    def winners(self) -> list[int]:
        if self.to_move is not None or self.last is None:
            return []
        return [seat for seat in range(self.players) if seat != self.last.seat]

    def legal_moves(self) -> list[str]:
        if self.to_move is None:
            return []
        faces = self.faces
        free = not faces[-3], not faces[-2], not faces[-1]
        moves: list[str] = []
        for place in compress(count(), takeable(self.demand, self.in_reach)):
            if self.by_hand or is_spare(faces, place):
                moves += _placings(place, free, faces[place] == _WILD_CODE and self.match != "off")
            else:
                moves.append(_toppling(place))
        if self.by_hand:
            moves += map(_toppling, compress(count(), self.in_reach))
        moves.sort()
        return moves

    def play(self, move: Move) -> "Position":
        seat = self.to_move
        if seat is None:
            raise IllegalMove(move.text, Reason.GAME_OVER)
        if reason := self._refusal(move):
            raise IllegalMove(move.text, reason)
        faces, blocks = bytearray(self.faces), bytearray(self.blocks)
        code, block = faces[move.place], blocks[move.place]
        face = FACES[code]
        faces[move.place] = blocks[move.place] = 0
        if move.slot is None:
            fall = Last(seat, move, block, face, None, None)
            return self._replace(faces=bytes(faces), blocks=bytes(blocks), to_move=None, last=fall)

        target = len(faces) - 3 + move.slot
        faces[target], blocks[target] = code, block
        if all(faces[-3:]):
            faces += _OPEN_LEVEL
            blocks += _OPEN_LEVEL
        demand, effect, steps = _sequel(self.match, self.demand, face, move.call)
        direction = -self.direction if effect == "reverse" and self.players > 2 else self.direction
        to_move = (seat + steps * direction) % self.players
        last = Last(seat, move, block, face, target, effect)
        return Position(
            self.players, self.match, bytes(faces), bytes(blocks), to_move, direction, demand, last, self.by_hand
        )

    def barred(self, place: int, taking: bool) -> Reason | None:
        """Why the block at `place` may not be touched or, with `taking`, be taken."""
        faces, in_reach = self.faces, self.in_reach
        if not (0 <= place < len(faces) and faces[place]):
            return Reason.NO_BLOCK
        if place >= len(in_reach):
            return Reason.TOO_HIGH
        if taking and not takeable(self.demand, in_reach)[place]:
            return Reason.NO_MATCH
        return None

    def _refusal(self, move: Move) -> Reason | None:
        faces, place = self.faces, move.place
        # By hand, testing any block may bring the tower down.
        if reason := self.barred(place, taking=move.slot is not None or not self.by_hand):
            return reason
        if move.slot is None:
            return Reason.STANDS if not self.by_hand and is_spare(faces, place) else None
        if not (self.by_hand or is_spare(faces, place)):
            return Reason.FALLS
        if faces[move.slot - 3]:
            return Reason.OCCUPIED
        call_due = faces[place] == _WILD_CODE and self.match != "off"
        return None if call_due == (move.call is not None) else Reason.BAD_CALL


def is_spare(faces: bytes, place: int) -> int:
    """True if the level stands without this block: it keeps its middle, or both its sides."""
    slot = place % 3
    return faces[place - 1] and faces[place + 1] if slot == 1 else faces[place - slot + 1]


@cache
def _placings(place: int, free: tuple[bool, ...], calls: bool) -> tuple[str, ...]:
    colours = list(COLOURS) if calls else [""]
    return tuple(write(place, slot, call) for slot in compress(count(), free) for call in colours)


@cache
def _toppling(place: int) -> str:
    return write(place, None)


@cache
def _sequel(match: str, met: Demand, face: str, call: str | None) -> tuple[Demand, str | None, int]:
    """What placing `face` brings: the next demand, its effect, and how many seats play moves on."""
    if match == "off":
        return Demand(), None, 1
    if met.owed == 2:
        return met._replace(owed=1), None, 0
    if met.owed == 1:
        return Demand(call or face[0]), None, 1
    if face == WILD:
        return Demand(call), "wild", 1
    colour, mark = face[0], face[1]
    if mark in NUMBERS:
        return Demand(colour, mark), None, 1
    if mark == DRAW_TWO:
        return Demand(colour, owed=2), "draw-two", 1
    effect, steps = {REVERSE: ("reverse", 1), SKIP: ("skip", 2)}[mark]
    return Demand(colour, mark if match == "symbols" else None), effect, steps
