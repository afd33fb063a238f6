"""One thread's path down the game tree, with a frame for each height of the tower.

The path is kept in arrays and not on the call stack, so a search can pause and continue. A move's balance and way in
are tested only when the search is about to play it.
"""

from typing import NamedTuple

import numpy as np

from teeter.angles.geometry import CARDS
from teeter.angles.kernel.balance import footing, rests_on_footing
from teeter.angles.kernel.incremental import ALL_TIES, BasisCache, new_basis_cache, tipping
from teeter.angles.kernel.moves import lifts_with_room
from teeter.angles.kernel.simplex import STANDS
from teeter.angles.kernel.tables import BODY, CARD, FIRST, MOST_BLOCKS
from teeter.angles.rules import Position
from teeter.bots.angles.solver.falls import falls_again, new_falls, remember_fall
from teeter.bots.angles.solver.planes import (
    BARRED,
    CARD_COUNT,
    PLANES,
    SHUT,
    WAY_COUNT,
    barred,
    candidates,
    effects,
    empty_field,
)
from teeter.bots.angles.solver.table import UNKNOWN, look_up, store
from teeter.jit.bits import lowest
from teeter.jit.compiling import Floats, Ints, compilable, compiled, inlined

NONE = -1
MOST_SEATS = 4
SLICE_STEPS = 125  # A search pauses after each slice. Slices are short, since a rare tie can cost 20 ms.

# A frame's entries: the cards left, the tower's key, its filled cells, the seat to move, the moves yet to try, the
# seats that are out, and each pile's top card.
LEFT, KEY, FILLED, SEAT, UNTRIED, OUT, TOP = 0, 1, 3, 5, 6, 7, 8

_RANDOM = np.random.default_rng(0).integers(-(2**63), 2**63, (len(CARD) + 2 * CARD_COUNT + 3, 2))
BLOCK_KEYS, _TOP_KEYS, _SEAT_KEYS, _FIELD_KEY = np.split(_RANDOM, [len(CARD), -3, -1])


class Stack(NamedTuple):
    pile: bool
    stuck_is_out: bool
    seats: int
    hands: Ints  # Each seat's cards at the start, as bits.
    under: Ints  # The card under each card in its pile, going round.
    effects: Ints
    table: Ints
    tower: Ints
    frames: Ints
    planes: Ints
    moves: Ints
    scores: Floats
    rest: Ints  # The tower with a block lifted out.
    bases: BasisCache
    lift_bases: BasisCache
    falls: Ints
    ties_left: Ints  # How many more ties it may solve exactly. Once negative, some of its moves may not be legal.


def new_stack(position: Position, table: Ints, ties: int = ALL_TIES) -> Stack:
    frames = MOST_BLOCKS + 1
    stack = Stack(
        position.pile,
        position.stuck_is_out,
        len(position.hands),
        np.zeros(MOST_SEATS, np.int64),
        np.zeros(CARD_COUNT, np.int64),
        effects(),
        table,
        np.zeros(MOST_BLOCKS, np.int64),
        np.zeros((frames, TOP + MOST_SEATS), np.int64),
        np.zeros((frames, CARD_COUNT, PLANES), np.int64),
        np.zeros((frames, len(CARD)), np.int64),
        np.zeros((frames, len(CARD))),
        np.zeros(MOST_BLOCKS, np.int64),
        new_basis_cache(),
        new_basis_cache(),
        new_falls(),
        np.array([ties], np.int64),
    )
    set_up(stack, position)
    return stack


