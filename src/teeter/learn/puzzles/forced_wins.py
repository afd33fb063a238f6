"""Who wins a two-player game within so many moves of their own. The solvers tell who wins, but not how soon."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple, cast

from teeter.angles import notation as angles_notation
from teeter.angles.geometry import numbers
from teeter.core import Game
from teeter.core.history import BaseGame
from teeter.core.sharing import give_way
from teeter.stacko import notation as stacko_notation


class _Rules(NamedTuple):
    parse: Callable[[str], object]
    winner_moves_last: bool
    key: Callable[[Any], Hashable]  # Equal for positions that have the same future.
    key_after: Callable[[Any, str], Hashable] = lambda position, move: None  # For a game that is slow to play a move.


_RULES = {
    "angles": _Rules(
        angles_notation.parse,
        winner_moves_last=True,
        key=lambda position: (frozenset(position.tower), position.to_move),
        key_after=lambda position, move: (frozenset((*position.tower, numbers()[move])), position.to_move),
    ),
    "stacko": _Rules(
        stacko_notation.parse,
        winner_moves_last=False,
        key=lambda position: (position.faces, position.demand, position.to_move),
    ),
}


class TooDeep(Exception):
    """The search has used up its positions."""


class WinSearch:
    """A full search, in which the seat to move in `game` attacks. Every `n` counts the attacker's moves."""

    def __init__(self, game: Game, positions: float = math.inf) -> None:
        self._seat, self._rules, self._left = game.to_move, _RULES[game.name], positions
        self._known: dict[tuple[Hashable, int], bool] = {}
        self._built: dict[Hashable, Any] = {}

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

    def lines(self, game: Game, n: int) -> list[tuple[str, ...]]:
        """Every way to win within n against `defence`. At each turn, the lines with the move of `attack` come first."""
        if game.over:
            return [()]
        attacking = game.to_move == self._seat
        moves = [self.attack(game, n), *self.winning_moves(game, n)] if attacking else [self.defence(game, n)]
        return [(move, *rest) for move in dict.fromkeys(moves) for rest in self.lines(game.play(move), n - attacking)]

    def _wins(self, position: Any, n: int) -> bool:
        if position.to_move is None:
            return self._seat in position.winners()
        attacking = position.to_move == self._seat
        if n == 0 and (attacking or self._rules.winner_moves_last):
            return False
        key = self._rules.key(position), n
        if key not in self._known:
            outcomes = (self._wins(self._after(position, move), n - attacking) for move in position.legal_moves())
            self._known[key] = any(outcomes) if attacking else all(outcomes)
        return self._known[key]

    def _after(self, position: Any, move: str) -> Any:
        key = self._rules.key_after(position, move)
        if key in self._built:
            return self._built[key]
        give_way()
        self._left -= 1
        if self._left < 0:
            raise TooDeep
        after = position.play(self._rules.parse(move))
        if key is not None:
            self._built[key] = after
        return after


class StoredWins:
    """Gives the answers of a `WinSearch` from its `lines`. Those hold the number of moves, so `n` is not used."""

    def __init__(self, game: Game, lines: Sequence[tuple[str, ...]]) -> None:
        self._start, self._lines = len(game.moves), lines

    def wins(self, game: Game, n: int) -> bool:
        return bool(self._endings(game))

    def defence(self, game: Game, n: int) -> str:
        return self._endings(game)[0][0]

    def play_out(self, game: Game, n: int) -> Game:
        return reduce(lambda game, move: game.play(move), self._endings(game)[0], game)

    def _endings(self, game: Game) -> list[tuple[str, ...]]:
        # A `^` suffix only tells how a move was carried out.
        made = tuple(move.partition("^")[0] for move in game.moves[self._start :])
        return [line[len(made) :] for line in self._lines if line[: len(made)] == made]


def _position(game: Game) -> Any:
    return cast(BaseGame[Any], game)._position
