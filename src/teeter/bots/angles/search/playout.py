"""One turn of a playout, for any number of seats and every option."""

from teeter.angles.passing import GOES_OUT, TURNS_PILE, pass_kind
from teeter.bots.angles.solver.ordering import heuristic
from teeter.bots.angles.solver.stack import (
    NONE,
    OUT,
    SEAT,
    Stack,
    has_place,
    held,
    in_play,
    is_legal,
    list_candidates,
    playable,
    turn_pile,
)
from teeter.jit.compiling import Ints, compilable
from teeter.jit.generators import xorshift_below


@compilable
def take_turn(stack: Stack, height: int, generator: Ints, samples: int) -> int:
    """Passes the turn on from the seat that has just placed, as the rules do, and picks the mover's move.

    With NONE the game is over, and the frame's seat is still the one that placed last.
    """
    frame = stack.frames[height]
    last = seat = frame[SEAT]
    goes_on = False
    while True:
        seat = seat + 1 if seat + 1 < stack.seats else 0
        frame[SEAT] = seat
        if not frame[OUT] >> seat & 1:
            move = pick(stack, height, list_candidates(stack, height, playable(stack, height)), generator, samples)
            if move != NONE:
                return move
            if stack.pile and not goes_on:
                goes_on = has_place(stack, height, in_play(stack, height))
                if not goes_on:
                    break
            placeable = stack.pile and stack.stuck_is_out and has_place(stack, height, held(stack, height, seat))
            kind = pass_kind(stack.pile, stack.stuck_is_out, placeable)
            if kind == GOES_OUT:
                frame[OUT] |= 1 << seat
            elif kind == TURNS_PILE:
                turn_pile(stack, height, seat)
        if seat == last and not stack.pile:
            break
    frame[SEAT] = last
    return NONE


@compilable
def pick(stack: Stack, height: int, candidates: int, generator: Ints, samples: int) -> int:
    """A legal move: the best of `samples` random candidates. With 1, all legal moves are equally likely."""
    moves = stack.moves[height]
    for left in range(candidates, 0, -1):
        best = xorshift_below(generator, left)
        if samples > 1 and left > 1:
            most = heuristic(stack, height, moves[best])
            for _ in range(min(samples - 1, left)):
                index = xorshift_below(generator, left)
                score = heuristic(stack, height, moves[index])
                if score > most:
                    best, most = index, score
        if is_legal(stack, height, moves[best]):
            return int(moves[best])
        moves[best] = moves[left - 1]
    return NONE
