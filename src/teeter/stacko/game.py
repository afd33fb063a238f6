"""Stacko behind the `Game` protocol: its options, deal and record."""

import random
import re
from collections.abc import Mapping, Sequence
from typing import ClassVar, cast

from teeter.core.arguments import squeeze, whole
from teeter.core.errors import BadRecord, quote
from teeter.core.history import BaseGame, BaseView, History, Setup
from teeter.core.protocol import Json
from teeter.core.shapes import choices_of
from teeter.stacko import board, notation
from teeter.stacko.blocks import CODES, FULL_SET, filled, stock
from teeter.stacko.rules import Position, is_spare
from teeter.stacko.shapes import Demand, StackoOptions

_HEIGHTS = range(2, 19)
_FULL_HEIGHT = len(FULL_SET) // 3
_BLOCK = re.compile(r"[^\s,;]+")


class _Readable(History[Position]):
    """What a game of Stacko and a view of it both tell of the position."""

    __slots__ = ()

    @property
    def levels(self) -> list[list[str | None]]:
        """The faces in slots a, b and c of each level, bottom first. None is a gap."""
        return board.faces(self._position)

    @property
    def demand(self) -> Demand:
        """What the next block must match."""
        return board.demand(self._position)

    def safe_moves(self) -> list[str]:
        """The legal moves after which the tower stands, if the hand is steady."""
        moves = [move for move in self.legal_moves() if move[-1] != "!"]
        if self._position.by_hand:
            return [move for move in moves if is_spare(self._position.faces, notation.parse(move).place)]
        return moves

    @property
    def key(self) -> str:
        now = self._position
        tower = filled(now.faces) if now.match == "off" else now.faces
        return self._key(now.players, now.match, now.by_hand, now.direction, *now.demand, tower.hex())


class StackoView(_Readable, BaseView[Position]):
    """A view of a game of Stacko."""

    __slots__ = ()

    def sample(self, seed: int | None = None) -> "StackoGame":
        return cast(StackoGame, super().sample(seed))

    def board(self) -> Json:
        return dict(board.board(self._position))

    def _picture(self) -> str:
        return board.picture(self._position)

    def _drawing(self, state: str, width: int) -> str:
        return board.drawing(self._position, state, width)


class StackoGame(_Readable, BaseGame[Position]):
    """A game of Stacko. `teeter.new` and `teeter.load` make one."""

    __slots__ = ()

    _NAME = "stacko"
    _PLAYERS = range(2, 11)
    _OPTIONS: ClassVar = choices_of(StackoOptions)
    _DEAL_OPTIONS = ("levels",)
    _ONE_LOSER = True
    _SETUP_KEY = "tower"

    @classmethod
    def _deal(cls, players: int, options: Mapping[str, object], rng: random.Random) -> Setup:
        heights = _HEIGHTS if options["match"] == "off" else range(_HEIGHTS[0], _FULL_HEIGHT + 1)
        size = 3 * whole("levels", options.get("levels", _FULL_HEIGHT), heights)
        return cls._lay_out(rng.sample(stock(size), size), players)

    def _deal_options(self) -> Json:
        # A record may hold a taller tower than the coloured set can build.
        return {"levels": len(self._setup) if self.options["match"] == "off" else min(len(self._setup), _FULL_HEIGHT)}

    @staticmethod
    def _lay_out(pieces: Sequence[str], players: int) -> Setup:
        return tuple(tuple(pieces[start : start + 3]) for start in range(0, len(pieces), 3))

    @classmethod
    def _read_setup(cls, written: object, players: int) -> Setup:
        if not isinstance(written, list | tuple):
            raise BadRecord("not-list", value=quote(written))
        if len(written) not in _HEIGHTS:
            raise BadRecord("tower-height", value=len(written), low=_HEIGHTS[0], high=_HEIGHTS[-1])
        return tuple(_read_level(level, number) for number, level in enumerate(written, 1))

    @staticmethod
    def _spell(move: object) -> str:
        return notation.parse(move).text

    @staticmethod
    def _solo_result(board: Json) -> str:
        return f"at a height of {len(board['levels'])} levels"

    def view(self, seat: int | None) -> StackoView:
        return StackoView(self, self._position, seat)

    @staticmethod
    def _write_setup(setup: Setup) -> list[str]:
        return [" ".join(level) for level in setup]

    def _start(self) -> Position:
        faces = [face for level in self._setup for face in level]
        return Position.start(len(self.players), self.options["match"], faces)

    def _after(self, move: str) -> tuple[str, Position]:
        parsed = notation.parse(move)
        return parsed.text, self._position.play(parsed)


def _read_level(written: object, number: int) -> tuple[str, ...]:
    words = _BLOCK.findall(written) if isinstance(written, str) else []
    if len(words) == 3 and set(faces := tuple(map(squeeze, words))) <= CODES.keys():
        return faces
    raise BadRecord("bad-level", level=number, value=quote(written))
