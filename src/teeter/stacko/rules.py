"""The rules of Stacko, as a position that a move turns into the next."""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import product
from operator import getitem, iadd, itemgetter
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
    filled,
    sieves,
    takeable_faces,
)
from teeter.stacko.notation import Move, place_name, with_call, write

_OPEN_LEVEL = bytes(3)
_WILD_CODE = CODES[WILD]
_GAP, _BARRED, _TAKEABLE, _TAKEABLE_WILD, _HOLDING = range(
    5
)  # Marks: all that the legal moves need to know of a place.
_MERGE = 1 << 16 | 4 << 8 | 16  # Multiplying by this turns each three marks into a number in base 4.
_make = tuple.__new__  # Twice as fast as a named tuple's own constructor.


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
        _, match, faces, _, seat, _, demand, _, by_hand = self
        if seat is None:
            return []
        in_reach = faces[:-6]
        marks = in_reach.translate(_marks(takeable_faces(demand, in_reach), match))
        size = len(marks)
        pick, levels = _tower_moves(size, filled(faces[-3:]), by_hand)
        numbers = pick((int.from_bytes(marks) * _MERGE).to_bytes(size + 2))
        return reduce(iadd, map(getitem, levels, numbers), [])

    def play(self, move: Move) -> "Position":
        players, match, old_faces, old_blocks, seat, direction, met, _, by_hand = self
        place, slot, call, text = move
        if seat is None:
            raise IllegalMove(text, Reason.GAME_OVER)
        top = len(old_faces) - 3
        matches = 0 <= place < top - 3 and sieves(met)[0][old_faces[place]]  # The usual case needs no more checks.
        # By hand, testing any block may bring the tower down.
        if not matches and (reason := self.barred(place, taking=slot is not None or not by_hand)):
            raise IllegalMove(text, reason)
        if not by_hand and (slot is None) != (not is_spare(old_faces, place)):
            raise IllegalMove(text, Reason.STANDS if slot is None else Reason.FALLS)
        faces, blocks = bytearray(old_faces), bytearray(old_blocks)
        code, block = faces[place], blocks[place]
        face = FACES[code]
        faces[place] = blocks[place] = 0
        if slot is None:
            fall = Last(seat, move, block, face, None, None)
            return self._replace(faces=bytes(faces), blocks=bytes(blocks), to_move=None, last=fall)

        target = top + slot
        if faces[target]:
            raise IllegalMove(text, Reason.OCCUPIED)
        if _calls(code, match) == (call is None):
            raise IllegalMove(text, Reason.BAD_CALL)
        faces[target], blocks[target] = code, block
        if faces[-1] and faces[-2] and faces[-3]:
            faces += _OPEN_LEVEL
            blocks += _OPEN_LEVEL
        demand, effect, steps = _sequel(match, met, face, call)
        if effect == "reverse" and players > 2:
            direction = -direction
        to_move = (seat + steps * direction) % players
        last = _make(Last, (seat, move, block, face, target, effect))
        return _make(Position, (players, match, bytes(faces), bytes(blocks), to_move, direction, demand, last, by_hand))

    def barred(self, place: int, taking: bool) -> Reason | None:
        """Why the block at `place` may not be touched or, with `taking`, be taken."""
        faces, in_reach = self.faces, self.in_reach
        if not (0 <= place < len(faces) and faces[place]):
            return Reason.NO_BLOCK
        if place >= len(in_reach):
            return Reason.TOO_HIGH
        if taking and not takeable_faces(self.demand, in_reach)[faces[place]]:
            return Reason.NO_MATCH
        return None


def is_spare(faces: bytes, place: int) -> int:
    """True if the level stands without this block: it keeps its middle, or both its sides."""
    slot = place % 3
    return faces[place - 1] and faces[place + 1] if slot == 1 else faces[place - slot + 1]


def _calls(code: int, match: str) -> bool:
    """Whether a colour is named when this face is placed."""
    return code == _WILD_CODE and match != "off"


@cache
def _marks(takeable: bytes, match: str) -> bytes:
    """A table for `bytes.translate` that turns each face's code into its mark."""
    marks = [_BARRED if not takeable[code] else _TAKEABLE + _calls(code, match) for code in range(1, 256)]
    return bytes([_GAP, *marks])


_LevelMoves = list[tuple[str, ...]]  # For each way of marking a level, the moves that take from it, sorted.


@cache
def _tower_moves(places: int, top: bytes, by_hand: bool) -> tuple[Callable[[bytes], Sequence[int]], list[_LevelMoves]]:
    """What picks each level's number from the merged marks, and each level's moves. Both go in the moves' order.

    `top` tells which slots of the level being built are filled.
    """
    firsts = sorted(range(0, places, 3), key=place_name)
    # The extra index makes the result a tuple even for a single level.
    return itemgetter(*[first + 2 for first in firsts], 0), [_level_moves(first, top, by_hand) for first in firsts]


@cache
def _level_moves(first: int, top: bytes, by_hand: bool) -> _LevelMoves:
    a, b, c = (_place_moves(first + slot, top, by_hand) for slot in range(3))
    return [a[left] + b[middle] + c[right] for left, middle, right in _judged_levels(by_hand)]


@cache
def _judged_levels(by_hand: bool) -> list[list[int]]:
    """Every way of marking a level, in the order of their numbers, with _HOLDING where a taking topples the tower."""
    return [
        [
            _HOLDING if mark >= _TAKEABLE and not (by_hand or is_spare(marks, slot)) else mark
            for slot, mark in enumerate(marks)
        ]
        for marks in map(bytes, product(range(4), repeat=3))
    ]


def _place_moves(place: int, top: bytes, by_hand: bool) -> dict[int, tuple[str, ...]]:
    toppling = (write(place, None),)
    nudging = toppling if by_hand else ()
    placings = [write(place, slot) for slot in range(3) if not top[slot]]
    callings = [with_call(placing, colour) for placing in placings for colour in sorted(COLOURS)]
    return {
        _GAP: (),
        _BARRED: nudging,
        _TAKEABLE: (*nudging, *placings),
        _TAKEABLE_WILD: (*nudging, *callings),
        _HOLDING: toppling,
    }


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
