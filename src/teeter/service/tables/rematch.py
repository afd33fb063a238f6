"""The next game at a table. A program starts it outright. A person asks, and it starts once everyone has agreed."""

from dataclasses import replace

from teeter.records import deal_again
from teeter.service.errors import Refused
from teeter.service.keys import new_seed
from teeter.service.tables.parts import Holder
from teeter.service.tables.requests import RematchRequest
from teeter.service.tables.table import Table


def answer(table: Table, holder: Holder, request: RematchRequest) -> Table:
    """Saying the same again changes nothing."""
    first = request.first or 0
    table.check_exists(first)
    if request.decline:
        waiting = any(seat.rematch is not None for seat in table.seats)
        return table.revised(seats=table.seats_without_rematch()) if waiting and table.seats_of(holder) else table
    if not table.game.over:
        moved = (table.seats[mover] for mover in table.game.movers)
        if table.game_number > 1 and all(seat.bot or seat.stand_in for seat in moved):
            return table
        raise Refused("not-over", "A rematch starts once this game is over.")
    if not request.ask:
        return _start(table, first)
    # Whoever asks first says who starts.
    first = next((seat.rematch for seat in table.seats if seat.rematch is not None), first)
    seats = tuple(replace(seat, rematch=first) if seat.holder == holder else seat for seat in table.seats)
    return table if seats == table.seats else settle(table.revised(seats=seats))


def settle(table: Table) -> Table:
    """In the same revision, starts a rematch that has been asked for and waits for nobody."""
    wanted = [seat.rematch for seat in table.seats if seat.rematch is not None]
    if not wanted or any(
        seat.rematch is None and seat.holder is not None and not seat.stand_in for seat in table.seats
    ):
        return table
    return replace(_start(table, wanted[0]), revision=table.revision)


def _start(table: Table, first: int) -> Table:
    """Deals the next game, with the seats turned so that `first` starts."""
    winners = table.game.winners
    seats = [
        replace(seat, earlier=(*seat.earlier, number), won=seat.won + (table.game_number,) * (number in winners))
        for number, seat in enumerate(table.seats_without_rematch())
    ]
    turned = (*seats[first:], *seats[:first])
    game = deal_again(table.game, [seat.name for seat in turned], new_seed())
    return replace(table.with_game(game), seats=turned, game_number=table.game_number + 1)
