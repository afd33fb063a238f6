"""Two-player Angles for the proof-number search, compiled."""

import numpy as np

from teeter.angles.kernel.tables import CARD
from teeter.bots.angles.solver.planes import alive, likely
from teeter.bots.angles.solver.stack import (
    BLOCK_KEYS,
    LEFT,
    SEAT,
    Stack,
    descend,
    has_place,
    held,
    is_legal,
    list_candidates,
    playable,
    position_key,
    top_card,
    turn_pile,
)
from teeter.bots.proof_numbers import STEPS, Path, begin, choose, chosen, enter, estimate, recall, refute
from teeter.jit.bits import bit_count, lowest
from teeter.jit.compiling import Ints, compilable, compiled, inlined

_OPEN = -1
_WORTH = np.arange(64) ** 0.85  # What so many places of one card count for.


@compiled
def search(stack: Stack, path: Path, root: int, steps: int) -> None:
    """Tries up to this many more moves. `root` is the height of the tower that the search starts from."""
    _search(stack, path, root, steps)


@compilable
def _search(stack: Stack, path: Path, root: int, steps: int) -> None:
    if not path.progress[STEPS]:
        begin(path, _expand(stack, path, root, 0))
    for _ in range(steps):
        depth = choose(path)
        if depth < 0:
            return
        height, move = root + depth, chosen(path, depth)
        if not is_legal(stack, height, move):
            refute(path, depth)
        elif not recall(path, depth):
            descend(stack, height, move)
            seat, winner = stack.frames[height, SEAT], _pass_on(stack, height + 1)
            if winner == _OPEN:
                count = _expand(stack, path, height + 1, depth + 1)
                enter(path, depth, count, stack.frames[height + 1, SEAT] == seat)
            else:
                enter(path, depth, 0, winner != seat)  # As if the loser were to move, and had no move.


@compilable
def _pass_on(stack: Stack, height: int) -> int:
    """Passes the turn on to a seat that can place, or gives the winner.

    This is the passing rule cut short for two players: it stops as soon as the winner is certain.
    """
    last = stack.frames[height, SEAT]
    seat = 1 - last
    winner = _winner_by_piles(stack, height, last) if stack.pile else _OPEN
    if winner != _OPEN:
        return winner
    while True:
        stack.frames[height, SEAT] = seat
        if has_place(stack, height, playable(stack, height)):
            return _OPEN
        if stack.pile:
            turn_pile(stack, height, seat)
        elif stack.stuck_is_out or seat == last:
            return int(last)
        seat = 1 - seat


@compilable
def _winner_by_piles(stack: Stack, height: int, last: int) -> int:
    """The winner if passing decides the game. If one player goes out, the other places last."""
    seat = 1 - last
    if not has_place(stack, height, held(stack, height, seat)):
        return last if stack.stuck_is_out or not has_place(stack, height, held(stack, height, last)) else _OPEN
    if not stack.stuck_is_out or has_place(stack, height, top_card(stack, height, seat)):
        return _OPEN
    return _OPEN if has_place(stack, height, held(stack, height, last)) else seat


@compilable
def _expand(stack: Stack, path: Path, height: int, depth: int) -> int:
    """Lists the candidates. Their balance and their way in are tested only when they are chosen."""
    seat, planes = stack.frames[height, SEAT], stack.planes[height]
    cards = living = stack.frames[height, LEFT]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if not alive(planes, card):
            living ^= 1 << card
    own = living & stack.hands[seat]
    # A pile's next card follows from the move, so the key may be that of the piles before it.
    first, second = position_key(stack, height, seat)
    count = list_candidates(stack, height, playable(stack, height))
    for index in range(count):
        move = stack.moves[height, index]
        effect, key = stack.effects[move], BLOCK_KEYS[move]
        mine = _room(planes, effect, own & ~(1 << CARD[move]))
        theirs = _room(planes, effect, living & ~own)
        # A move looks better the more room it leaves its player, and the less it leaves the other. Any proof is harder
        # with more room in all.
        odds, size = ((theirs + 1.5) / (mine + 0.6)) ** 2, mine + theirs + 1
        win, loss = (4 * odds * size**3, 4 * size**2 / odds) if size > 1 else (0.0, 64.0)
        estimate(path, path.moves[depth, index], move, second ^ key[1], first ^ key[0], win, loss)
    return count


@inlined
def _room(planes: Ints, effect: Ints, cards: int) -> float:
    room = 0.0
    while cards:
        room += _WORTH[bit_count(likely(planes, effect, lowest(cards)))]
        cards &= cards - 1
    return room
