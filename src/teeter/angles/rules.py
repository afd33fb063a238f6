"""The rules of Angles above the tower: hands, turns and the end."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from teeter.angles.geometry import FLOORS
from teeter.angles.notation import Move
from teeter.angles.passing import GOES_OUT, TURNS_PILE, pass_kind
from teeter.angles.tower import Entry, Tower, enter, room
from teeter.core.errors import IllegalMove, Reason


class Hand(NamedTuple):
    cards: tuple[str, ...]  # Top first.
    seen: int = 0  # How many of a pile's lowest cards were seen to go to the bottom.
    out: bool = False

    def without(self, card: str) -> "Hand":
        index = self.cards.index(card)
        cards = self.cards[:index] + self.cards[index + 1 :]
        return Hand(cards, min(self.seen, len(cards)))

    def turned(self) -> "Hand":
        """With the top card put at the bottom."""
        return Hand(self.cards[1:] + self.cards[:1], min(self.seen + 1, len(self.cards)))


class Pass(NamedTuple):
    """A turn that passed by itself."""

    seat: int
    why: str
    card: str | None = None


class Position(NamedTuple):
    pile: bool
    stuck_is_out: bool
    hands: tuple[Hand, ...]
    tower: Tower = ()
    builders: tuple[int, ...] = ()  # The seat that placed each block.
    last: tuple[Move, Entry] | None = None
    to_move: int | None = None
    passes: tuple[Pass, ...] = ()
    floors: int = FLOORS

    @classmethod
    def start(cls, hands: Sequence[tuple[str, ...]], pile: bool, stuck_is_out: bool, floors: int = FLOORS) -> Self:
        return cls(pile, stuck_is_out, tuple(Hand(cards) for cards in hands), to_move=0, floors=floors)._passed_on()

    @property
    def placeable(self) -> frozenset[str]:
        """The cards in any hand that have a place."""
        return room(self.tower, self.floors).placeable([card for hand in self.hands for card in hand.cards])

    @property
    def legal(self) -> tuple[str, ...]:
        if self.to_move is None:
            return ()
        return room(self.tower, self.floors).moves(self.playable(self.hands[self.to_move]))

    def winners(self) -> list[int]:
        return list(self.builders[-1:]) if self.to_move is None else []

    def legal_moves(self) -> list[str]:
        return list(self.legal)

    def playable(self, hand: Hand) -> tuple[str, ...]:
        return hand.cards[:1] if self.pile else hand.cards

    def play(self, move: Move) -> "Position":
        seat = self.to_move
        if seat is None:
            raise IllegalMove(move.text, Reason.GAME_OVER)
        cards = self.playable(self.hands[seat])
        if move.card not in cards:
            raise IllegalMove(move.text, Reason.NOT_IN_HAND)
        stands = move.placed in room(self.tower, self.floors).known_moves(cards)
        entry = enter(self.tower, move, self.floors, stands)
        hands = (*self.hands[:seat], self.hands[seat].without(move.card), *self.hands[seat + 1 :])
        tower, builders = self.tower, self.builders
        if not move.miss:
            tower, builders = (*tower, entry.placement), (*builders, seat)
        seat = (seat + 1) % len(hands)
        after = Position(self.pile, self.stuck_is_out, hands, tower, builders, (move, entry), seat, (), self.floors)
        return after._passed_on()

    def _passed_on(self) -> Self:
        """Passes the turn on until someone can place, or ends the game."""
        hands, seat = list(self.hands), self.to_move
        assert seat is not None
        if not hands[seat].out and room(self.tower, self.floors).any_placeable(self.playable(hands[seat])):
            return self
        placeable = self.placeable
        if all(hand.out or placeable.isdisjoint(hand.cards) for hand in hands):
            return self._replace(to_move=None)

        passes = []
        while hands[seat].out or placeable.isdisjoint(self.playable(hands[seat])):
            if not hands[seat].out:
                hands[seat], passed = self._pass(seat, hands[seat], placeable)
                passes.append(passed)
            seat = (seat + 1) % len(hands)
        return self._replace(hands=tuple(hands), to_move=seat, passes=tuple(passes))

    def _pass(self, seat: int, hand: Hand, placeable: frozenset[str]) -> tuple[Hand, Pass]:
        kind = pass_kind(self.pile, self.stuck_is_out, not placeable.isdisjoint(hand.cards))
        if kind == GOES_OUT:
            return hand._replace(out=True), Pass(seat, "out")
        if kind == TURNS_PILE and hand.cards:
            return hand.turned(), Pass(seat, "to-bottom", hand.cards[0])
        return hand, Pass(seat, "no-place")
