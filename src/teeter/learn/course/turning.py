"""Directions, and the quarter turns that lead from one card to another."""

from functools import cache

from teeter.angles.geometry import CARDS

BEARINGS = "NESW"  # Clockwise, seen from the sky.
OPPOSITE = dict(zip("NESWUD", "SWNEDU", strict=True))
FLAT = tuple(card for card in CARDS if set(card) <= set(BEARINGS))
UPRIGHT = tuple(card for card in CARDS if card not in FLAT)

_RINGS = (BEARINGS, "UNDS", "UEDW")


def turned(directions: str, ring: str, quarters: int) -> str:
    """Each direction moved on so many places round a ring of four."""
    return "".join(ring[(ring.index(each) + quarters) % 4] if each in ring else each for each in directions)


@cache
def turns_from(card: str) -> dict[str, int]:
    """The fewest quarter turns to each card."""
    found, queue = {card: 0}, [card]
    for here in queue:
        for there in (turned(here, ring, quarters) for ring in _RINGS for quarters in (1, -1)):
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found
