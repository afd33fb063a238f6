"""What the service needs of a store. A store keeps rows of plain JSON values, and knows no rule of any game."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from teeter.core import Json


class TableWrite(NamedTuple):
    """One change to a table. A store keeps all of it or none."""

    # The revision that the table must still have. None for a new table.
    expected: int | None
    # The columns of the table's row that change. `game_number` is always among them.
    row: Json
    # The game's record without its moves, if the game is new or this part of it has changed.
    head: Json | None
    new_game: bool
    # How many of the game's stored moves stay, and whether any go.
    kept: int
    drops_moves: bool
    # The moves to add, each with its motion as JSON text.
    moves: Sequence[tuple[str, str | None]]
    # The version that the request answered, and the request's digest.
    receipt: tuple[int, str] | None
    # A new token's digest, and its holder.
    token: tuple[str, int] | None


class ClassRows(Protocol):
    """One class with its pupils and their attempts. `server/db/schema.py` describes the columns of all three."""

    row: Json

    def change(self, changes: Json) -> None: ...

    def pupils(self) -> list[Json]:
        """In order of number."""

    def add_pupil(self, pupil: Json) -> None: ...

    def change_pupil(self, number: int, changes: Json) -> None: ...

    def attempts(self, number: int) -> list[Sequence[Any]]:
        """One pupil's, in the order of arrival. Each is its values in the order of `Attempt`'s fields."""

    def go(self, number: int, lesson: str, run: int) -> list[Sequence[Any]]:
        """The attempts of one go. This costs the same however many others the pupil has."""

    def add_attempts(self, number: int, known: int, added: Sequence[Json]) -> None:
        """Adds attempts after the `known` ones."""

    def remove_pupil(self, number: int) -> None: ...

    def erase(self) -> None: ...


class Store(Protocol):
    def write_table(self, table_id: str, write: TableWrite) -> bool:
        """False if the table has left the expected revision, or if a new table's code is in use."""

    def look_up(self, table_id: str, token_digest: str | None) -> tuple[int, int | None] | None:
        """The table's revision and the token's holder, if there is such a table."""

    def table_row(self, table_id: str) -> Json | None: ...

    def game(self, table_id: str, number: int) -> Json | None:
        """A game's head with its moves, and without their motion."""

    def motions(self, table_id: str, number: int, plies: range) -> list[str | None]:
        """The JSON text of these moves' motion. Moves count from 1."""

    def has_receipt(self, table_id: str, version: int, digest: str) -> bool: ...

    def take_lease(self, table_id: str, revision: int, holder: int, runner: str, seconds: float) -> bool:
        """Gives or renews the lease, unless another runner's is still running or the table has left `revision`."""

    def last_held_lease(self, table_id: str, holder: int, runner: str) -> bool: ...

    def table_with_code(self, code: str) -> str | None: ...

    def add_class(self, row: Json) -> bool:
        """False if its code is in use."""

    def class_with_code(self, code: str) -> str | None: ...

    def class_with_card(self, card_digest: str) -> str | None: ...

    def open_class(self, class_id: str, *, writing: bool) -> AbstractContextManager[ClassRows | None]:
        """Writers take turns. Each raises the class's revision, and leaves no trace if it ends in an exception."""
