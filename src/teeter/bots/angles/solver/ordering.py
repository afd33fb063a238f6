"""Quick guesses at how good a move is. The solver and the tree search try the best moves first."""

import math

import numpy as np

from teeter.angles.geometry import CELLS
from teeter.angles.kernel.tables import CARD, CUBES
from teeter.bots.angles.solver.planes import TAKEN, alive, likely
from teeter.bots.angles.solver.stack import LEFT, SEAT, Stack, held, in_play
from teeter.jit.bits import bit_count, lowest
from teeter.jit.compiling import Floats, Ints, compilable, compiled

LOW_FIRST = -CUBES.sum(axis=1) / CELLS  # For each placement, a score that falls with its height.
LOW_WEIGHT = 3.0
_OWN_WEIGHT = 0.7


def move_scores(stack: Stack, height: int, moves: list[int]) -> dict[int, float]:
    scores = np.zeros(len(moves))
    _write_scores(stack, height, np.array(moves, np.int64), scores)
    return dict(zip(moves, scores.tolist(), strict=True))


@compiled
def _write_scores(stack: Stack, height: int, moves: Ints, scores: Floats) -> None:
    for index in range(len(moves)):
        scores[index] = heuristic(stack, height, moves[index])


@compilable
def heuristic(stack: Stack, height: int, move: int) -> float:
    """Alone, a good move is low and leaves room. Otherwise it leaves places for the mover and few for the others."""
    if stack.seats == 1:
        return float(LOW_WEIGHT * LOW_FIRST[move] + space_after(stack, height, move))
    planes, effect, own = stack.planes[height], stack.effects[move], held(stack, height, stack.frames[height, SEAT])
    theirs = _mobility(planes, effect, in_play(stack, height) & ~own)
    return _OWN_WEIGHT * math.log(_mobility(planes, effect, own & ~(1 << CARD[move]))) - math.log(theirs)


@compilable
def _mobility(planes: Ints, effect: Ints, cards: int) -> int:
    """One more than the likely places of these cards after a block with this effect."""
    places = 1
    while cards:
        places += bit_count(likely(planes, effect, lowest(cards)))
        cards &= cards - 1
    return places


@compilable
def space_after(stack: Stack, height: int, move: int) -> float:
    """How well the other cards still fit after a move. A card's last few places count for most."""
    cards, space = stack.frames[height, LEFT] & ~(1 << CARD[move]), 0.0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        space += bit_count(alive(stack.planes[height], card) & ~stack.effects[move, card, TAKEN]) ** 0.5
    return space
