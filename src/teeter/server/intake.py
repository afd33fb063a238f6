"""Where games come in: a request for a new table, or a file of records."""

from dataclasses import replace
from itertools import islice

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

import teeter
from teeter.core import BadRecord, Game, limits, player_name
from teeter.core.errors import printable
from teeter.play import HOST, Clock, Seat, Table, seating
from teeter.records import read_bytes
from teeter.server.bodies import read_body
from teeter.server.models import SeatRequest, TableRequest
from teeter.server.problems import Refused
from teeter.server.tables import fresh_seed
from teeter.server.views import to_json
from teeter.texts import text

# Each record is replayed before the answer goes out, so their number bounds the wait.
RECORDS_IN_A_FILE = 1000


def new_table(request: TableRequest) -> Table:
    clock = None if request.clock is None else Clock(request.clock)
    return replace(_table(request), clock=clock, hints=bool(request.hints))


def _table(request: TableRequest) -> Table:
    seats = tuple(_seat(number, asked) for number, asked in enumerate(request.seats or ()))
    if request.record is None:
        return Table(_deal(request, seats), seats)
    game = teeter.load(request.record)
    if request.seats is None:
        return Table(game, tuple(Seat(name, HOST) for name in game.players))
    if len(seats) != len(game.players):
        raise Refused("bad-setup", f"The record needs one seat for each player: {len(game.players)}, not {len(seats)}.")
    return Table(teeter.load({**game.record(), "players": [seat.name for seat in seats]}), seats)


async def read_file(request: Request, name: str, lang: str) -> str:
    """The JSON text of the answer to an uploaded file."""
    too_large = _about(name, text(lang, "server.file-too-large", limit=limits.RECORD_MEGABYTES))
    data = await read_body(request, limits.RECORD_BYTES, too_large)
    return await run_in_threadpool(_clean_records, data, name, lang)


def _seat(number: int, asked: SeatRequest) -> Seat:
    if asked.open:
        # A record needs a name for every seat, until someone joins and gives their own.
        return Seat(f"Player {number + 1}")
    name = seating.bot_name(str(asked.bot)) if asked.name is None else player_name(asked.name)
    return Seat(name, bot=asked.bot) if asked.bot else Seat(name, HOST)


def _deal(request: TableRequest, seats: tuple[Seat, ...]) -> Game:
    options = request.options or {}
    # These would be taken for arguments of `teeter.new`, and whoever chose the seed would know the piles.
    if reserved := sorted(options.keys() & {"game", "players", "seed"}):
        raise Refused("bad-setup", f"A table has no option {reserved[0]!r}.")
    return teeter.new(str(request.game), players=[seat.name for seat in seats], seed=fresh_seed(), **options)


def _clean_records(data: bytes, name: str, lang: str) -> str:
    try:
        found = list(islice(read_bytes(data, name), RECORDS_IN_A_FILE + 1))
        if len(found) > RECORDS_IN_A_FILE:
            raise Refused("too-large", _about(name, text(lang, "server.too-many-records", limit=RECORDS_IN_A_FILE)))
        return to_json({"records": [teeter.load(record).record() for record in found]})
    except BadRecord as error:
        raise Refused("bad-record", error.message(lang)) from None


def _about(name: str, cause: str) -> str:
    return f"{printable(name)}: {cause}"
