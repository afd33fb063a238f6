"""Bots in the mode `hands`. They only pick blocks: a simulated hand feels among those for a loose one."""

from teeter.core.arguments import choice, seeded
from teeter.core.errors import BadArgument
from teeter.core.protocol import View
from teeter.stacko import HandsView, notation
from teeter.stacko.blocks import COLOURS
from teeter.stacko.rules import is_spare

# How many blocks each level is willing to try.
_BLOCKS = {"random": 1, "easy": 3, "medium": 5, "hard": 8, "expert": 8}
# A level can give both its side blocks but only one middle block, so sides make a taller tower.
_SIDES_FIRST = ("hard", "expert")
LEVELS = tuple(_BLOCKS)


def shortlist(view: View, level: str, seed: int | None) -> list[str]:
    """Every placing of a few blocks, best block first. Once the tower is falling, the one move that is left."""
    level, rng = choice("level", level, LEVELS), seeded(seed)
    if not isinstance(view, HandsView):
        raise BadArgument("only-hands")
    if view.over:
        raise BadArgument("nothing-to-choose")
    # Drawn first, so that the colour stays the same once the list has narrowed to a drawn block.
    colour = rng.choice(COLOURS)
    placings: dict[int, list[str]] = {}
    for move in map(notation.parse, view.legal_moves()):
        if move.slot is not None and move.call in (None, colour):
            placings.setdefault(move.place, []).append(move.text)
    if not placings:
        return view.legal_moves()
    places = rng.sample(list(placings), len(placings))
    best = _ranked(places, view._position.faces, level)[: _BLOCKS[level]]
    return [move for place in best for move in placings[place]]


def _ranked(places: list[int], faces: bytes, level: str) -> list[int]:
    if safe := [place for place in places if is_spare(faces, place)]:
        return sorted(safe, key=lambda place: place % 3 == 1) if level in _SIDES_FIRST else safe
    return sorted(places, key=lambda place: faces[place - place % 3 :][:3].count(0) == 2)
