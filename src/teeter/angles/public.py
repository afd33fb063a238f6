"""What may be known of a position. This is the one place where piles are hidden."""

from typing import NamedTuple

from teeter.angles.notation import Move
from teeter.angles.rules import Hand, Pass, Position
from teeter.angles.tower import Entry, Tower, room


class PublicHand(NamedTuple):
    cards: tuple[str, ...]  # Spread: all of them. Pile: the top one.
    size: int
    bottom: tuple[str, ...]  # Seen to go under the pile, upper first.
    out: bool


class PublicPosition(NamedTuple):
    hands: tuple[PublicHand, ...]
    tower: Tower
    builders: tuple[int, ...]
    last: tuple[Move, Entry] | None
    to_move: int | None
    passes: tuple[Pass, ...]
    won: tuple[int, ...]
    floors: int

    @property
    def legal(self) -> tuple[str, ...]:
        return () if self.to_move is None else room(self.tower, self.floors).moves(self.hands[self.to_move].cards)

    def winners(self) -> list[int]:
        return list(self.won)

    def legal_moves(self) -> list[str]:
        return list(self.legal)


def public(position: Position) -> PublicPosition:
    """A pile is hidden from its owner too, so every seat knows the same."""
    return PublicPosition(
        tuple(_public_hand(position, hand) for hand in position.hands),
        position.tower,
        position.builders,
        position.last,
        position.to_move,
        position.passes,
        tuple(position.winners()),
        position.floors,
    )


def _public_hand(position: Position, hand: Hand) -> PublicHand:
    cards, size = position.playable(hand), len(hand.cards)
    bottom = hand.cards[max(1, size - hand.seen) :]
    return PublicHand(cards, size, bottom, hand.out)
