"""A Stacko position and its rules, as the numbers that the search works on.

A state keeps only what can still matter: the demand, the highest full level (the cap), the level being
built, and the blocks in reach that can be spared. The others count only in the stock of each face, which
no move changes, and which tells whether a demand lapses.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np

from teeter.bots.stacko.solver.guessing import Style, new_guide
from teeter.bots.stacko.solver.two_players import BITS, COUNT, FACE, LEVELS, Rules
from teeter.jit.compiling import Ints
from teeter.stacko.blocks import CODES, COLOURS, NUMBERED, WILD, Demand
from teeter.stacko.notation import parse
from teeter.stacko.rules import Position, is_spare

_KEY_BITS = 58  # The keys of a state's 30 parts, at most, add up within an int64.
_ALIKE = bytes([0] + [1] * 255)


def state_of(position: Position) -> list[int]:
    faces = _faces(position)
    spare = bytes(face if is_spare(faces, place) else 0 for place, face in enumerate(faces[:-6]))
    levels = sorted(filter(None, (_level(spare[start : start + 3]) for start in range(0, len(spare), 3))))
    demand = _transitions(position.match)[0].index(position.demand)
    return [demand, _level(faces[-6:-3]), _level(faces[-3:]), len(levels), *levels]


def in_order(state: Ints) -> list[int]:
    """A state of the search, as `state_of` would write it."""
    return [*state[:LEVELS].tolist(), *sorted(state[LEVELS : LEVELS + state[COUNT]].tolist())]


def rules_of(position: Position, style: Style) -> Rules:
    demands, transitions = _transitions(position.match)
    stock = _faces(position)
    filters = [
        [(_mask(wanted), _mask(allowed), sum(map(stock.count, wanted))) for wanted, allowed in _filters(demand)]
        for demand in demands
    ]
    guide = new_guide(style, (_filters(demand)[0][1] for demand in demands))
    return Rules(np.array(filters, np.int64), transitions, _keys(), guide)


def _faces(position: Position) -> bytes:
    return position.faces.translate(_ALIKE) if position.match == "off" else position.faces


def _level(faces: bytes) -> int:
    a, b, c = faces
    return max(a, c) | b << BITS | min(a, c) << 2 * BITS


def _mask(codes: Iterable[int]) -> int:
    return sum(1 << code for code in codes)


@cache
def _filters(demand: Demand) -> list[tuple[set[int], set[int]]]:
    """The demand and what it lapses to: while a face of the first set is in reach, the second set may be taken."""
    every = set(CODES.values())
    matching = {code for face, code in CODES.items() if demand.met_by(face)}
    if demand.owed:
        numbered = {CODES[face] for face in NUMBERED}
        return [(matching, matching), (numbered, numbered), (every, every)]
    return [(matching, matching | {CODES[WILD]}), (every, every), (every, every)]


@cache
def _transitions(match: str) -> tuple[list[Demand], Ints]:
    """Every demand, and what each face brings under it, found by playing that face under the rules themselves."""
    demands, rows = [Demand()], []
    for demand in demands:  # The list grows as demands are found.
        row = np.full((FACE + 1, len(COLOURS)), -1, np.int64)
        for face, code in CODES.items():
            # In a tower of one face, that face either matches or the demand lapses.
            position = Position.start(2, match, [face] * 6)._replace(demand=demand)
            for call, move in enumerate(move for move in position.legal_moves() if move.startswith("1a-a")):
                after = position.play(parse(move))
                if after.demand not in demands:
                    demands.append(after.demand)
                row[code, call] = 2 * demands.index(after.demand) + (after.to_move == position.to_move)
        rows.append(row)
    return demands, np.array(rows)


@cache
def _keys() -> Ints:
    keys = np.random.default_rng(0).integers(1, 1 << _KEY_BITS, (COUNT + 1, 1 << 3 * BITS, 2), np.int64)
    keys[COUNT, 0] = 0  # A level with nothing to spare is no part of a state.
    return keys
