"""A player is a name, an animal and a colour. These, the helping hand and the score follow the person between games."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from teeter.core import BadArgument, player_name
from teeter.service.tables.parts import Seat

# There are as many colours as a table has seats, so no two players need share one.
ANIMALS = ("fox", "owl", "panda", "rabbit", "bear", "penguin", "lion", "koala", "frog", "cat")
COLOURS = ("orange", "teal", "purple", "pink", "blue", "green", "yellow", "red", "brown", "grey")

# Letters and signs that draw nothing: Hangul fillers, and the Braille pattern with no dots.
_BLANK = "\u115f\u1160\u3164\uffa0\u2800"


def new_name(written: str) -> str:
    """Like `player_name`, and it must show something. Stored games are not held to that, so that they keep opening."""
    name = player_name(written)
    if all(sign in _BLANK or unicodedata.category(sign) in ("Cf", "Mn", "Me", "Zs") for sign in name):
        raise BadArgument("name-empty")
    return name


def person(seats: Sequence[Seat], number: int) -> int:
    """The seat that this player had in the table's first game."""
    return (*seats[number].earlier, number)[0]


def with_looks(seats: Sequence[Seat], newcomer: int | None = None) -> tuple[Seat, ...]:
    """Gives everyone an animal, and a colour of their own. Of two who want one colour, a newcomer gives way."""
    order = sorted(
        range(len(seats)), key=lambda number: (seats[number].open, number == newcomer, person(seats, number))
    )
    wanted = {seat.colour for seat in seats}
    result, taken = list(seats), set()
    for number in order:
        seat = seats[number]
        free = sorted((colour for colour in COLOURS if colour not in taken), key=wanted.__contains__)
        colour = seat.colour if seat.colour in free else free[0]
        animal = seat.animal or min(ANIMALS, key=[each.animal for each in result].count)
        taken.add(colour)
        if (animal, colour) != (seat.animal, seat.colour):
            result[number] = replace(seat, animal=animal, colour=colour)
    return tuple(result)


def seats_in_game(seats: Sequence[Seat], games_ago: int, names: Sequence[str]) -> tuple[Seat, ...]:
    """The seats as they were in an earlier game, whose record has these names."""
    if all(len(seat.earlier) >= games_ago for seat in seats):
        order = sorted(seats, key=lambda seat: seat.earlier[-games_ago])
    else:  # A table of an earlier release did not keep who sat where. A rematch only ever turns the seats.
        turns = ([*seats[first:], *seats[:first]] for first in range(len(seats)))
        order = max(turns, key=lambda turned: sum(seat.name == name for seat, name in zip(turned, names, strict=True)))
    return tuple(replace(seat, name=name, rematch=None) for seat, name in zip(order, names, strict=True))