def set_up(stack: Stack, position: Position, allowed: list[int] | None = None) -> None:
    """Puts the stack at the position. If `allowed` is given, the search may use only those placements."""
    stack.planes[0] = empty_field(position.floors, allowed)
    stack.hands[:] = 0  # No pile turns for the blocks that are already there.
    stack.frames[0, LEFT], stack.frames[0, KEY : KEY + 2] = (1 << CARD_COUNT) - 1, _FIELD_KEY[0]
    for height, placement in enumerate(position.tower):
        place(stack, height, placement)
    frame = stack.frames[len(position.tower)]
    for seat, hand in enumerate(position.hands):
        cards = [CARDS.index(card) for card in hand.cards]
        stack.hands[seat] = sum(1 << card for card in cards)
        stack.under[cards] = cards[1:] + cards[:1]
        frame[TOP + seat] = cards[0] if cards else 0
    frame[LEFT], frame[SEAT] = stack.hands.sum(), position.to_move or 0
    frame[OUT] = sum(hand.out << seat for seat, hand in enumerate(position.hands))


@compiled
def place(stack: Stack, height: int, placement: int) -> None:
    """`descend`, for Python."""
    descend(stack, height, placement)


@compilable
def descend(stack: Stack, height: int, placement: int) -> None:
    """Fills in the next frame. Its seat is still the one that has just placed."""
    stack.tower[height] = placement
    frame, after = stack.frames[height], stack.frames[height + 1]
    for entry in range(len(frame)):
        after[entry] = frame[entry]
    after[LEFT] &= ~(1 << CARD[placement])
    after[KEY] ^= BLOCK_KEYS[placement, 0]
    after[KEY + 1] ^= BLOCK_KEYS[placement, 1]
    after[FILLED] |= BODY[placement, 0]
    after[FILLED + 1] |= BODY[placement, 1]
    after[UNTRIED] = 0
    if stack.pile:
        turn_pile(stack, height + 1, after[SEAT])
    old, new, effect = stack.planes[height], stack.planes[height + 1], stack.effects[placement]
    cards = after[LEFT]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        for plane in range(SHUT):
            new[card, plane] = old[card, plane] | effect[card, plane]
        for way in range(WAY_COUNT):
            new[card, SHUT + way] = old[card, SHUT + way] | old[card, BARRED + way] & effect[card, BARRED + way]


@inlined
def held(stack: Stack, height: int, seat: int) -> int:
    return int(stack.hands[seat] & stack.frames[height, LEFT])


@inlined
def top_card(stack: Stack, height: int, seat: int) -> int:
    """The top card of the seat's pile as a bit, or 0 for an empty pile."""
    return held(stack, height, seat) & 1 << int(stack.frames[height, TOP + seat])


@inlined
def playable(stack: Stack, height: int) -> int:
    seat = stack.frames[height, SEAT]
    return top_card(stack, height, seat) if stack.pile else held(stack, height, seat)


@compilable
def in_play(stack: Stack, height: int) -> int:
    cards = 0
    for seat in range(stack.seats):
        if not stack.frames[height, OUT] >> seat & 1:
            cards |= held(stack, height, seat)
    return cards


@compilable
def turn_pile(stack: Stack, height: int, seat: int) -> None:
    cards, top = held(stack, height, seat), stack.frames[height, TOP + seat]
    if cards:
        top = stack.under[top]
        while not cards >> top & 1:
            top = stack.under[top]
        stack.frames[height, TOP + seat] = top


@inlined
def position_key(stack: Stack, height: int, last: int) -> tuple[int, int]:
    """For one or two seats: the key of a frame as `last` left it, before any turn has passed."""
    frame = stack.frames[height]
    first, second = frame[KEY] ^ _SEAT_KEYS[last, 0], frame[KEY + 1] ^ _SEAT_KEYS[last, 1]
    if stack.pile:
        for seat in range(2):
            first ^= _TOP_KEYS[CARD_COUNT * seat + frame[TOP + seat], 0]
            second ^= _TOP_KEYS[CARD_COUNT * seat + frame[TOP + seat], 1]
    return first, second


@compilable
def list_candidates(stack: Stack, height: int, cards: int) -> int:
    """Makes these cards' candidates the frame's untried moves; returns their number."""
    found = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        places = candidates(stack.planes[height], card)
        while places:
            stack.moves[height, found] = FIRST[card] + lowest(places)
            places &= places - 1
            found += 1
    stack.frames[height, UNTRIED] = found
    return found


