"""The one numbering of actions and layout of observations, which every environment shares.

Observations are flat, and are made from a view alone. The constants are offsets into them, for compiled code too.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teeter.angles.geometry import CARDS, CELLS, cell_index, move_names, placements
from teeter.core import BadArgument, Game, View
from teeter.core.arguments import whole
from teeter.core.errors import quote
from teeter.core.history import BaseGame, BaseView
from teeter.records.games import GAMES
from teeter.stacko import notation
from teeter.stacko.blocks import COLOURS, DRAW_TWO, FACES, NUMBERS, REVERSE, SKIP, WILD

Bytes = NDArray[np.int8]


class Encoding(ABC):
    """Turns moves into actions and views into arrays, for one game with one set of options."""

    dtype = np.dtype(np.int8)

    def __init__(self, game: str, size: str, moves: Sequence[str], high: Sequence[int]) -> None:
        self._title = f"{game}({size})"
        self.actions = len(moves)
        self.shape = (len(high),)
        self._game, self._moves, self._high = game, tuple(moves), bytes(high)
        self._numbers = {move: action for action, move in enumerate(moves)}

    @property
    def high(self) -> Bytes:
        """The greatest value of each entry of an observation. The least is 0."""
        return _array(bytearray(self._high))

    def action(self, move: str) -> int:
        """Raises BadMove if `move` is not notation, and BadArgument if it has no action."""
        action = self._numbers.get(GAMES[self._game]._spell(move).partition("^")[0])
        if action is None:
            raise BadArgument("no-action", value=quote(move))
        return action

    def move(self, action: Any) -> str:
        """Takes a whole number, or an array that holds just one. Raises BadArgument."""
        if isinstance(action, np.generic | np.ndarray) and action.size == 1:
            action = action.item()
        if type(action) is not int or not 0 <= action < self.actions:
            action = whole("action", action, range(self.actions))
        return self._moves[int(action)]

    def mask(self, view: Game | View) -> Bytes:
        """1 for each legal move of the seat to move."""
        mask, numbers = bytearray(self.actions), self._numbers
        try:
            for move in view.legal_moves():
                mask[numbers[move]] = 1
        except (AttributeError, KeyError):
            raise self._misfit(_view_of(view)) from None
        return _array(mask)

    def observe(self, view: Game | View, seat: int) -> Bytes:
        """What is public, with seats counted clockwise from `seat`."""
        seen = _view_of(view)
        if seen.name != self._game:
            raise self._misfit(seen)
        players = len(seen.players)
        if type(seat) is not int or not 0 <= seat < players:
            seat = whole("seat", seat, range(players))
        return _array(self._observe(seen, seat))

    def _misfit(self, view: BaseView[Any]) -> BadArgument:
        return BadArgument("not-a-choice", what="view", value=encoding_for(view)._title, choices=self._title)

    def _rows_to_come(self, game: Game) -> int:
        """How many rows the game's picture may still grow by."""
        return 0

    @abstractmethod
    def _observe(self, view: BaseView[Any], seat: int) -> bytearray: ...


def _array(values: bytearray) -> Bytes:
    return np.frombuffer(values, np.int8)


def _view_of(source: object) -> BaseView[Any]:
    if isinstance(source, BaseView):
        return source
    if isinstance(source, BaseGame):
        return source.view(None)
    raise BadArgument("nothing-to-encode", value=quote(source))


# Angles. An action is a placement's number. Cells go by `cell_index`, cards by CARDS, and seats from the observer.
FILLED = 0  # For each cell, 1 if it is filled.
CARD_AT = FILLED + CELLS  # For each cell, 1 + the card of the block in it.
UNSEEN = CARD_AT + CELLS  # For each card, 1 if it lies in some pile and has never shown.
PILE, STUCK_IS_OUT, MOVER, BUILDER = range(UNSEEN + len(CARDS), UNSEEN + len(CARDS) + 4)  # Those two: 1 + a seat, or 0.
HANDS = BUILDER + 1  # A HAND for each seat, with these offsets:
SHOWN = 0  # For each card, 1 if it is spread or is the pile's top.
DEPTH = SHOWN + len(CARDS)  # For each card seen to go under the pile, how many lie above it.
HELD, OUT, HAND = range(DEPTH + len(CARDS), DEPTH + len(CARDS) + 3)

_CARD_NUMBERS = {card: number for number, card in enumerate(CARDS)}


