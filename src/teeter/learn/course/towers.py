"""Small towers for the last two lessons. Whether one stands is for the game's own rules to say."""

from collections.abc import Sequence
from functools import cache
from random import Random

from teeter.angles.geometry import LAYER, SIDE, fits_under, numbers, placements, sweep
from teeter.angles.notation import Move
from teeter.angles.tower import Tower, enter, filled
from teeter.core.errors import IllegalMove, Reason
from teeter.learn.course.task import Views

_GROUND = (1 << LAYER) - 1
_FLOORS = 4  # No task's tower is taller.


def tipping(tower: Tower) -> list[str]:
    """The cards of the blocks that would move; none if the tower balances."""
    last = placements()[tower[-1]]
    try:
        enter(tower[:-1], Move(last.card, last.cell))
    except IllegalMove as refusal:
        if refusal.reason == Reason.FALLS:
            return list(refusal.detail["tipping"])
    return []


def tower_of(moves: Sequence[str]) -> Tower:
    return tuple(numbers()[move] for move in moves)


@cache
def _low(card: str) -> tuple[tuple[int, int, int], ...]:
    """The card's placements within the floors allowed: each one's number, cells, and the cells above it."""
    return tuple(
        (number, placement.body, sweep(placement, "U"))
        for number, placement in enumerate(placements())
        if placement.card == card and fits_under(placement, _FLOORS)
    )


def landings(tower: Tower, card: str) -> list[int]:
    """Where a block that is lowered from above comes down: on the tower, or on the field if there is none."""
    cells = filled(tower)
    tops = cells << LAYER if tower else _GROUND
    return [number for number, body, above in _low(card) if body & tops and not (body | above) & cells]


def grow(random: Random, cards: Sequence[str], size: int) -> Tower:
    """A tower of different cards, each block lying on an earlier one, that stands at every step."""
    while True:
        tower: Tower = ()
        for card in random.sample(cards, size):
            spots = landings(tower, card)
            random.shuffle(spots)
            spot = next((spot for spot in spots if not tipping((*tower, spot))), None)
            if spot is None:
                break
            tower = (*tower, spot)
        else:
            return tower


def views_of(tower: Tower) -> Views:
    """The front and the side have as many rows as the tower has floors."""
    cubes = [cube for block in tower for cube in placements()[block].cubes]
    floors = max(up for _, _, up in cubes) + 1

    def outline(across: int, upward: int, rows: int) -> tuple[str, ...]:
        seen = {(cube[across], cube[upward]) for cube in cubes}
        return tuple("".join("#" if (x, y) in seen else "." for x in range(SIDE)) for y in reversed(range(rows)))

    return Views(top=outline(0, 1, SIDE), front=outline(0, 2, floors), side=outline(1, 2, floors))
