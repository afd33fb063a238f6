"""Deals piles at random so that they fit all that the table has seen. Each deal that fits is equally likely."""

import random
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from teeter.angles.geometry import CARDS
from teeter.angles.notation import parse
from teeter.angles.public import PublicPosition
from teeter.angles.rules import Pass
from teeter.angles.tower import room
from teeter.core.history import Setup

Cards = frozenset[str]


class Seen(NamedTuple):
    """What the table has seen of the piles since the deal."""

    cards: Setup  # For each seat, the cards that have been on top, in the order dealt.
    passes: tuple[tuple[Pass, ...], ...]  # Before the first move, and after each move.


class _Gap(NamedTuple):
    """The unseen part of one pile."""

    size: int
    barred: Cards = frozenset()  # It holds none of these cards.
    needs: frozenset[Cards] = frozenset()  # It holds at least one card of each of these sets.

    def given(self, card: str) -> "_Gap":
        """What is left to fill once it has this card."""
        return _Gap(self.size - 1, self.barred, frozenset([need for need in self.needs if card not in need]))


def seen_cards(setup: Setup, position: PublicPosition) -> Setup:
    """Each pile as dealt, without the cards that have never been on top. Those were dealt lowest."""
    unseen = [hand.size - len(hand.cards) - len(hand.bottom) for hand in position.hands]
    return tuple(pile[: len(pile) - count] for pile, count in zip(setup, unseen, strict=True))


def deal(seen: Seen, moves: Sequence[str], position: PublicPosition, stuck_is_out: bool, rng: random.Random) -> Setup:
    unseen = sorted(set(CARDS).difference(*seen.cards))
    gaps = [_Gap(len(CARDS) // len(seen.cards) - len(cards)) for cards in seen.cards]
    if stuck_is_out and unseen:
        gaps = _narrowed(gaps, seen, moves, position, frozenset(unseen))
    shares = _share_out(unseen, tuple(gaps), rng)
    return tuple((*top, *rng.sample(share, len(share))) for top, share in zip(seen.cards, shares, strict=True))


def _narrowed(
    gaps: list[_Gap], seen: Seen, moves: Sequence[str], position: PublicPosition, unseen: Cards
) -> list[_Gap]:
    """With `stuck: out`, a pass shows whether any card of the pile had a place. So does the end of the game."""
    gaps, played = list(gaps), list(map(parse, moves))
    for ply, passes in enumerate(seen.passes):
        placeable = room(position.tower[: sum(not move.miss for move in played[:ply])], position.floors).placeable
        for seat, why, _ in passes:
            gap, held = gaps[seat], frozenset(seen.cards[seat]) - {move.card for move in played[:ply]}
            if why == "out":
                gaps[seat] = gap._replace(barred=placeable(unseen))
            elif not placeable(held):
                gaps[seat] = gap._replace(needs=gap.needs | {placeable(unseen)})
    if position.to_move is None:
        barred = room(position.tower, position.floors).placeable(unseen)
        gaps = [
            gap if hand.out else gap._replace(barred=barred) for gap, hand in zip(gaps, position.hands, strict=True)
        ]
    return gaps


def _share_out(cards: Sequence[str], gaps: tuple[_Gap, ...], rng: random.Random) -> list[list[str]]:
    """Gives each card to a seat, with odds in proportion to the ways in which the rest can then be shared out."""

    def choices(card: str, gaps: tuple[_Gap, ...]) -> dict[int, tuple[_Gap, ...]]:
        seats = [seat for seat, gap in enumerate(gaps) if gap.size and card not in gap.barred]
        return {seat: (*gaps[:seat], gaps[seat].given(card), *gaps[seat + 1 :]) for seat in seats}

    @cache
    def ways(given: int, gaps: tuple[_Gap, ...]) -> int:
        if given == len(cards):
            return int(not any(gap.needs for gap in gaps))
        return sum([ways(given + 1, rest) for rest in choices(cards[given], gaps).values()])

    shares: list[list[str]] = [[] for _ in gaps]
    for given, card in enumerate(cards, 1):
        rests = choices(card, gaps)
        [seat] = rng.choices(list(rests), [ways(given, rest) for rest in rests.values()])
        shares[seat].append(card)
        gaps = rests[seat]
    return shares