class AnglesEncoding(Encoding):
    def __init__(self, players: int) -> None:
        cards, held = len(CARDS), len(CARDS) // players
        hand = [1] * cards + [held - 1] * cards + [held, 1]
        high = [1] * CELLS + [cards] * CELLS + [1] * cards + [1, 1, players, players] + hand * players
        super().__init__("angles", f"players={players}", move_names(), high)
        self._players = players
        self._blocks = [(1 + _CARD_NUMBERS[block.card], tuple(map(cell_index, block.cubes))) for block in placements()]

    def __reduce__(self) -> tuple[Any, ...]:
        return _angles, (self._players,)

    def _observe(self, view: BaseView[Any], seat: int) -> bytearray:
        position, options, players, seen = view._position, view.options, self._players, bytearray(self.shape[0])
        if len(position.hands) != players:
            raise self._misfit(view)
        for block in position.tower:
            card, cells = self._blocks[block]
            for cell in cells:
                seen[FILLED + cell], seen[CARD_AT + cell] = 1, card
        seen[PILE], seen[STUCK_IS_OUT] = options["hand"] == "pile", options["stuck"] == "out"
        seen[MOVER] = 0 if view.to_move is None else 1 + (view.to_move - seat) % players
        seen[BUILDER] = 1 + (position.builders[-1] - seat) % players if position.builders else 0
        known = {move[:2] for move in view.moves}
        for holder, hand in enumerate(position.hands):
            start = HANDS + HAND * ((holder - seat) % players)
            for card in hand.cards:
                seen[start + SHOWN + _CARD_NUMBERS[card]] = 1
            for depth, card in enumerate(hand.bottom, hand.size - len(hand.bottom)):
                seen[start + DEPTH + _CARD_NUMBERS[card]] = depth
            seen[start + HELD], seen[start + OUT] = hand.size, hand.out
            known.update(hand.cards, hand.bottom)
        for card in _CARD_NUMBERS.keys() - known:
            seen[UNSEEN + _CARD_NUMBERS[card]] = 1
        return seen


# Stacko. An action is `place << 4 | way`. Ways 0 to 2 are the slots, 3 is the fall, and `4 + 4 * slot + colour` calls.
WAYS = 16
# TURN is the seat to move, or the loser once the tower has FALLEN. HEIGHT counts the levels under the one being built.
PLAYERS, MATCH, TURN, REVERSED, FALLEN, HEIGHT, WANTED_COLOUR, WANTED_MARK, OWED = range(9)
# A colour for each place, and then a mark for each: 1 + the kernel's, so 5 and 8 for the Wild. 0 is a gap, or, in what
# is WANTED, none. The block that toppled the tower leaves a gap, and the demand stays as it was.
TOWER = OWED + 1

_MATCHES = GAMES["stacko"]._OPTIONS["match"]
_COLOURS = {None: 0} | {colour: number for number, colour in enumerate(COLOURS + WILD, 1)}
_MARKS = {None: 0} | {mark: number for number, mark in enumerate(NUMBERS + DRAW_TWO + REVERSE + SKIP + WILD, 1)}
_COLOUR_OF = bytes(_COLOURS[face[:1] or None] for face in FACES).ljust(256, b"\0")
_MARK_OF = bytes(_MARKS[face[-1:] or None] for face in FACES).ljust(256, b"\0")


class StackoEncoding(Encoding):
    def __init__(self, levels: int) -> None:
        # When a level is finished, it and the one below are full, and each other one keeps a block.
        height = 3 * levels - 4
        self._levels, self._places = levels, 3 * (height + 1)
        ways = [(0, None), (1, None), (2, None), (None, None), *((slot, call) for slot in range(3) for call in COLOURS)]
        moves = [notation.write(place, *way) for place in range(3 * (height - 1)) for way in ways]
        most = GAMES["stacko"]._PLAYERS[-1]
        high = [most, len(_MATCHES) - 1, most - 1, 1, 1, height, _COLOURS[WILD] - 1, _MARKS[WILD] - 1, 2]
        high += [_COLOURS[WILD]] * self._places + [_MARKS[WILD]] * self._places
        super().__init__("stacko", f"levels={levels}", moves, high)

    def __reduce__(self) -> tuple[Any, ...]:
        return _stacko, (self._levels,)

    def _rows_to_come(self, game: Game) -> int:
        return self._places // 3 - len(game.view(None).board()["levels"])

    def _observe(self, view: BaseView[Any], seat: int) -> bytearray:
        players, match, faces, _, to_move, direction, (colour, mark, owed), last, _ = view._position
        if len(faces) > self._places:
            raise self._misfit(view)
        turn = ((last.seat if to_move is None else to_move) - seat) % players
        state = players, _MATCHES.index(match), turn, direction < 0, to_move is None, len(faces) // 3 - 1
        tower: bytes = faces.ljust(self._places, b"\0")
        seen = bytearray((*state, _COLOURS[colour], _MARKS[mark], owed))
        return seen + tower.translate(_COLOUR_OF) + tower.translate(_MARK_OF)


@cache
def _angles(players: int) -> Encoding:
    return AnglesEncoding(players)


@cache
def _stacko(levels: int) -> Encoding:
    return StackoEncoding(levels)


def _stacko_for(view: BaseView[Any]) -> Encoding:
    if view.options["mode"] == "hands":
        raise BadArgument("research-hands")
    faces = view._position.faces
    return _stacko((len(faces) - faces.count(0) + 1) // 3)  # A fall takes one block away.


_ENCODINGS: dict[str, Callable[[BaseView[Any]], Encoding]] = {
    "angles": lambda view: _angles(len(view.players)),
    "stacko": _stacko_for,
}


def encoding_for(game: Game | View) -> Encoding:
    """The encoding of a game or a view, at any move. Raises BadArgument for Stacko in the mode `hands`."""
    view = _view_of(game)
    return _ENCODINGS[view.name](view)


def returns(game: Game | View) -> list[float]:
    """Each seat's rewards so far, summed. Alone, each block brings 1 as it is placed."""
    players, winners = len(game.players), game.winners
    if players == 1:
        return [float(len(_view_of(game)._position.tower))]
    if not winners:
        return [0.0] * players
    return [1 / len(winners) if seat in winners else -1 / (players - len(winners)) for seat in range(players)]
