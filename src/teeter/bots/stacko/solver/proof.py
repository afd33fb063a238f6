"""A two-player proof, as Python sees it."""

import numpy as np

from teeter.bots.proof_numbers import Table, new_path
from teeter.bots.proving import Proof
from teeter.bots.stacko.solver.guessing import STYLES
from teeter.bots.stacko.solver.states import in_order, rules_of, state_of
from teeter.bots.stacko.solver.two_players import MOST_DEPTH, MOST_MOVES, STATE_SIZE, chosen_state, search
from teeter.bots.uniform import safe
from teeter.stacko.notation import parse
from teeter.stacko.rules import Position


class StackoProof(Proof):
    """The player to move must have a safe move, if `best_move` is to be asked."""

    def __init__(self, position: Position, table: Table, style: int = 0) -> None:
        assert position.to_move is not None
        style %= len(STYLES)
        super().__init__(position.to_move, new_path(table, MOST_DEPTH, MOST_MOVES, style, STYLES[style].patience))
        self._position, self._rules, state = position, rules_of(position, STYLES[style]), state_of(position)
        self._states = np.zeros((MOST_DEPTH, STATE_SIZE), np.int64)
        self._states[0, : len(state)] = state

    def _search(self, steps: int) -> None:
        search(self._rules, self._path, self._states, steps)

    def best_move(self) -> str:
        position, wanted = self._position, in_order(chosen_state(self._rules, self._path, self._states))
        return next(move for move in safe(position.legal_moves()) if state_of(position.play(parse(move))) == wanted)
