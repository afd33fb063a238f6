"""What a game, a seat's view of it and a bot can do, whichever game it is."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Protocol, Self

from typing_extensions import TypedDict

Json = dict[str, Any]


class End(TypedDict):
    """A game's end by a player's own act rather than by a move."""

    seat: int
    reason: Literal["resign", "forfeit"]


class Public(Protocol):
    """What everyone at the table knows. Lists and dicts are the caller's own copies."""

    @property
    def name(self) -> str:
        """`angles` or `stacko`."""

    @property
    def players(self) -> list[str]:
        """The names, by seat."""

    @property
    def options(self) -> dict[str, str]:
        """Every option of play, with defaults filled in. Angles' `floors` is left out when it is 6."""

    @property
    def moves(self) -> list[str]:
        """The moves so far, in canonical spelling."""

    @property
    def movers(self) -> list[int]:
        """The seat that made each move."""

    @property
    def end(self) -> End | None:
        """Who resigned or forfeited, if anyone did."""

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is, or None once the game is over."""

    @property
    def over(self) -> bool:
        """Whether the game has ended."""

    @property
    def winners(self) -> list[int]:
        """The seats that won: none while play goes on."""

    @property
    def key(self) -> str:
        """Equal for a position however it was reached, and different if play from it can differ."""

    def legal_moves(self) -> list[str]:
        """The moves of the seat to move, sorted as strings."""


class View(Public, Protocol):
    """What one seat, or a watcher, may know. It holds nothing that is hidden."""

    @property
    def seat(self) -> int | None:
        """Whose view this is, or None for a watcher."""

    def board(self) -> Json:
        """What there is to draw, ready for JSON."""

    def sample(self, seed: int | None = None) -> "Game":
        """A game that fits all that this view shows: the real one, unless something is hidden.

        Hidden cards are dealt anew, and each deal that fits is equally likely. The same seed gives the same game.
        """


class Game(Public, Protocol):
    """A game and its history: immutable, hashable and picklable."""

    @property
    def hidden(self) -> bool:
        """Whether the game, and so its record, holds something that the players may not see."""

    def play(self, move: str, motion: Mapping[str, object] | None = None) -> Self:
        """The game after `move`. Raises IllegalMove, or BadMove if it is not notation.

        Only Stacko in the mode `hands` takes a `motion`.
        """

    def resign(self, seat: int, reason: str = "resign") -> Self:
        """The game ended with `seat` as its loser. The other reason is `forfeit`."""

    def renamed(self, seat: int, name: str) -> Self:
        """The same game, with another name for the player in `seat`."""

    def at(self, ply: int) -> Self:
        """The game as it stood after `ply` moves, with nobody resigned."""

    def view(self, seat: int | None) -> View:
        """What `seat` may know. None is a watcher."""

    def record(self) -> Json:
        """The game in record format 1, ready for JSON."""


class Analysis(NamedTuple):
    """What a bot makes of a position."""

    best: str
    chances: tuple[float, ...]  # Each seat's chance to win. Alone, the share of a perfect score that it expects.
    proved: bool  # The mover's chance is exact, whatever the others do and whatever is hidden, unless someone misses.


class Bot(Protocol):
    """A player that is a program."""

    def choose(self, game: Game | View) -> str:
        """A legal move for the seat to move."""

    def analyse(self, game: Game | View, effort: float = 1) -> Analysis:
        """The best move and everyone's chances, for a level that searches. `effort` multiplies the level's budget."""
