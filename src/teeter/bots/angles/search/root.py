"""The position that a search starts from, made from a view."""

import numpy as np

from teeter.angles import AnglesView
from teeter.angles.geometry import CARDS, numbers
from teeter.angles.rules import Hand, Position
from teeter.bots.angles.solver.stack import NONE
from teeter.jit.compiling import Ints


class Root:
    """A position that fits the view, with the unseen cards filled in by the order of their names."""

    def __init__(self, view: AnglesView) -> None:
        public, options = view._position, view.options
        assert public.to_move is not None
        seen = {move[:2] for move in view.moves}.union(*(hand.cards + hand.bottom for hand in public.hands))
        unseen = [card for card in CARDS if card not in seen]
        self.seat, self.moves = public.to_move, sorted(numbers()[move] for move in public.legal)
        self.complete = len(unseen) <= 1  # Then `position` is the true one.
        self.unseen = np.array([CARDS.index(card) for card in unseen], np.int64)
        # Each seat's cards, top first. NONE is an unseen one.
        self.piles: Ints = np.full((len(public.hands), len(CARDS)), NONE, np.int64)
        self.sizes = np.array([hand.size for hand in public.hands], np.int64)
        hands = []
        for pile, hand in zip(self.piles, public.hands, strict=True):
            middle = [unseen.pop() for _ in range(hand.size - len(hand.cards) - len(hand.bottom))]
            cards = (*hand.cards, *middle, *hand.bottom)
            pile[: hand.size] = [NONE if card in middle else CARDS.index(card) for card in cards]
            hands.append(Hand(cards, len(hand.bottom), hand.out))
        piled, out = options["hand"] == "pile", options["stuck"] == "out"
        self.position = Position(piled, out, tuple(hands), public.tower, to_move=self.seat, floors=public.floors)