@compilable
def has_place(stack: Stack, height: int, cards: int) -> bool:
    """Whether one of the cards can be placed. This may overwrite the frame's moves."""
    rest = cards
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        places = candidates(stack.planes[height], card) & ~barred(stack.planes[height], card)
        while places:
            if _is_firm(stack, height, FIRST[card] + lowest(places)):
                return True
            places &= places - 1
    index = list_candidates(stack, height, cards) - 1
    while index >= 0 and not is_legal(stack, height, stack.moves[height, index]):
        index -= 1
    return index >= 0


@compilable
def next_move(stack: Stack, height: int) -> int:
    """Takes the legal move with the best score from those untried, or returns NONE."""
    moves, scores = stack.moves[height], stack.scores[height]
    for last in range(stack.frames[height, UNTRIED] - 1, -1, -1):
        best = last
        for index in range(last):
            if scores[index] > scores[best]:
                best = index
        placement = int(moves[best])
        moves[best], scores[best] = moves[last], scores[last]
        stack.frames[height, UNTRIED] = last
        if is_legal(stack, height, placement):
            return placement
    return NONE


@compilable
def is_legal(stack: Stack, height: int, placement: int) -> bool:
    """The kernel's `legal_placements`, for one candidate."""
    card = CARD[placement]
    direct = not barred(stack.planes[height], card) >> placement - FIRST[card] & 1
    firm = _is_firm(stack, height, placement)
    if direct and firm:
        return True
    lifts = 0 if direct else lifts_with_room(stack.tower[:height], placement)
    if not (direct or lifts):
        return False
    stack.tower[height] = placement
    if not firm:
        frame, tower = stack.frames[height], stack.tower[: height + 1]
        low, high = frame[FILLED] | BODY[placement, 0], frame[FILLED + 1] | BODY[placement, 1]
        if falls_again(stack.falls, tower, low, high):
            return False
        first, second = frame[KEY] ^ BLOCK_KEYS[placement, 0], frame[KEY + 1] ^ BLOCK_KEYS[placement, 1]
        moving = _tipping(stack.table, stack.ties_left, stack.bases, stack.tower, height + 1, first, second)
        if moving > 0:
            remember_fall(stack.falls, tower, low, high, moving)
        if moving != STANDS:
            return False
    for block in range(height - 1, -1, -1):
        if lifts >> block & 1 and _lift_balances(stack, height, block):
            return True
    return direct


@inlined
def _is_firm(stack: Stack, height: int, placement: int) -> bool:
    low, high = footing(stack.frames[height, FILLED], stack.frames[height, FILLED + 1])
    return rests_on_footing(placement, low, high)


@compilable
def _lift_balances(stack: Stack, height: int, lifted: int) -> bool:
    first = stack.frames[height, KEY] ^ BLOCK_KEYS[stack.tower[lifted], 0]
    second = stack.frames[height, KEY + 1] ^ BLOCK_KEYS[stack.tower[lifted], 1]
    for block in range(height):
        stack.rest[block] = stack.tower[block + (block >= lifted)]
    table, ties_left, bases, new = stack.table, stack.ties_left, stack.lift_bases, BLOCK_KEYS[stack.tower[height]]
    if _tipping(table, ties_left, bases, stack.rest, height - 1, first, second) != STANDS:
        return False
    return _tipping(table, ties_left, bases, stack.rest, height, first ^ new[0], second ^ new[1]) == STANDS


@compilable
def _tipping(table: Ints, ties_left: Ints, bases: BasisCache, tower: Ints, blocks: int, first: int, second: int) -> int:
    """As `tipping`, but NONE for a fall that the table knows, since it does not keep the blocks that move."""
    stands = look_up(table, first, second)
    if stands != UNKNOWN:
        return STANDS if stands else NONE
    moving = tipping(bases, tower, blocks, ties_left)
    store(table, first, second, int(moving == STANDS))
    return moving
