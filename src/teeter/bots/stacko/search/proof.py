"""The solver's proof-number search for two players, under a budget of states."""

from teeter.bots.stacko.solver import move_to
from teeter.bots.stacko.solver.states import rules_of, state_of
from teeter.bots.stacko.solver.two_players import chosen_state, new_stack, new_table, search
from teeter.stacko.rules import Position

_LARGEST_TABLE = 21  # In bits: 32 MB.


class Proof:
    """A proof that can be continued. `budget` is about how many states it will be given in all."""

    def __init__(self, position: Position, budget: int) -> None:
        self._position, self._rules, self._stack = position, rules_of(position), new_stack(state_of(position))
        self._table = new_table(min(max(budget, 4).bit_length(), _LARGEST_TABLE))
        self.loser: int | None = None  # A seat, once it is proved.

    def advance(self, states: int) -> None:
        if self.loser is None and (value := search(self._rules, self._table, self._stack, states)):
            self.loser = int(self._position.to_move == (0 if value > 0 else 1))

    def winning_move(self) -> str:
        return move_to(self._position, chosen_state(self._rules, self._stack))
