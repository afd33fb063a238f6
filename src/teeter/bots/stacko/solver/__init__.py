"""Proves who wins a two-player game of steady Stacko."""

from functools import cache
from time import monotonic
from typing import cast

from teeter.bots.stacko.solver.states import in_order, rules_of, state_of
from teeter.bots.stacko.solver.two_players import chosen_state, new_stack, new_table, search
from teeter.bots.uniform import safe
from teeter.core import Game, Json
from teeter.stacko import StackoGame
from teeter.stacko.notation import parse
from teeter.stacko.rules import Position

_SLICE = 20_000  # States searched between checks of the clock and of Ctrl-C. They take some milliseconds.
_SMALL_TABLE, _LARGE_TABLE = 16, 23  # In bits: 1 MB and 128 MB.


def solve(game: Game, seconds: float) -> Json:
    """The `value` for the player to move, and the `best` move. The game must be steady, for two, and not over.

    In a loss, `best` is the move that was refuted last; without a proof, it is the most promising one.
    """
    warm_up()
    return _solve(cast(StackoGame, game)._position, monotonic() + seconds)


@cache
def warm_up() -> None:
    """Compiles or loads the search."""
    _solve(Position.start(2, "off", ["R1"] * 6), monotonic())


def _solve(position: Position, deadline: float) -> Json:
    legal = position.legal_moves()
    if not safe(legal):
        return {"value": "loss", "best": legal[0]}
    # Most late positions are proved in less time than it takes to clear the large table.
    proof = Proof(position, _SMALL_TABLE)
    proof.advance(_SLICE)
    proof.table = new_table(_LARGE_TABLE)
    while proof.loser is None and monotonic() < deadline:
        proof.advance(_SLICE)
    value = "unknown" if proof.loser is None else "loss" if proof.loser == position.to_move else "win"
    return {"value": value, "best": proof.best_move()}


class Proof:
    """A search for two players that can be paused and continued. Its table holds 2**table_bits states."""

    def __init__(self, position: Position, table_bits: int) -> None:
        self._position, self._rules, self._stack = position, rules_of(position), new_stack(state_of(position))
        self.table = new_table(table_bits)
        self.loser: int | None = None  # A seat, once it is proved.

    def advance(self, states: int) -> None:
        if self.loser is None and (value := search(self._rules, self.table, self._stack, states)):
            self.loser = int(self._position.to_move == (0 if value > 0 else 1))

    def best_move(self) -> str:
        position, wanted = self._position, in_order(chosen_state(self._rules, self._stack))
        return next(move for move in safe(position.legal_moves()) if state_of(position.play(parse(move))) == wanted)
