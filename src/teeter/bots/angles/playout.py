"""One turn of a quick game, for any number of seats and every option."""

import math

from teeter.angles.kernel.compiling import Ints, compilable
from teeter.angles.kernel.tables import CARD
from teeter.bots.solver.angles.duel import freedom
from teeter.bots.solver.angles.solo import LOW_FIRST, space_after
from teeter.bots.solver.angles.walk import (
    NONE,
    OUT,
    SEAT,
    Walk,
    has_place,
    held,
    is_legal,
    list_candidates,
    top_card,
    turn_pile,
)

_OWN_WEIGHT = 0.7
_LOW_WEIGHT = 3.0


@compilable
def roll(dice: Ints, sides: int) -> int:
    """Marsaglia's xorshift."""
    state = dice[0]
    state ^= state << 13
    state ^= state >> 7 & (1 << 57) - 1
    state ^= state << 17
    dice[0] = state
    return int((state >> 16 & 0xFFFFFFFF) * sides >> 32)


@compilable
def playable(walk: Walk, height: int) -> int:
    seat = walk.levels[height, SEAT]
    return top_card(walk, height, seat) if walk.pile else held(walk, height, seat)


@compilable
def take_turn(walk: Walk, height: int, dice: Ints, glance: int) -> int:
    """Passes the turn on from the seat that has just placed, as the rules do, and picks the mover's move.

    With NONE the game is over, and the level's seat is still the one that placed last.
    """
    level = walk.levels[height]
    last = seat = level[SEAT]
    goes_on = False
    while True:
        seat = seat + 1 if seat + 1 < walk.seats else 0
        level[SEAT] = seat
        if not level[OUT] >> seat & 1:
            move = pick(walk, height, list_candidates(walk, height, playable(walk, height)), dice, glance)
            if move != NONE:
                return move
            if walk.pile and not goes_on:
                goes_on = has_place(walk, height, _in_play(walk, height))
                if not goes_on:
                    break
            if walk.stuck_is_out and not (walk.pile and has_place(walk, height, held(walk, height, seat))):
                level[OUT] |= 1 << seat
            elif walk.pile:
                turn_pile(walk, height, seat)
        if seat == last and not walk.pile:
            break
    level[SEAT] = last
    return NONE


@compilable
def pick(walk: Walk, height: int, candidates: int, dice: Ints, glance: int) -> int:
    """The most promising of `glance` random draws from the level's moves. With 1, any legal one is as likely."""
    moves = walk.moves[height]
    for left in range(candidates, 0, -1):
        best = roll(dice, left)
        if glance > 1 and left > 1:
            most = promise(walk, height, moves[best])
            for _ in range(min(glance - 1, left)):
                index = roll(dice, left)
                score = promise(walk, height, moves[index])
                if score > most:
                    best, most = index, score
        if is_legal(walk, height, moves[best]):
            return int(moves[best])
        moves[best] = moves[left - 1]
    return NONE


@compilable
def promise(walk: Walk, height: int, move: int) -> float:
    """How good a move looks. Alone: low, and leaving room. Otherwise: leaving places for the mover and not the rest."""
    if walk.seats == 1:
        return float(_LOW_WEIGHT * LOW_FIRST[move] + space_after(walk, height, move))
    planes, effect, own = walk.planes[height], walk.effects[move], held(walk, height, walk.levels[height, SEAT])
    theirs = freedom(planes, effect, _in_play(walk, height) & ~own)
    return _OWN_WEIGHT * math.log(freedom(planes, effect, own & ~(1 << CARD[move]))) - math.log(theirs)


@compilable
def _in_play(walk: Walk, height: int) -> int:
    cards = 0
    for seat in range(walk.seats):
        if not walk.levels[height, OUT] >> seat & 1:
            cards |= held(walk, height, seat)
    return cards
