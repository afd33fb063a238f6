"""The level `medium`: a small best-first search in plain Python, for both games.

It uses only the rules and each game's quick `guess`. Guesses avoid `**`, `math.exp` and sums of floats, whose last
digits differ between Pythons, so that a seed gives the same move on a server and in the page.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from math import fsum
from typing import Any, Protocol, cast

from teeter.bots import uniform
from teeter.bots.assessment import scaled
from teeter.core.history import BaseGame
from teeter.core.protocol import Analysis, View

Scores = tuple[float, ...]  # Each seat's chance to win. Alone at Angles, the share of the blocks that get placed.

_DEALS = 3  # While cards are hidden, this many samples share the budget.


class Guesser(Protocol):
    """What the search needs from one game's `guess` module."""

    POSITIONS: int  # The budget: in how many positions the moves are listed.

    def play(self, position: Any, move: str) -> Any: ...

    def guess(self, position: Any, moves: Sequence[str]) -> list[Scores]:
        """How things seem to stand after each of these moves."""

    def result(self, position: Any) -> Scores:
        """The scores of a game that is over."""


@dataclass(slots=True)
class _Node:
    """A move and the position after it. The position is worked out only when the search gets there."""

    move: str
    scores: Scores
    position: Any = None
    replies: Sequence["_Node"] = ()
    ended: bool = False  # The best line from here has been followed to the end of the game.

    def best(self) -> "_Node":
        seat = self.position.to_move
        return max(self.replies, key=lambda reply: reply.scores[seat])


def choose(view: View, rng: random.Random) -> str:
    moves = view.legal_moves()
    return moves[0] if len(moves) == 1 else assess(view, rng).best


def assess(view: View, rng: random.Random, effort: float = 1) -> Analysis:
    """For the seat to move in a game that is not over. It never claims a proof."""
    guesser, seat = cast(Guesser, import_module(f"teeter.bots.{view.name}.guess")), view.to_move
    assert seat is not None
    games = [view.sample(rng.getrandbits(64))]
    if games[0].hidden:
        games += [view.sample(rng.getrandbits(64)) for _ in range(_DEALS - 1)]
    found: dict[str, list[Scores]] = {}
    for game in games:
        root = _Node("", (), cast(BaseGame[Any], game)._position)
        for _ in range(max(1, scaled(guesser.POSITIONS, effort) // len(games))):
            if not root.ended:
                _grow(root, guesser, rng)
        for reply in root.replies:
            found.setdefault(reply.move, []).append(reply.scores)
    means = {move: tuple(fsum(each) / len(games) for each in zip(*found[move], strict=True)) for move in found}
    best = max(means, key=lambda move: means[move][seat])
    return Analysis(best, means[best], False)


def _grow(node: _Node, guesser: Guesser, rng: random.Random) -> None:
    """Follows each mover's best move to a new position, guesses its moves, and updates the scores on the way back."""
    if node.replies:
        best = node.best()
        best.position = best.position or guesser.play(node.position, best.move)
        _grow(best, guesser, rng)
    elif node.position.to_move is None:
        node.scores, node.ended = guesser.result(node.position), True
        return
    else:
        moves = node.position.legal_moves()
        moves = uniform.safe(moves) or moves
        rng.shuffle(moves)
        node.replies = list(map(_Node, moves, guesser.guess(node.position, moves)))
    best = node.best()
    node.scores, node.ended = best.scores, best.ended
