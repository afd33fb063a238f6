"""Proves who wins a two-player game of steady Stacko."""

from functools import cache
from time import monotonic
from typing import cast

from teeter.bots.stacko.solver.states import in_order, rules_of, state_of
from teeter.bots.stacko.solver.two_players import chosen_state, new_stack, new_table, search
from teeter.bots.uniform import safe
from teeter.core import Game, Json
from teeter.jit.compiling import Ints
from teeter.stacko import StackoGame
from teeter.stacko.notation import parse
from teeter.stacko.rules import Position

_SLICE = 20_000  # States searched between checks of the clock and of Ctrl-C. They take some milliseconds.
_SMALL_TABLE, _LARGE_TABLE = 16, 23  # In bits: 1 MB and 128 MB.
_VALUES = {1: "win", -1: "loss", 0: "unknown"}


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
    rules, stack = rules_of(position), new_stack(state_of(position))
    # Most late positions are proved in less time than it takes to clear the large table.
    value = search(rules, new_table(_SMALL_TABLE), stack, _SLICE)
    table = new_table(_LARGE_TABLE)
    while not value and monotonic() < deadline:
        value = search(rules, table, stack, _SLICE)
    return {"value": _VALUES[value], "best": move_to(position, chosen_state(rules, stack))}


def move_to(position: Position, state: Ints) -> str:
    """A safe move that leads to one of the search's states."""
    wanted = in_order(state)
    return next(move for move in safe(position.legal_moves()) if state_of(position.play(parse(move))) == wanted)
