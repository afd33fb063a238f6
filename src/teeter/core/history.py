"""The part of a game that is the same in both: players, moves made, resigning and the record."""

import json
import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar, cast

from teeter.core import svg
from teeter.core.arguments import choice, fill_options, seeded, whole
from teeter.core.errors import BadMotion, IllegalMove, Reason
from teeter.core.names import player_name
from teeter.core.protocol import End, Game, Json

FORMAT = 1


class Position(Protocol):
    """One game's rules at one moment, with no history."""

    @property
    def to_move(self) -> int | None: ...

    def winners(self) -> list[int]: ...

    def legal_moves(self) -> list[str]: ...


P = TypeVar("P", bound=Position)
Setup = tuple[tuple[str, ...], ...]


class Header(NamedTuple):
    """The public facts that no move changes."""

    name: str
    players: tuple[str, ...]
    options: tuple[tuple[str, str], ...]


class History(Generic[P]):
    """A position and the moves that led to it: all that a game and a view of it have in common."""

    __slots__ = ("_end", "_header", "_movers", "_moves", "_position")

    _header: Header
    _position: P
    _moves: tuple[str, ...]
    _movers: tuple[int, ...]
    _end: tuple[int, str] | None

    @property
    def name(self) -> str:
        return self._header.name

    @property
    def players(self) -> list[str]:
        return list(self._header.players)

    @property
    def options(self) -> dict[str, str]:
        return dict(self._header.options)

    @property
    def moves(self) -> list[str]:
        return list(self._moves)

    @property
    def movers(self) -> list[int]:
        return list(self._movers)

    @property
    def end(self) -> End | None:
        return cast(End, {"seat": self._end[0], "reason": self._end[1]}) if self._end else None

    @property
    def to_move(self) -> int | None:
        return None if self._end else self._position.to_move

    @property
    def over(self) -> bool:
        return self._end is not None or self._position.to_move is None

    @property
    def winners(self) -> list[int]:
        if self._end:
            return [seat for seat in range(len(self._header.players)) if seat != self._end[0]]
        return self._position.winners()

    def legal_moves(self) -> list[str]:
        return [] if self._end else self._position.legal_moves()

    def _key(self, *facts: object) -> str:
        """A key made of these facts of the position, and of the seat to move or else the winners."""
        seat = self.to_move
        return repr((self.winners if seat is None else seat, *facts))

    def __repr__(self) -> str:
        state = f"winners={self.winners}" if self.over else f"to_move={self.to_move}"
        return f"<{type(self).__name__} players={self.players} moves={len(self._moves)} {state}>"


class BaseView(History[P], ABC):
    """A game's history with a position from which all that is hidden has been cut."""

    __slots__ = ("_game", "_seat")

    def __init__(self, game: "BaseGame[Any]", position: P, seat: int | None) -> None:
        self._header, self._moves, self._movers = game._header, game._moves, game._movers
        self._end, self._position = game._end, position
        self._game = None if game.hidden else game
        self._seat = None if seat is None else whole("seat", seat, range(len(game.players)))

    @property
    def seat(self) -> int | None:
        return self._seat

    def sample(self, seed: int | None = None) -> Game:
        rng = seeded(seed)
        return self._game or self._guess(rng)

    def _guess(self, rng: random.Random) -> Game:
        """A game with all that is hidden dealt anew. Only the view of a game that hides something needs it."""
        raise NotImplementedError

    @property
    @abstractmethod
    def key(self) -> str: ...

    @abstractmethod
    def board(self) -> Json: ...

    @abstractmethod
    def _picture(self) -> str: ...

    @abstractmethod
    def _drawing(self, state: str, width: int) -> str:
        """All that `_picture` shows, and then `state`, as SVG that is at least so wide."""

    def _state(self) -> str:
        names, seat = self.players, self.to_move
        winners = ", ".join(names[winner] for winner in self.winners) or "nobody"
        return f"Game over: {winners} won" if seat is None else f"{names[seat]} to move"

    def __str__(self) -> str:
        return f"{self._picture()}\n{self._state()}"

    def _repr_svg_(self) -> str:
        # There is room for any result, so that the width stays the same throughout a game.
        return self._drawing(self._state(), svg.LETTER * sum(len(name) + 1 for name in self.players) + 120)


