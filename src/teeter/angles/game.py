"""Angles behind the `Game` protocol: its options, deal and record."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import ClassVar, Self

from teeter.angles import board, notation, sampling, tower
from teeter.angles.geometry import CARDS, FLOORS, perfect_score
from teeter.angles.public import PublicPosition, public
from teeter.angles.rules import Pass, Position
from teeter.angles.shapes import AnglesOptions
from teeter.core.arguments import squeeze, whole
from teeter.core.errors import BadRecord, quote
from teeter.core.history import BaseGame, BaseView, Setup
from teeter.core.protocol import Json
from teeter.core.shapes import choices_of


class AnglesView(BaseView[PublicPosition]):
    __slots__ = ("_seen",)

    def __init__(self, game: "AnglesGame", seat: int | None) -> None:
        super().__init__(game, public(game._position), seat)
        if game.hidden:
            self._seen = sampling.Seen(sampling.seen_cards(game._setup, self._position), game._passes)

    def _guess(self, rng: random.Random) -> "AnglesGame":
        setup = sampling.deal(self._seen, self._moves, self._position, self.options["stuck"] == "out", rng)
        game = AnglesGame(self._header.players, self.options, setup)
        for move in self._moves:
            game = game.play(move)
        return game.resign(*self._end) if self._end else game

    def board(self) -> Json:
        return dict(board.board(self._position))

    def _picture(self) -> str:
        return board.picture(self._position, self.players)

    def _repr_svg_(self) -> str:
        return board.drawing(self._position)


class AnglesGame(BaseGame[Position]):
    __slots__ = ("_passes",)

    _NAME = "angles"
    _PLAYERS = range(1, 5)
    _OPTIONS: ClassVar = choices_of(AnglesOptions)
    _SETUP_KEY = "hands"
    _warm_up = staticmethod(tower.warm_up)

    def __init__(self, players: tuple[str, ...], options: Mapping[str, str], setup: Setup, unknown: str = "") -> None:
        super().__init__(players, options, setup, unknown)
        self._passes: tuple[tuple[Pass, ...], ...] = (self._position.passes,)

    @classmethod
    def _read_options(cls, given: Mapping[str, object]) -> dict[str, str]:
        if isinstance(floors := given.get("floors"), Integral):
            given = {**given, "floors": str(whole("floors", floors, range(3, FLOORS + 1)))}
        options = super()._read_options(given)
        if _floors(options) == FLOORS:
            del options["floors"]
        return options

    @classmethod
    def _deal(cls, players: int, options: Mapping[str, object], rng: random.Random) -> Setup:
        return cls._lay_out(rng.sample(CARDS, len(CARDS)), players)

    @staticmethod
    def _lay_out(pieces: Sequence[str], players: int) -> Setup:
        return tuple(tuple(pieces[seat::players]) for seat in range(players))

    @classmethod
    def _read_setup(cls, written: object, players: int) -> Setup:
        size = len(CARDS) // players
        if not (
            isinstance(written, list | tuple)
            and len(written) == players
            and all(isinstance(hand, list | tuple) and len(hand) == size for hand in written)
        ):
            raise BadRecord("uneven-hands", players=players, size=size)
        hands = tuple(tuple(map(_read_card, hand)) for hand in written)
        [(card, times)] = Counter(card for hand in hands for card in hand).most_common(1)
        if times > 1:
            raise BadRecord("card-twice", value=card)
        return hands

    @staticmethod
    def _spell(move: object) -> str:
        return notation.parse(move).text

    @staticmethod
    def _perfect_score(options: Mapping[str, str]) -> int:
        return perfect_score(_floors(options))

    @staticmethod
    def _solo_result(board: Json) -> str:
        return f"with a score of {len(board['blocks'])}"

    @property
    def hidden(self) -> bool:
        return self._position.pile

    def view(self, seat: int | None) -> AnglesView:
        return AnglesView(self, seat)

    def _write_setup(self) -> list[list[str]]:
        return [list(hand) for hand in self._setup]

    def _start(self) -> Position:
        options = self.options
        return Position.start(self._setup, options["hand"] == "pile", options["stuck"] == "out", _floors(options))

    def _after(self, move: str) -> tuple[str, Position]:
        parsed = notation.parse(move)
        return parsed.text, self._position.play(parsed)

    def _with(self, position: Position, moves: tuple[str, ...], movers: tuple[int, ...]) -> Self:
        game = super()._with(position, moves, movers)
        game._passes = (*self._passes[: len(moves)], position.passes)
        return game


def _floors(options: Mapping[str, str]) -> int:
    return int(options.get("floors", FLOORS))


def _read_card(written: object) -> str:
    if (card := squeeze(written)) not in CARDS:
        raise BadRecord("bad-card", value=quote(written))
    return card
