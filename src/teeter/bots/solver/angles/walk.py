"""One thread's path down the game tree, with a level for each height of the tower.

The path lives in arrays and not on the call stack, so a search can stop after some steps and go
on later. A move's balance and way in are tested only when the search is about to play it.
"""

from typing import NamedTuple

import numpy as np

from teeter.angles.geometry import CARDS
from teeter.angles.kernel.balance import rests_on_field
from teeter.angles.kernel.compiling import Floats, Ints, compilable
from teeter.angles.kernel.moves import lifts_with_room
from teeter.angles.kernel.scales import Scales, new_scales
from teeter.angles.kernel.tables import CARD, MOST_BLOCKS
from teeter.angles.rules import Position
from teeter.bots.solver.angles.compiling import compiled
from teeter.bots.solver.angles.planes import (
    BARRED,
    CARD_COUNT,
    FIRST,
    PLANES,
    SHUT,
    WAY_COUNT,
    candidates,
    effects,
    empty_field,
    lowest,
)
from teeter.bots.solver.angles.table import UNKNOWN, recall, store
from teeter.bots.solver.angles.ties import EVERY_TIE, stands_within

NONE = -1
MOST_SEATS = 4

# A level's entries: the cards left, the tower's key, the seat to move, the moves yet to try, the seats that are out,
# and each pile's top card.
LEFT, KEY, SEAT, UNTRIED, OUT, TOP = 0, 1, 3, 4, 5, 6

_RANDOM = np.random.default_rng(0).integers(-(2**63), 2**63, (len(CARD) + 2 * CARD_COUNT + 3, 2))
BLOCK_KEYS, _TOP_KEYS, _SEAT_KEYS, _FIELD_KEY = np.split(_RANDOM, [len(CARD), -3, -1])


class Walk(NamedTuple):
    pile: bool
    stuck_is_out: bool
    seats: int
    hands: Ints  # Each seat's cards at the start, as bits.
    under: Ints  # The card under each card in its pile, going round.
    effects: Ints
    table: Ints
    tower: Ints
    levels: Ints
    planes: Ints
    moves: Ints
    scores: Floats
    rest: Ints  # The tower with a block lifted out.
    scales: Scales
    lift_scales: Scales
    ties: Ints  # How many more it may settle. Once negative, some of its moves may not be legal.


def new_walk(position: Position, table: Ints, ties: int = EVERY_TIE) -> Walk:
    levels = MOST_BLOCKS + 1
    walk = Walk(
        position.pile,
        position.stuck_is_out,
        len(position.hands),
        np.zeros(MOST_SEATS, np.int64),
        np.zeros(CARD_COUNT, np.int64),
        effects(),
        table,
        np.zeros(MOST_BLOCKS, np.int64),
        np.zeros((levels, TOP + MOST_SEATS), np.int64),
        np.zeros((levels, CARD_COUNT, PLANES), np.int64),
        np.zeros((levels, len(CARD)), np.int64),
        np.zeros((levels, len(CARD))),
        np.zeros(MOST_BLOCKS, np.int64),
        new_scales(),
        new_scales(),
        np.array([ties], np.int64),
    )
    set_up(walk, position)
    return walk


def set_up(walk: Walk, position: Position, allowed: list[int] | None = None) -> None:
    """Puts the walk at the position, from where it may use the allowed placements, or all."""
    walk.planes[0] = empty_field(allowed)
    walk.hands[:] = 0  # No pile turns for the blocks that are already there.
    walk.levels[0, LEFT], walk.levels[0, KEY : KEY + 2] = (1 << CARD_COUNT) - 1, _FIELD_KEY[0]
    for height, placement in enumerate(position.tower):
        place(walk, height, placement)
    level = walk.levels[len(position.tower)]
    for seat, hand in enumerate(position.hands):
        cards = [CARDS.index(card) for card in hand.cards]
        walk.hands[seat] = sum(1 << card for card in cards)
        walk.under[cards] = cards[1:] + cards[:1]
        level[TOP + seat] = cards[0] if cards else 0
    level[LEFT], level[SEAT] = walk.hands.sum(), position.to_move or 0
    level[OUT] = sum(hand.out << seat for seat, hand in enumerate(position.hands))


@compiled
def place(walk: Walk, height: int, placement: int) -> None:
    """`descend`, for Python."""
    descend(walk, height, placement)


@compilable
def descend(walk: Walk, height: int, placement: int) -> None:
    """Fills in the next level. Its seat is still the one that has just placed."""
    walk.tower[height] = placement
    level, after = walk.levels[height], walk.levels[height + 1]
    for entry in range(len(level)):
        after[entry] = level[entry]
    after[LEFT] &= ~(1 << CARD[placement])
    after[KEY] ^= BLOCK_KEYS[placement, 0]
    after[KEY + 1] ^= BLOCK_KEYS[placement, 1]
    after[UNTRIED] = 0
    if walk.pile:
        turn_pile(walk, height + 1, after[SEAT])
    old, new, effect = walk.planes[height], walk.planes[height + 1], walk.effects[placement]
    cards = after[LEFT]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        for plane in range(SHUT):
            new[card, plane] = old[card, plane] | effect[card, plane]
        for way in range(WAY_COUNT):
            new[card, SHUT + way] = old[card, SHUT + way] | old[card, BARRED + way] & effect[card, BARRED + way]


