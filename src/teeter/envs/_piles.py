"""The cards of Angles' piles that have not shown yet, and in how many ways they can lie.

With `stuck: out`, play tells something of them: a seat that goes out holds no card with a place, and one that turns
its top card instead holds at least one. Later draws must agree with that.
"""

from functools import lru_cache
from math import factorial, prod
from typing import NamedTuple

Cards = frozenset[str]


class Unseen(NamedTuple):
    cards: Cards
    room: tuple[int, ...]  # How many of them each pile holds.
    lacks: frozenset[tuple[int, Cards]] = frozenset()  # The seat holds none of these.
    holds: frozenset[tuple[int, Cards]] = frozenset()  # The seat holds at least one of these.

    def given(self, seat: int, card: str) -> "Unseen | None":
        """The rest, once this card has shown in this pile. None if the pile is known not to hold it."""
        if not self.room[seat] or any(holder == seat and card in cards for holder, cards in self.lacks):
            return None
        room = (*self.room[:seat], self.room[seat] - 1, *self.room[seat + 1 :])
        holds = frozenset((holder, cards) for holder, cards in self.holds if holder != seat or card not in cards)
        return Unseen(self.cards - {card}, room, self.lacks, holds)

    def knowing(self, seat: int, cards: Cards, held: bool) -> "Unseen":
        fact = {(seat, cards & self.cards)}
        return self._replace(holds=self.holds | fact) if held else self._replace(lacks=self.lacks | fact)

    def example(self) -> list[list[str]]:
        """One way for the cards to lie, always the same one."""
        piles: list[list[str]] = [[] for _ in self.room]
        if not (self.lacks or self.holds):
            cards = iter(sorted(self.cards))
            return [[next(cards) for _ in range(room)] for room in self.room]
        rest = self
        for card in sorted(self.cards):
            afters = ((seat, rest.given(seat, card)) for seat in range(len(piles)))
            seat, rest = next((seat, after) for seat, after in afters if after and ways(after))
            piles[seat].append(card)
        return piles


@lru_cache(maxsize=1 << 14)
def ways(unseen: Unseen | None) -> int:
    """How many ways of sharing the cards out agree with all that is known. Their order in a pile is not counted."""
    if unseen is None:
        return 0
    cards, room, lacks, holds = unseen
    if any(len(cards - lacked) < room[seat] for seat, lacked in lacks):
        return 0
    if not holds and all(cards.isdisjoint(lacked) for _, lacked in lacks):
        return factorial(len(cards)) // prod(map(factorial, room))
    return sum(ways(unseen.given(seat, min(cards))) for seat in range(len(room))) if cards else 0
