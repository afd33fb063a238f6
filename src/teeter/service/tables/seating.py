"""Who sits where: people take open seats, and bots fill them or stand in for those who left."""

from collections.abc import Collection
from dataclasses import replace

from teeter.service.errors import Refused
from teeter.service.tables import rematch, takeback
from teeter.service.tables.parts import HOST, Holder, Seat
from teeter.service.tables.players import new_name, with_looks
from teeter.service.tables.requests import PlayerRequest
from teeter.service.tables.table import Table


def bot_name(level: str) -> str:
    return f"Bot ({level})"


def next_holder(table: Table) -> Holder:
    """A holder never loses a seat, so no number is given out twice."""
    return 1 + max(seat.holder or HOST for seat in table.seats)


def open_seat(table: Table, wanted: int | None = None) -> int:
    if wanted is not None:
        table.check_exists(wanted)
    free = [number for number, seat in enumerate(table.seats) if seat.open]
    if not free:
        raise Refused("table-full", "Every seat at this table is taken.")
    if wanted is not None and wanted not in free:
        raise Refused("seat-taken", f"Seat {wanted} is taken.")
    return free[0] if wanted is None else wanted


def join(table: Table, number: int, newcomer: Seat) -> Table:
    return _seated(table, number, replace(newcomer, earlier=table.seats[number].earlier))


def change_player(table: Table, holder: Holder, number: int, request: PlayerRequest) -> Table:
    table.check_holds(holder, number)
    changes = {key: value for key, value in vars(request).items() if value is not None}
    if request.name is not None:
        changes["name"] = new_name(request.name)
    after = _seated(table, number, replace(table.seats[number], **changes))
    return table if after.seats == table.seats else after


def give_to_bot(table: Table, holder: Holder, number: int, level: str, present: Collection[Holder]) -> Table:
    """An open seat becomes the bot's for good. A person's seat stays theirs, and the bot stands in."""
    table.check_exists(number)
    seat = table.seats[number]
    own = seat.holder == holder
    if not own and holder != HOST and HOST in present:
        raise Refused("not-host", "While the host is here, only the host gives a seat to a bot.")
    if level in (seat.bot, seat.stand_in):
        return table
    if seat.bot:
        raise Refused("seat-taken", f"Seat {number} is another bot's.")
    if seat.open:
        return join(table, number, Seat(bot_name(level), bot=level))
    if not own and seat.holder in present:
        raise Refused("present", f"The player in seat {number} is still here.")
    return rematch.settle(takeback.settle(_seated(table, number, replace(seat, stand_in=level))))


def reclaim(table: Table, holder: Holder, number: int) -> Table:
    table.check_holds(holder, number)
    seat = table.seats[number]
    return _seated(table, number, replace(seat, stand_in=None)) if seat.stand_in else table


def _seated(table: Table, number: int, seat: Seat) -> Table:
    seats = with_looks((*table.seats[:number], seat, *table.seats[number + 1 :]), newcomer=number)
    return table.revised(seats=seats, game=table.game.renamed(number, seat.name))
