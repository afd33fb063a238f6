"""Shows a position: as JSON for the page, as text, and as SVG."""

from teeter.core import svg
from teeter.stacko.blocks import FACES, NUMBERS, lapses
from teeter.stacko.notation import SLOTS, place_name
from teeter.stacko.rules import Position
from teeter.stacko.shapes import Demand, StackoBlock, StackoBoard, StackoMove

_COLOUR_NAMES = {"R": "red", "Y": "yellow", "G": "green", "B": "blue"}
_SYMBOL_NAMES = {"R": "Reverse", "S": "Skip"}
_FILLS = {"R": "#f08a7e", "Y": "#f5d762", "G": "#86cc8f", "B": "#88b6ee", "W": "#c9a8e8"}
_CAPTION_WIDTH = 400


def board(position: Position) -> StackoBoard:
    return {
        "levels": _levels(position),
        "reach": len(position.in_reach) // 3,
        "demand": demand(position),
        "direction": position.direction,
        "last": _last(position),
    }


def faces(position: Position) -> list[list[str | None]]:
    places = [FACES[code] or None for code in position.faces]
    levels = [places[start : start + 3] for start in range(0, len(places), 3)]
    return levels if any(levels[-1]) else levels[:-1]


def _levels(position: Position) -> list[list[StackoBlock | None]]:
    return [
        [
            StackoBlock(id=position.blocks[place], face=face) if face else None
            for place, face in enumerate(level, 3 * row)
        ]
        for row, level in enumerate(faces(position))
    ]


def demand(position: Position) -> Demand:
    colour, mark, owed = position.demand
    playing = position.to_move is not None
    return {
        "colour": colour,
        "number": int(mark) if mark and mark in NUMBERS else None,
        "symbol": mark if mark in _SYMBOL_NAMES else None,
        "owed": owed,
        "lapsed": playing and lapses(position.demand, position.in_reach),
    }


def _last(position: Position) -> StackoMove | None:
    if (last := position.last) is None:
        return None
    next_seat = (last.seat + position.direction) % position.players
    return {
        "block": {"id": last.block, "face": last.face},
        "from": place_name(last.move.place),
        "to": None if last.target is None else place_name(last.target),
        "effect": last.effect,
        "call": last.move.call,
        "skipped": next_seat if last.effect == "skip" and position.players > 1 else None,
    }


def picture(position: Position) -> str:
    rows = [
        f"{number:2}  " + " ".join(f"{face or '..':2}" for face in level)
        for number, level in enumerate(faces(position), 1)
    ]
    return "\n".join([*(row.rstrip() for row in reversed(rows)), "    a  b  c", _caption(position)])


def _caption(position: Position) -> str:
    if position.to_move is None:
        return "The tower fell"
    colour, mark, owed = position.demand
    if colour is None:
        return "Take any block"
    wanted = _COLOUR_NAMES[colour]
    if owed:
        wanted += f" and numbered ({owed} owed)"
    elif mark:
        wanted += f" or {_SYMBOL_NAMES.get(mark, mark)}"
    lapsed = lapses(position.demand, position.in_reach)
    return f"Nothing in reach is {wanted}: the demand lapses" if lapsed else f"Take {wanted}"


def drawing(position: Position, state: str, width: int) -> str:
    levels, width, caption = faces(position), max(width, _CAPTION_WIDTH), _caption(position)
    left, foot = width // 2 - 54, 6 + 18 * len(levels)
    shapes = []
    for number, level in enumerate(levels, 1):
        y = foot - 18 * number
        shapes.append(svg.label(left - 14, y + 9, str(number)))
        shapes += [
            svg.tile(left + 36 * slot, y, 36, 18, _FILLS[face[0]], face) for slot, face in enumerate(level) if face
        ]
    shapes += [svg.label(left + 36 * slot + 18, foot + 8, letter) for slot, letter in enumerate(SLOTS)]
    return svg.drawing(f"Stacko. {caption}", width, foot + 20, shapes, [caption, state])
