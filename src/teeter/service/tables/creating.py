"""From a request to a new table."""

from collections.abc import Callable

import teeter
from teeter.core import Game, Json, player_name
from teeter.service.errors import Refused
from teeter.service.keys import new_seed
from teeter.service.messages import checked
from teeter.service.tables import seating
from teeter.service.tables.parts import HOST, Clock, Seat
from teeter.service.tables.players import new_name, with_looks
from teeter.service.tables.requests import SeatRequest, TableRequest, TurnRequest
from teeter.service.tables.table import Table
from teeter.stacko import UNTOUCHED, HandsGame, Turn, notation


def asked_table(body: object) -> Table:
    return new_table(checked(TableRequest, body))


def new_table(request: TableRequest, load: Callable[[Json], Game] = teeter.load) -> Table:
    # A saved game may hold a name that a new player could not take.
    read_name = new_name if request.record is None else player_name
    seats = tuple(_seat(number, asked, read_name) for number, asked in enumerate(request.seats or ()))
    if request.record is None:
        game = _deal(request, seats)
    else:
        game = load(request.record)
        if request.seats is None:
            seats = tuple(Seat(name, HOST) for name in game.players)
        if len(seats) != (count := len(game.players)):
            raise Refused("bad-setup", f"The record needs one seat for each player: {count}, not {len(seats)}.")
        for number, seat in enumerate(seats):
            game = game.renamed(number, seat.name)
    turn = _turn(game, request.turn) if request.turn else UNTOUCHED
    clock = Clock(request.clock) if request.clock else None
    return Table(game, with_looks(seats), turn=turn, clock=clock, hints=bool(request.hints))


def _turn(game: Game, asked: TurnRequest) -> Turn:
    """It is checked as the touches that would have led to it."""
    if not isinstance(game, HandsGame) or game.over:
        raise Refused("bad-setup", "A `turn` needs an unfinished game of Stacko in the mode `hands`.")
    turn = game._touch(UNTOUCHED, asked.drawn, drawn=True) if asked.drawn else UNTOUCHED
    # Poses alone do not say which block was nudged. Any block that can be taken will do.
    place = asked.toppled or asked.drawn or notation.place_name(notation.parse(game.legal_moves()[0]).place)
    return game._touch(turn, place, asked.poses, toppled=bool(asked.toppled))


def _seat(number: int, asked: SeatRequest, read_name: Callable[[str], str]) -> Seat:
    if asked.open:
        # A record needs a name for every seat, until someone joins and gives their own.
        return Seat(f"Player {number + 1}")
    name = seating.bot_name(str(asked.bot)) if asked.name is None else read_name(asked.name)
    holder = None if asked.bot else HOST
    return Seat(name, holder, asked.bot, animal=asked.animal, colour=asked.colour, help=bool(asked.help))


def _deal(request: TableRequest, seats: tuple[Seat, ...]) -> Game:
    options = request.options or {}
    # These would be taken for arguments of `teeter.new`, and whoever chose the seed would know the piles.
    if reserved := sorted(options.keys() & {"game", "players", "seed"}):
        raise Refused("bad-setup", f"A table has no option {reserved[0]!r}.")
    return teeter.new(str(request.game), players=[seat.name for seat in seats], seed=new_seed(), **options)
