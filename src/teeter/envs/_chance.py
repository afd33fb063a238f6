"""A game as a tree in which chance deals. Nodes are immutable, and hold nothing that the players do not know."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from teeter.angles import AnglesGame
from teeter.angles.geometry import CARDS
from teeter.core.history import BaseGame, Setup
from teeter.envs._piles import Unseen, ways

# What chance says of a pile whose top card has no place, with `stuck: out`.
STAYS_IN, GOES_OUT = "stays in", "goes out"


class Node(ABC):
    game: BaseGame[Any] | None  # As it last stood with chance done; None during the deal.

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    @abstractmethod
    def waiting(self) -> bool:
        """Whether chance acts next."""

    @abstractmethod
    def weights(self) -> dict[str, int]:
        """The outcomes that chance can give, each in proportion to its probability."""

    @abstractmethod
    def after(self, event: str) -> "Node":
        """The node after one of those outcomes, or after a move. Raises IllegalMove."""


@dataclass(frozen=True)
class _Open(Node):
    """Stacko, or Angles with spread hands: chance deals everything first, a block or a card at a time."""

    model: BaseGame[Any]  # Any deal with the right players and options.
    stock: tuple[str, ...]
    size: int
    dealt: tuple[str, ...] = ()
    game: BaseGame[Any] | None = None

    @property
    def waiting(self) -> bool:
        return self.game is None

    def weights(self) -> dict[str, int]:
        return Counter(self.stock) - Counter(self.dealt)

    def after(self, event: str) -> Node:
        if self.game:
            return _Open(self.model, self.stock, self.size, self.dealt, self.game.play(event))
        dealt = (*self.dealt, event)
        game = None if len(dealt) < self.size else self.model._redealt(dealt)
        return _Open(self.model, self.stock, self.size, dealt, game)


class _Supposed(AnglesGame):
    """A game in which the cards that have not shown are only supposed."""

    __slots__ = ()

    def supposing(self, setup: Setup) -> Self:
        """The same game with other unseen cards, which must have led to the same play."""
        swaps = {old: card for pair in zip(self._setup, setup, strict=True) for old, card in zip(*pair, strict=True)}
        hands = tuple(hand._replace(cards=tuple(map(swaps.__getitem__, hand.cards))) for hand in self._position.hands)
        game = self._with(self._position._replace(hands=hands), self._moves, self._movers)
        game._setup = setup
        return game


@dataclass(frozen=True)
class _Piles(Node):
    """Angles with piles: chance draws a card only when it shows.

    The rules play each move on one possible order of the unseen cards. Where the result rests on something that was
    only supposed, chance settles that, and the move is played again.
    """

    model: BaseGame[Any]
    drawn: Setup  # Of each pile as dealt, the cards that have shown: always its first ones.
    unseen: Unseen
    game: _Supposed | None = None
    move: str | None = None  # Played in `game`, and waiting for chance.
    seat: int | None = None  # Whose pile chance must speak of.
    asked: frozenset[str] | None = None  # Whether it holds any of these; or else, what its next card is.

    @property
    def waiting(self) -> bool:
        return self.seat is not None

    def weights(self) -> dict[str, int]:
        events = self.unseen.cards if self.asked is None else (STAYS_IN, GOES_OUT)
        return {event: weight for event in events if (weight := ways(self._rest(event)))}

    def after(self, event: str) -> Node:
        if self.seat is None:
            return replace(self, move=event)._resolved()
        drawn, rest = list(self.drawn), self._rest(event)
        assert rest
        if self.asked is None:
            drawn[self.seat] += (event,)
        return replace(self, drawn=tuple(drawn), unseen=rest)._resolved()

    def _rest(self, event: str) -> Unseen | None:
        assert self.seat is not None
        if self.asked is None:
            return self.unseen.given(self.seat, event)
        return self.unseen.knowing(self.seat, self.asked, event == STAYS_IN)

    def _resolved(self) -> "_Piles":
        setup = tuple((*shown, *rest) for shown, rest in zip(self.drawn, self.unseen.example(), strict=True))
        if self.game and self.move:
            game = self.game.supposing(setup).play(self.move)
        else:
            game = _Supposed(tuple(self.model.players), self.model.options, setup)
        for seat, asked in self._assumptions(game):
            return replace(self, seat=seat, asked=asked)
        return _Piles(self.model, self.drawn, self.unseen, game)

    def _assumptions(self, game: _Supposed) -> Iterator[tuple[int, frozenset[str] | None]]:
        """What `game` took for granted since the last move, in the order in which the players would learn it."""
        position, unseen, players = game._position, self.unseen, len(self.drawn)
        passes = [(passed.seat, passed.card) for passed in position.passes]
        if game.over:  # Nobody passes at the end, but it rests on the piles as if everyone went out.
            seats = [(game.movers[-1] + step) % players for step in range(1, players + 1)]
            passes = [(seat, None) for seat in seats if not position.hands[seat].out]
        tops = [
            [card for passer, card in passes if passer == seat and card] + list(hand.cards[:1])
            for seat, hand in enumerate(position.hands)
        ]
        yield from ((seat, None) for seat, cards in enumerate(tops) if cards and cards.pop(0) in unseen.cards)
        for seat, turned in passes:
            if (
                position.stuck_is_out
                and position.placeable.isdisjoint(set(position.hands[seat].cards) - unseen.cards)
                and 0 < ways(unseen.knowing(seat, position.placeable, held=False)) < ways(unseen)
            ):
                yield seat, position.placeable
            if turned and tops[seat].pop(0) in unseen.cards:
                yield seat, None


def open_deal(model: BaseGame[Any], pieces: tuple[str, ...], size: int) -> Node:
    """The root for this new game's players and options, if chance deals `size` of the pieces face up."""
    return _Open(model, pieces, size)


def fixed_deal(game: BaseGame[Any]) -> Node:
    """The root for this new game, in which chance has no part."""
    return _Open(game, (), 0, game=game)


def outcome_in(node: Node, setup: Setup) -> str:
    """What chance gives at a waiting node of Angles with piles, if the piles were dealt like this."""
    assert isinstance(node, _Piles)
    assert node.seat is not None
    unseen = setup[node.seat][len(node.drawn[node.seat]) :]
    if node.asked is None:
        return unseen[0]
    return GOES_OUT if node.asked.isdisjoint(unseen) else STAYS_IN


def pile_deal(model: BaseGame[Any]) -> Node:
    """The root for this new game's players and options, if it is Angles with piles."""
    players = len(model.players)
    return _Piles(model, ((),) * players, Unseen(frozenset(CARDS), (len(CARDS) // players,) * players), seat=0)