class BaseGame(History[P], ABC):
    """Meets `Game`, given one game's setup, notation and rules."""

    __slots__ = ("_setup", "_unknown")

    _NAME: ClassVar[str]
    _PLAYERS: ClassVar[range]
    _OPTIONS: ClassVar[Mapping[str, Sequence[str]]]
    _DEAL_OPTIONS: ClassVar[tuple[str, ...]] = ()
    _ONE_LOSER: ClassVar[bool] = False  # True if all players but one win a game. Otherwise one player wins it.
    _SETUP_KEY: ClassVar[str]
    _MORE_SETUP: ClassVar[tuple[str, ...]] = ()  # Optional keys of a record's setup.

    def __init__(self, players: tuple[str, ...], options: Mapping[str, str], setup: Setup, unknown: str = "") -> None:
        """Takes checked values. `unknown` is JSON: the keys of a record that are only kept."""
        self._header = Header(self._NAME, players, tuple(options.items()))
        self._setup, self._unknown = setup, unknown
        self._moves, self._movers, self._end = (), (), None
        self._position = self._start()

    @classmethod
    def _read_options(cls, given: Mapping[str, object]) -> dict[str, str]:
        return fill_options(given, cls._OPTIONS)

    @classmethod
    @abstractmethod
    def _deal(cls, players: int, options: Mapping[str, object], rng: random.Random) -> Setup:
        """A new random setup."""

    @staticmethod
    @abstractmethod
    def _lay_out(pieces: Sequence[str], players: int) -> Setup:
        """The setup that these blocks or cards give, dealt in this order."""

    def _deal_options(self) -> Json:
        """The values of _DEAL_OPTIONS that deal another game like this one."""
        return {}

    def _redealt(self, pieces: Sequence[str]) -> Self:
        """A new game with this one's players and options."""
        return type(self)(tuple(self.players), self.options, self._lay_out(pieces, len(self.players)))

    @classmethod
    @abstractmethod
    def _read_setup(cls, written: object, players: int) -> Setup:
        """The setup under a record's _SETUP_KEY. Raises BadRecord."""

    def _deal_more(self, rng: random.Random) -> Self:
        """This new game with all of _MORE_SETUP dealt."""
        return self

    def _read_more(self, key: str, written: object) -> Self:
        """This new game with a record's value for one key of _MORE_SETUP. Raises BadRecord."""
        return self

    @staticmethod
    @abstractmethod
    def _spell(move: object) -> str:
        """The canonical spelling of a move. Raises BadMove."""

    @staticmethod
    def _warm_up() -> None:
        """Compiles or loads the kernels that the rules call, if there are any."""

    @staticmethod
    def _perfect_score(options: Mapping[str, str]) -> int | None:
        """For a player alone, if the game has one."""
        return None

    @staticmethod
    @abstractmethod
    def _solo_result(board: Json) -> str:
        """Says what a player alone has reached. The words follow "over," in a sentence."""

    @property
    @abstractmethod
    def key(self) -> str: ...

    @abstractmethod
    def view(self, seat: int | None) -> BaseView[Any]: ...

    @staticmethod
    @abstractmethod
    def _write_setup(setup: Setup) -> list[Any]: ...

    @abstractmethod
    def _start(self) -> P: ...

    @abstractmethod
    def _after(self, move: str) -> tuple[str, P]:
        """The move's canonical spelling and the position that it leads to."""

    @property
    def hidden(self) -> bool:
        return False

    def play(self, move: str, motion: Mapping[str, object] | None = None) -> Self:
        if motion is not None:
            raise BadMotion("no-motion")
        seat = self._position.to_move
        if seat is None or self._end:
            raise IllegalMove(self._spell(move), Reason.GAME_OVER)
        move, position = self._after(move)
        return self._with(position, self._moves + (move,), self._movers + (seat,))  # noqa: RUF005 (faster)

    def resign(self, seat: int, reason: str = "resign") -> Self:
        seat = whole("seat", seat, range(len(self._header.players)))
        reason = choice("reason", reason, ("resign", "forfeit"))
        if self.over:
            raise IllegalMove(reason, Reason.GAME_OVER)
        game = self._with(self._position, self._moves, self._movers)
        game._end = seat, reason
        return game

    def renamed(self, seat: int, name: str) -> Self:
        players = self.players
        players[whole("seat", seat, range(len(players)))] = player_name(name)
        game = self._with(self._position, self._moves, self._movers)
        game._header, game._end = self._header._replace(players=tuple(players)), self._end
        return game

    def at(self, ply: int) -> Self:
        ply = whole("ply", ply, range(len(self._moves) + 1))
        if ply == len(self._moves):
            return self._with(self._position, self._moves, self._movers)
        game = self._with(self._start(), (), ())
        for move in self._moves[:ply]:
            game = game.play(move)
        return game

    def record(self) -> Json:
        unknown = json.loads(self._unknown or "{}")
        record = {
            "format": FORMAT,
            "game": self._NAME,
            "players": self.players,
            "options": self.options | unknown.pop("options", {}),
            "setup": {self._SETUP_KEY: self._write_setup(self._setup)} | unknown.pop("setup", {}),
            "moves": self.moves,
        }
        unknown_of_end = unknown.pop("end", {})
        if end := self.end:
            record["end"] = {**end, **unknown_of_end}
        return {**record, **unknown}

    def _note(self, key: str) -> object:
        """A key of the record that the rules do not read."""
        return json.loads(self._unknown or "{}").get(key)

    def _with_note(self, key: str, value: object) -> Self:
        game = self._with(self._position, self._moves, self._movers)
        game._unknown, game._end = json.dumps(json.loads(self._unknown or "{}") | {key: value}), self._end
        return game

    def _with(self, position: P, moves: tuple[str, ...], movers: tuple[int, ...]) -> Self:
        game = object.__new__(type(self))
        game._header, game._setup, game._unknown = self._header, self._setup, self._unknown
        game._position, game._moves, game._movers, game._end = position, moves, movers, None
        return game

    def _identity(self) -> tuple[object, ...]:
        # A `^` suffix only tells how a move was carried out: it makes no other game.
        moves = tuple(move.partition("^")[0] for move in self._moves)
        return self._header, self._setup, moves, self._end

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BaseGame) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return str(self.view(None))

    def _repr_svg_(self) -> str:
        return self.view(None)._repr_svg_()