@compilable
def held(walk: Walk, height: int, seat: int) -> int:
    return int(walk.hands[seat] & walk.levels[height, LEFT])


@compilable
def top_card(walk: Walk, height: int, seat: int) -> int:
    """As a bit, or 0 for an empty pile."""
    return held(walk, height, seat) & 1 << int(walk.levels[height, TOP + seat])


@compilable
def turn_pile(walk: Walk, height: int, seat: int) -> None:
    cards, top = held(walk, height, seat), walk.levels[height, TOP + seat]
    if cards:
        top = walk.under[top]
        while not cards >> top & 1:
            top = walk.under[top]
        walk.levels[height, TOP + seat] = top


@compilable
def position_key(walk: Walk, height: int, last: int) -> tuple[int, int]:
    """For one or two seats: the key of a level as `last` left it, before any turn has passed."""
    level = walk.levels[height]
    first, second = level[KEY] ^ _SEAT_KEYS[last, 0], level[KEY + 1] ^ _SEAT_KEYS[last, 1]
    if walk.pile:
        for seat in range(2):
            first ^= _TOP_KEYS[CARD_COUNT * seat + level[TOP + seat], 0]
            second ^= _TOP_KEYS[CARD_COUNT * seat + level[TOP + seat], 1]
    return first, second


@compilable
def list_candidates(walk: Walk, height: int, cards: int) -> int:
    """Makes these cards' candidates the level's untried moves; returns their number."""
    found = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        places = candidates(walk.planes[height], card)
        while places:
            walk.moves[height, found] = FIRST[card] + lowest(places)
            places &= places - 1
            found += 1
    walk.levels[height, UNTRIED] = found
    return found


@compilable
def has_place(walk: Walk, height: int, cards: int) -> bool:
    """Whether one of the cards can be placed. This overwrites the level's moves."""
    index = list_candidates(walk, height, cards) - 1
    while index >= 0 and not is_legal(walk, height, walk.moves[height, index]):
        index -= 1
    walk.levels[height, UNTRIED] = 0
    return index >= 0


@compilable
def next_move(walk: Walk, height: int) -> int:
    """Takes the legal move with the best score from those untried, or says NONE."""
    moves, scores = walk.moves[height], walk.scores[height]
    for last in range(walk.levels[height, UNTRIED] - 1, -1, -1):
        best = last
        for index in range(last):
            if scores[index] > scores[best]:
                best = index
        placement = int(moves[best])
        moves[best], scores[best] = moves[last], scores[last]
        walk.levels[height, UNTRIED] = last
        if is_legal(walk, height, placement):
            return placement
    return NONE


@compilable
def is_legal(walk: Walk, height: int, placement: int) -> bool:
    """The kernel's `legal_placements`, for one candidate."""
    card, barred = CARD[placement], 1
    for way in range(WAY_COUNT):
        barred &= walk.planes[height, card, BARRED + way] >> placement - FIRST[card]
    lifts = lifts_with_room(walk.tower[:height], placement) if barred else 0
    if barred and not lifts:
        return False
    walk.tower[height] = placement
    first = walk.levels[height, KEY] ^ BLOCK_KEYS[placement, 0]
    second = walk.levels[height, KEY + 1] ^ BLOCK_KEYS[placement, 1]
    if not (
        rests_on_field(placement) or _stands(walk.table, walk.ties, walk.scales, walk.tower, height + 1, first, second)
    ):
        return False
    for block in range(height - 1, -1, -1):
        if lifts >> block & 1 and _lift_balances(walk, height, block):
            return True
    return not barred


@compilable
def _lift_balances(walk: Walk, height: int, lifted: int) -> bool:
    first = walk.levels[height, KEY] ^ BLOCK_KEYS[walk.tower[lifted], 0]
    second = walk.levels[height, KEY + 1] ^ BLOCK_KEYS[walk.tower[lifted], 1]
    for block in range(height):
        walk.rest[block] = walk.tower[block + (block >= lifted)]
    if not _stands(walk.table, walk.ties, walk.lift_scales, walk.rest, height - 1, first, second):
        return False
    new = BLOCK_KEYS[walk.tower[height]]
    return _stands(walk.table, walk.ties, walk.lift_scales, walk.rest, height, first ^ new[0], second ^ new[1])


@compilable
def _stands(table: Ints, ties: Ints, scales: Scales, tower: Ints, blocks: int, first: int, second: int) -> bool:
    verdict = recall(table, first, second)
    if verdict == UNKNOWN:
        verdict = 1 if stands_within(ties, scales, tower, blocks) else 0
        store(table, first, second, verdict)
    return verdict == 1
