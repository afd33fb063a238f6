"""When a table allows hints and reviews, and the table on which to try a better move."""

import teeter
from teeter.service.errors import Refused
from teeter.service.tables.parts import HOST, Holder, Seat
from teeter.service.tables.table import Table

# The level that takes the other people's seats in a second try.
OPPONENT_LEVEL = "hard"


def hints_allowed(table: Table) -> bool:
    """People on one device see each other ask. Between devices, the table must have agreed to it."""
    people = {seat.holder for seat in table.seats if not seat.bot}
    return table.hints or (len(people) <= 1 and None not in people)


def seat_to_advise(table: Table, holder: Holder) -> int:
    if (seat := table.game.to_move) is None:
        raise Refused("game-over", "The game is over.")
    table.check_holds(holder, seat)
    if not hints_allowed(table):
        raise Refused("no-hints", "This table allows no hints while people play from several devices.")
    return seat


def check_over(table: Table) -> None:
    if not table.game.over:
        raise Refused("not-over", "The coach looks back on a game once it is over.")


def second_try(table: Table, ply: int) -> Table:
    """The game as it stood before move `ply`, counting from 1. A game by hand goes on steady."""
    check_over(table)
    table.check_reached(ply)
    game = table.game
    record = game.at(ply - 1).record()
    if table.by_hand:
        record["options"]["mode"] = "steady"
        del record["motion"], record["setup"]["thickness"]
    seats = [Seat(seat.name, bot=seat.bot or OPPONENT_LEVEL, colour=seat.colour) for seat in table.seats]
    mover = game.movers[ply - 1]
    # Someone who tries a bot's move plays it under their own name.
    who = next((seat for seat in (table.seats[mover], *table.seats) if not seat.bot), Seat(f"Player {mover + 1}"))
    seats[mover] = Seat(who.name, HOST, animal=who.animal, colour=seats[mover].colour)
    return Table(teeter.load(record).renamed(mover, who.name), tuple(seats))
