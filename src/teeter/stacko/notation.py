"""Moves as text: `7b-a`, `7b-a=G` and `7b!`."""

import re
from functools import lru_cache
from typing import NamedTuple

from teeter.core.arguments import squeeze
from teeter.core.errors import BadMove

SLOTS = "abc"
_MOVE = re.compile(r"0*([0-9]{1,9})([ABC])(?:-([ABC])(?:=([RYGB]))?|!)")


class Move(NamedTuple):
    place: int  # Three to a level, from 0 at the table.
    slot: int | None  # Where the block goes on top; None if the tower falls.
    call: str | None
    text: str


def place_name(place: int) -> str:
    return f"{place // 3 + 1}{SLOTS[place % 3]}"


@lru_cache(maxsize=4096)
def write(place: int, slot: int | None, call: str | None = None) -> str:
    if slot is None:
        return f"{place_name(place)}!"
    placing = f"{place_name(place)}-{SLOTS[slot]}"
    return with_call(placing, call) if call else placing


def with_call(placing: str, call: str) -> str:
    return f"{placing}={call}"


def parse(written: object) -> Move:
    """Reads a move in any letter case and with any spaces."""
    # Only short texts are remembered, so that the cache stays small whatever comes in.
    short = isinstance(written, str) and len(written) <= 8
    move = _parse(written if short else squeeze(written))
    if move is None:
        raise BadMove(written, "7b-a")
    return move


def parse_place(written: object) -> int:
    """Reads a place alone, such as `7b`."""
    move = _parse(squeeze(written) + "!")
    if move is None:
        raise BadMove(written, "7b")
    return move.place


@lru_cache(maxsize=4096)
def _parse(written: str) -> Move | None:
    found = _MOVE.fullmatch(squeeze(written))
    if not found:
        return None
    level, source, target, call = found.groups()
    place = 3 * (int(level) - 1) + "ABC".index(source)
    slot = "ABC".index(target) if target else None
    return Move(place, slot, call, write(place, slot, call))
