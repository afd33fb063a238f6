"""A two-player proof, as Python sees it."""

from teeter.angles.geometry import move_names
from teeter.angles.kernel.incremental import ALL_TIES
from teeter.angles.kernel.tables import CARD, MOST_BLOCKS
from teeter.angles.rules import Position
from teeter.bots.angles.solver.stack import new_stack
from teeter.bots.angles.solver.two_players import search
from teeter.bots.proof_numbers import COUNT, LOSS, MOVE, WIN, WORK, Table, new_path
from teeter.bots.proving import Proof
from teeter.jit.compiling import Ints

PATIENCE = 3.0


class AnglesProof(Proof):
    """Neither player may be out. Verdicts on balance go in the table `balances`. Angles has one style only."""

    def __init__(self, position: Position, balances: Ints, table: Table, style: int = 0, ties: int = ALL_TIES) -> None:
        assert position.to_move is not None
        super().__init__(position.to_move, new_path(table, MOST_BLOCKS + 2, len(CARD), 0, PATIENCE))
        self._position, self._stack = position, new_stack(position, balances, ties)

    @property
    def exact(self) -> bool:
        """False once a tie has been assumed to stand."""
        return bool(self._stack.ties_left[0] >= 0)

    def _search(self, steps: int) -> None:
        search(self._stack, self._path, len(self._position.tower), steps)

    def best_move(self) -> str:
        return move_names()[min(self._legal_rows(), key=lambda row: (row[WIN], -row[WORK]))[MOVE]]

    def lost(self) -> set[int]:
        """The moves that have been refuted."""
        return {row[MOVE] for row in self._legal_rows() if not row[LOSS]}

    def _legal_rows(self) -> list[list[int]]:
        legal, names = set(self._position.legal), move_names()
        return [row for row in self._path.moves[0, : self._path.frames[0, COUNT]].tolist() if names[row[MOVE]] in legal]
