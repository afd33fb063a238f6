"""Who wins a two-player game within so many moves of their own. The solvers tell who wins, but not how soon."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from typing import Any, ClassVar, Generic, TypeVar, cast

from teeter.angles import notation as angles_notation
from teeter.angles.geometry import numbers
from teeter.angles.rules import Position as AnglesPosition
from teeter.core import Game
from teeter.core.history import BaseGame, Position
from teeter.stacko import notation as stacko_notation
from teeter.stacko.rules import Position as StackoPosition

_P = TypeVar("_P", bound=Position)


class TooDeep(Exception):
    """The search has used up its positions."""


class WinSearch(ABC, Generic[_P]):
    """A full search, for the attacker in `seat`, of positions of one deal. Every `n` counts the attacker's moves."""

    _WINNER_MOVES_LAST: ClassVar[bool]

    def __init__(self, seat: int, positions: float) -> None:
        self._seat, self._left = seat, positions
        self._known: dict[tuple[Hashable, int], bool] = {}
        self._built: dict[Hashable, _P] = {}

    def wins(self, game: Game, n: int) -> bool:
        return self._wins(_position(game), n)

    def winning_moves(self, game: Game, n: int) -> Iterator[str]:
        position = _position(game)
        return (move for move in position.legal_moves() if self._wins(self._after(position, move), n - 1))

    def distance(self, game: Game, most: int) -> int:
        """The fewest moves that win a game which `most` are known to win."""
        return next((n for n in range(most) if self.wins(game, n)), most)

    def attack(self, game: Game, n: int) -> str:
        """The quickest of the moves that win within n."""
        return next(self.winning_moves(game, self.distance(game, n)))

    def defence(self, game: Game, n: int) -> str:
        """The reply that holds out longest, and among those the one that leaves the fewest ways to win."""

        def resistance(move: str) -> tuple[int, bool, int]:
            after = game.play(move)
            distance = self.distance(after, n)
            ways = list(self.winning_moves(after, distance)) if after.to_move == self._seat else []
            return distance, not after.over, -len(ways)

        return max(game.legal_moves(), key=resistance)

    def play_out(self, game: Game, n: int) -> Game:
        """The end of a game that is won within n, with both sides at their best."""
        while not game.over:
            attacking = game.to_move == self._seat
            game, n = game.play(self.attack(game, n) if attacking else self.defence(game, n)), n - attacking
        return game

    def _wins(self, position: _P, n: int) -> bool:
        if position.to_move is None:
            return self._seat in position.winners()
        attacking = position.to_move == self._seat
        if n == 0 and (attacking or self._WINNER_MOVES_LAST):
            return False
        key = self._key(position), n
        if key not in self._known:
            outcomes = (self._wins(self._after(position, move), n - attacking) for move in position.legal_moves())
            self._known[key] = any(outcomes) if attacking else all(outcomes)
        return self._known[key]

    def _spend(self) -> None:
        self._left -= 1
        if self._left < 0:
            raise TooDeep

    @abstractmethod
    def _key(self, position: _P) -> Hashable:
        """Equal for positions that have the same future."""

    @abstractmethod
    def _after(self, position: _P, move: str) -> _P: ...


class _AnglesSearch(WinSearch[AnglesPosition]):
    _WINNER_MOVES_LAST = True

    def _key(self, position: AnglesPosition) -> Hashable:
        return frozenset(position.tower), position.to_move

    def _after(self, position: AnglesPosition, move: str) -> AnglesPosition:
        # Finding the legal moves is slow, and many orders of moves build the same tower.
        key = frozenset((*position.tower, numbers()[move])), position.to_move
        if key not in self._built:
            self._spend()
            self._built[key] = position.play(angles_notation.parse(move))
        return self._built[key]


class _StackoSearch(WinSearch[StackoPosition]):
    _WINNER_MOVES_LAST = False

    def _key(self, position: StackoPosition) -> Hashable:
        return position.faces, position.demand, position.to_move

    def _after(self, position: StackoPosition, move: str) -> StackoPosition:
        self._spend()
        return position.play(stacko_notation.parse(move))


_SEARCHES: dict[str, type[WinSearch[Any]]] = {"angles": _AnglesSearch, "stacko": _StackoSearch}


def win_search(game: Game, positions: float = math.inf) -> WinSearch[Any]:
    """A search for the seat to move. It raises TooDeep after this many positions."""
    assert game.to_move is not None
    return _SEARCHES[game.name](game.to_move, positions)


def _position(game: Game) -> Any:
    return cast(BaseGame[Any], game)._position
