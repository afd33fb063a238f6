"""Angles behind the `Game` protocol: its options, deal and record."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import ClassVar, Self, TypeVar, cast

from teeter.angles import board, notation, sampling, tower
from teeter.angles.geometry import CARDS, FLOORS, Cube, numbers, perfect_score, placements
from teeter.angles.public import PublicPosition, public
from teeter.angles.rules import Pass, Position
from teeter.angles.shapes import AnglesOptions
from teeter.core.arguments import squeeze, whole
from teeter.core.errors import BadRecord, IllegalMove, Reason, quote
from teeter.core.history import BaseGame, BaseView, History, Setup
from teeter.core.protocol import Json
from teeter.core.shapes import choices_of

_P = TypeVar("_P", bound=Position | PublicPosition)


class _Readable(History[_P]):
    """What a game of Angles and a view of it both tell of the position."""

    __slots__ = ()

    @property
    def filled(self) -> frozenset[Cube]:
        """The cells that blocks fill, each as (east, north, up) from 0."""
        table = placements()
        return frozenset([cube for block in self._position.tower for cube in table[block].cubes])

    def cubes(self, move: str) -> tuple[Cube, ...]:
        """The cells of a move's block, legal or not: its long edge from the corner, and then its fourth cube."""
        parsed = notation.parse(move)
        if (number := numbers().get(parsed.placed)) is None:
            raise IllegalMove(parsed.text, Reason.OUTSIDE)
        return placements()[number].cubes

    def _key_with(self, cards: object) -> str:
        now, options = self._position, self.options
        outs = [hand.out for hand in now.hands]
        # The last builder counts, because that seat wins if a miss ends the game.
        return self._key(
            options["hand"], options["stuck"], now.floors, sorted(now.tower), now.builders[-1:], outs, cards
        )


class AnglesView(_Readable[PublicPosition], BaseView[PublicPosition]):
    """A view of a game of Angles."""

    __slots__ = ("_seen",)

    def __init__(self, game: "AnglesGame", seat: int | None) -> None:
        super().__init__(game, public(game._position), seat)
        if game.hidden:
            self._seen = sampling.Seen(sampling.seen_cards(game._setup, self._position), game._passes)

    @property
    def key(self) -> str:
        if self._game:
            return self._game.key
        piles = [(hand.cards, hand.size, hand.bottom) for hand in self._position.hands]
        return self._key_with((piles, list(map(sorted, self._seen.cards)), self._clues()))

    def _clues(self) -> list[object]:
        """With `stuck: out`, a pass tells something of the unseen cards. What it tells depends on the moves before."""
        if self.options["stuck"] != "out":
            return []
        moves = [move.partition("^")[0] for move in self._moves]
        return [(sorted(moves[:ply]), *map(tuple, passes)) for ply, passes in enumerate(self._seen.passes) if passes]

    def sample(self, seed: int | None = None) -> "AnglesGame":
        return cast(AnglesGame, super().sample(seed))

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

    def _drawing(self, state: str, width: int) -> str:
        return board.drawing(self._position, self.players, state, width)


class AnglesGame(_Readable[Position], BaseGame[Position]):
    """A game of Angles. `teeter.new` and `teeter.load` make one."""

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

    @property
    def key(self) -> str:
        now = self._position
        return self._key_with([hand.cards if now.pile else sorted(hand.cards) for hand in now.hands])

    def view(self, seat: int | None) -> AnglesView:
        return AnglesView(self, seat)

    @staticmethod
    def _write_setup(setup: Setup) -> list[list[str]]:
        return [list(hand) for hand in setup]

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
