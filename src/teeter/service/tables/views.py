"""What a table answers. A view is all that one caller may see of it."""

import time
from typing import Annotated

from typing_extensions import TypedDict

from teeter.core import End, Game
from teeter.core.shapes import Field
from teeter.service.messages import to_json
from teeter.service.positions import AnglesPosition, StackoPosition, position_of
from teeter.service.tables import coaching, takeback
from teeter.service.tables.parts import HOST, Clock, Holder
from teeter.service.tables.players import person, with_looks
from teeter.service.tables.requests import Animal, BotLevel, PlayerColour
from teeter.service.tables.table import Table


class NewTable(TypedDict):
    id: str
    token: Annotated[str, Field("It holds every named seat, and is shown only this once.")]


class Joined(TypedDict):
    seat: int
    token: str


class Lease(TypedDict):
    version: int
    level: BotLevel
    moves: Annotated[list[str], Field("The moves that the bot is content with, best first.")]
    seconds: Annotated[int, Field("Ask again within this time to keep the lease.")]


class SeatView(TypedDict):
    name: str
    bot: BotLevel | None
    open: Annotated[bool, Field("The seat waits for someone to join.")]
    stand_in: Annotated[BotLevel | None, Field("The bot that plays while this person is away.")]


class Player(TypedDict):
    person: Annotated[int, Field("The seat that this player had in the table's first game.")]
    animal: Animal
    colour: PlayerColour
    help: Annotated[bool, Field("Whether they have the helping hand in Stacko by hand.")]
    wins: Annotated[int, Field("The games that they have won at this table, up to and including this one.")]
    wants_rematch: bool


class ClockView(TypedDict):
    seconds: int
    left_ms: Annotated[int | None, Field("Null while the clock is not running.")]


class TakebackView(TypedDict):
    possible: Annotated[bool, Field("Whether the caller has something to take back.")]
    agreed: Annotated[list[int], Field("The seats that agree to the request that is waiting.")]
    asked_by: int | None


class _ForEveryone(TypedDict):
    id: str
    code: str
    version: Annotated[int, Field("Rises with every change to the game.")]
    revision: Annotated[int, Field("Rises with every stored change to the table.")]
    game_number: Annotated[int, Field("1 for a table's first game. Each rematch adds one.")]
    seats: list[SeatView]
    players: Annotated[list[Player], Field("By seat.")]
    bot_to_move: Annotated[BotLevel | None, Field("For a bot's seat, a stand-in, or a clock that has run out.")]
    hints: Annotated[bool, Field("Whether the seat to move may ask for a hint.")]
    end: End | None


class _ForTheCaller(TypedDict):
    you: Annotated[list[int], Field("The seats that the caller's token holds.")]
    host: Annotated[bool, Field("Whether the caller made the table.")]
    clock: ClockView | None
    takeback: TakebackView


class StackoView(_ForEveryone, _ForTheCaller, StackoPosition):
    pass


class AnglesView(_ForEveryone, _ForTheCaller, AnglesPosition):
    pass


View = StackoView | AnglesView


class Snapshot:
    """One revision of a table. What everyone sees of it is written once, however many are watching."""

    __slots__ = ("_common", "_own", "id", "table")

    def __init__(self, table_id: str, table: Table, shown: Game | None = None) -> None:
        self.id, self.table = table_id, table
        public = table.view() if shown is None else shown.view(None)
        common = _ForEveryone(
            id=table_id,
            code=table.code,
            version=table.version,
            revision=table.revision,
            game_number=table.game_number,
            seats=[
                SeatView(name=seat.name, bot=seat.bot, open=seat.open, stand_in=seat.stand_in) for seat in table.seats
            ],
            players=_players(table, public.winners),
            bot_to_move=table.bot_to_move,
            hints=coaching.hints_allowed(table),
            end=public.end,
        )
        self._common = to_json({**common, **position_of(public)})[:-1]
        self._own: dict[Holder | None, str] = {}

    def view(self, holder: Holder | None) -> str:
        """The View for one holder, or for a watcher, as JSON text."""
        if holder not in self._own or self.table.clock:
            self._own[holder] = to_json(self._for_the_caller(holder))[1:]
        return f"{self._common},{self._own[holder]}"

    def _for_the_caller(self, holder: Holder | None) -> _ForTheCaller:
        table, waiting = self.table, self.table.takeback
        return _ForTheCaller(
            you=table.seats_of(holder),
            host=holder == HOST,
            clock=_clock(table.clock) if table.clock else None,
            takeback={
                "possible": takeback.possible(table, holder),
                "agreed": table.seats_of_any(waiting.agreed if waiting else ()),
                "asked_by": waiting.seat if waiting else None,
            },
        )


def _players(table: Table, winners: list[int]) -> list[Player]:
    seats = table.seats if all(seat.colour for seat in table.seats) else with_looks(table.seats)
    return [
        {
            "person": person(seats, number),
            "animal": str(seat.animal),
            "colour": str(seat.colour),
            "help": seat.help,
            "wins": sum(game < table.game_number for game in seat.won) + (number in winners),
            "wants_rematch": seat.rematch is not None,
        }
        for number, seat in enumerate(seats)
    ]


def _clock(clock: Clock) -> ClockView:
    """Gives the time left and not the deadline, since a device's own clock may be wrong."""
    left = None if clock.deadline is None else max(0, round(1000 * (clock.deadline - time.time())))
    return {"seconds": clock.seconds, "left_ms": left}
