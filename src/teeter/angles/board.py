"""Shows a position: as JSON for the page, as text, and as SVG."""

from collections.abc import Sequence
from itertools import product

from teeter.angles.geometry import CARDS, FLOORS, SIDE, Cube, placements
from teeter.angles.public import PublicHand, PublicPosition
from teeter.angles.shapes import AnglesBoard, AnglesMove, Lift
from teeter.angles.tower import open_way, room
from teeter.core import svg


def board(position: PublicPosition) -> AnglesBoard:
    table = placements()
    shown = [card for hand in position.hands for card in hand.cards]
    placeable = room(position.tower, position.floors).placeable(shown)
    return {
        "blocks": [
            {"card": table[block].card, "cell": table[block].cell, "seat": seat}
            for block, seat in zip(position.tower, position.builders, strict=True)
        ],
        "hands": [
            {
                "cards": list(hand.cards),
                "size": hand.size,
                "bottom": list(hand.bottom),
                "placeable": [card for card in hand.cards if card in placeable],
                "out": hand.out,
            }
            for hand in position.hands
        ],
        "last": _last(position),
        "passes": [{"seat": seat, "why": why, "card": card} for seat, why, card in position.passes],
    }


def _last(position: PublicPosition) -> AnglesMove | None:
    if position.last is None:
        return None
    move, (placed, lifted) = position.last
    rest = [block for block in position.tower if block not in (placed, lifted)]
    lift = None
    if lifted is not None:
        out, back = open_way(rest, lifted), open_way([*rest, placed], lifted)
        assert out and back
        lift = Lift(card=placements()[lifted].card, out=out, back=back)
    way = open_way(rest, placed)
    assert way
    return {"card": move.card, "cell": move.cell, "miss": move.miss, "way": way, "lift": lift}


def _cards_by_cube(position: PublicPosition) -> dict[Cube, str]:
    table = placements()
    return {cube: table[block].card for block in position.tower for cube in table[block].cubes}


def picture(position: PublicPosition, players: Sequence[str]) -> str:
    """The floors side by side, each seen from the sky with north at the top."""
    cards = _cards_by_cube(position)
    floors = range(max((z for _, _, z in cards), default=0) + 1)
    lines = ["   " + "  ".join(f"floor {z + 1}    " for z in floors)]
    for y in reversed(range(SIDE)):
        rows = (" ".join(cards.get((x, y, z), "..") for x in range(SIDE)) for z in floors)
        lines.append(f"{y + 1}  " + "  ".join(rows))
    lines.append("   " + "  ".join("a  b  c  d " for _ in floors))
    return "\n".join(line.rstrip() for line in [*lines, *_notes(position, players)])


def _notes(position: PublicPosition, players: Sequence[str]) -> list[str]:
    top = [f"The top floor is floor {position.floors}"] if position.floors < FLOORS else []
    return [*top, *(f"{name}: {_held(hand)}" for name, hand in zip(players, position.hands, strict=True))]


def _held(hand: PublicHand) -> str:
    under = hand.size - len(hand.cards)
    cards = " ".join(hand.cards) or "no cards"
    return cards + (f" and {under} more" if under else "") + (" (out)" if hand.out else "")


def drawing(position: PublicPosition, players: Sequence[str], state: str, width: int) -> str:
    cards, size = _cards_by_cube(position), 24
    pitch, foot = SIDE * size + 10, (SIDE + 1) * size
    longest_hand = svg.LETTER * max(map(len, players)) + 22 * len(CARDS) // len(players) + 60
    width = max(width, longest_hand, position.floors * pitch + 30)
    left = (width - position.floors * pitch) // 2 + 10
    shapes = [svg.label(left + z * pitch + 2 * size, 12, f"floor {z + 1}") for z in range(position.floors)]
    shapes += [svg.label(left - 10, foot - y * size - size // 2, str(y + 1)) for y in range(SIDE)]
    for x, z in product(range(SIDE), range(position.floors)):
        west = left + z * pitch + x * size
        shapes.append(svg.label(west + size // 2, foot + 8, "abcd"[x]))
        for y in range(SIDE):
            card = cards.get((x, y, z), "")
            # Steps of 7 in 24 put cards that sort together far apart on the colour wheel.
            fill = f"hsl({CARDS.index(card) * 105 % 360},60%,75%)" if card else "#e9e2d3"
            shapes.append(svg.tile(west, (SIDE - y) * size, size, size, fill, card))
    return svg.drawing("Angles, floor by floor", width, foot + 20, shapes, [*_notes(position, players), state])
