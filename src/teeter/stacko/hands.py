"""Stacko in the mode `hands`: blocks have a thickness, moves have a motion, and a turn has stages."""

import json
import random
from collections.abc import Mapping
from typing import NamedTuple, Self

from teeter.core.arguments import whole
from teeter.core.errors import BadRecord, IllegalMove, Reason, quote
from teeter.core.history import Setup
from teeter.core.protocol import Json
from teeter.stacko import notation
from teeter.stacko.fit import check_fit
from teeter.stacko.game import StackoGame, StackoView
from teeter.stacko.motion import FALLING, STANDING, Motion, Poses, is_number, read_motion, read_poses
from teeter.stacko.rules import Position
from teeter.stacko.shapes import TowerByHand

THICKNESS_MM = 15.0
THICKNESS_SPREAD_MM = 0.1  # A dealt block is up to this much thinner or thicker.
THINNEST_MM, THICKEST_MM = 14, 16  # What a record may hold.


class Turn(NamedTuple):
    """What has happened since the last move and cannot be undone. A table keeps it; a record does not."""

    poses: Poses | None = None
    drawn: str | None = None
    toppled: str | None = None

    def refusal(self, place: str, placing: bool = False) -> Reason | None:
        """Why the block at `place` may not be touched or, with `placing`, be laid on top."""
        if self.drawn not in (None, place):
            return Reason.DRAWN
        if self.toppled is not None and (placing or place != self.toppled):
            return Reason.TOPPLED
        return None

    def refusal_of(self, written: str) -> Reason | None:
        move = notation.parse(written)
        return self.refusal(notation.place_name(move.place), placing=move.slot is not None)


UNTOUCHED = Turn()


def _empties_level(position: Position, move: notation.Move) -> bool:
    """Whether the move lays on top the last block of its level. No hand is steady enough for that."""
    first = move.place - move.place % 3
    return move.slot is not None and position.faces[first : first + 3].count(0) == 2


def _possible(position: Position, moves: list[str]) -> list[str]:
    return [move for move in moves if not _empties_level(position, notation.parse(move))]


class HandsView(StackoView):
    """A table's view has a `turn`. It lists the moves that a hand may try, even those that are sure to fail."""

    __slots__ = ("_at_table", "_poses", "_thickness", "_turn")

    def __init__(self, game: "HandsGame", seat: int | None, turn: Turn | None) -> None:
        super().__init__(game, game._position, seat)
        self._thickness, self._turn, self._at_table = game._thickness, turn or UNTOUCHED, turn is not None
        last = game._motions[-1] if game._motions else None
        self._poses = self._turn.poses or (last.poses if last else None)

    def legal_moves(self) -> list[str]:
        moves = [move for move in super().legal_moves() if not self._turn.refusal_of(move)]
        return moves if self._at_table else _possible(self._position, moves)

    @property
    def key(self) -> str:
        _, drawn, toppled = self._turn
        return f"{super().key} {drawn} {toppled}" if drawn or toppled else super().key

    def board(self) -> Json:
        hands: TowerByHand = {
            "thickness": list(self._thickness),
            "poses": None if self._poses is None else list(map(list, self._poses)),
            "drawn": self._turn.drawn,
            "toppled": self._turn.toppled,
        }
        return {**super().board(), "hands": hands}


class HandsGame(StackoGame):
    __slots__ = ("_motions", "_thickness")

    _PLAYERS = range(1, 11)
    _MORE_SETUP = ("thickness",)

    def __init__(self, players: tuple[str, ...], options: Mapping[str, str], setup: Setup, unknown: str = "") -> None:
        super().__init__(players, options, setup, unknown)
        self._thickness = (THICKNESS_MM,) * (3 * len(setup))
        self._motions: tuple[Motion | None, ...] = ()

    def _deal_more(self, rng: random.Random) -> Self:
        spread = THICKNESS_SPREAD_MM
        return self._read_more("thickness", [THICKNESS_MM + rng.uniform(-spread, spread) for _ in self._thickness])

    def _read_more(self, key: str, written: object) -> Self:
        blocks = len(self._thickness)
        if not isinstance(written, list | tuple):
            raise BadRecord("not-list", value=quote(written))
        if len(written) != blocks:
            raise BadRecord("thickness-count", blocks=blocks, value=len(written))
        for block, value in enumerate(written):
            if not (is_number(value) and THINNEST_MM <= value <= THICKEST_MM):
                raise BadRecord("bad-thickness", block=block, low=THINNEST_MM, high=THICKEST_MM, value=quote(value))
        game = self.at(0)
        game._thickness = tuple(round(float(value), 3) for value in written)
        return game

    def legal_moves(self) -> list[str]:
        return _possible(self._position, super().legal_moves())

    def _after(self, move: str) -> tuple[str, Position]:
        parsed = notation.parse(move)
        if _empties_level(self._position, parsed):
            raise IllegalMove(parsed.text, self._position.barred(parsed.place, taking=True) or Reason.FALLS)
        return super()._after(move)

    def play(self, move: str, motion: Mapping[str, object] | None = None) -> Self:
        game = super().play(move)
        read = None
        if motion is not None:
            read = read_motion(motion, game._moves[-1], len(self._thickness), falls=game.over)
            if not game.over:
                check_fit(game._position, read.poses, self._thickness, game._moves[-1])
        game._motions = (*self._motions, read)
        return game

    def _touch(self, turn: Turn, place: str, poses: object = None, drawn: bool = False, toppled: bool = False) -> Turn:
        """The turn after the block at `place` was nudged, drawn or made the tower fall. Raises IllegalMove."""
        number = notation.parse_place(place)
        place = notation.place_name(number)
        reason = Reason.GAME_OVER if self.over else turn.refusal(place) or self._position.barred(number, taking=drawn)
        if reason:
            raise IllegalMove(place, reason)
        turn = Turn(turn.poses, place if drawn else turn.drawn, place if toppled else turn.toppled)
        if poses is None:
            return turn
        read = read_poses(poses, place, len(self._thickness), FALLING if turn.toppled else STANDING)
        if not turn.toppled:
            check_fit(self._position, read, self._thickness, place)
        return turn._replace(poses=read)

    def _motion_text(self, ply: int) -> str | None:
        """The motion of move `ply`, counting from 1, as JSON."""
        motion = self._motions[ply - 1]
        return motion.text if motion else None

    def at(self, ply: int) -> Self:
        ply = whole("ply", ply, range(len(self._moves) + 1))
        game = super().at(ply)
        game._motions = self._motions[:ply]
        return game

    def view(self, seat: int | None, turn: Turn | None = None) -> HandsView:
        return HandsView(self, seat, turn)

    def record(self) -> Json:
        motions = [json.loads(motion.text) if motion else None for motion in self._motions]
        return self._record_without_motion() | {"motion": motions}

    def _record_without_motion(self) -> Json:
        record = super().record()
        record["setup"]["thickness"] = list(self._thickness)
        return record | {"motion": []}

    def _start(self) -> Position:
        return super()._start()._replace(by_hand=True)

    def _with(self, position: Position, moves: tuple[str, ...], movers: tuple[int, ...]) -> Self:
        game = super()._with(position, moves, movers)
        game._thickness, game._motions = self._thickness, self._motions[: len(moves)]
        return game

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), self._thickness, tuple(motion and motion.text for motion in self._motions)


class FloatingGame(HandsGame):
    """A game that was stored while a move could still empty a level."""

    __slots__ = ()

    def _after(self, move: str) -> tuple[str, Position]:
        return StackoGame._after(self, move)
