"""What a page may say on its socket. Each event is written anew from checked values, so no free text gets through."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from teeter.server.http.rate import RateLimit
from teeter.server.live.hub import Hub
from teeter.server.live.send_queue import SendQueue
from teeter.service.messages import to_json

HAND_NUMBERS = 450
# Leaves room for the envelope in a relayed message of 7,000 bytes.
_HAND_BYTES = 6750
_PONG = to_json({"event": "pong"})


class _Event(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class Ping(_Event):
    event: Literal["ping"]


class Reaction(_Event):
    event: Literal["reaction"]
    name: Literal["nice", "wow", "oops", "thinking", "thanks"]


class Hand(_Event):
    event: Literal["hand"]
    ply: int = Field(ge=0, lt=2**31)
    data: list[float] = Field(max_length=HAND_NUMBERS)

    def text(self) -> str:
        numbers = ",".join(repr(number).removesuffix(".0") for number in self.data)
        if len(numbers) > _HAND_BYTES:
            # Seven digits take at most 15 bytes with their sign, exponent and comma.
            numbers = ",".join(f"{number:.7g}" for number in self.data)
        return f'{{"event":"hand","ply":{self.ply},"data":[{numbers}]}}'


_EVENT = TypeAdapter[Ping | Reaction | Hand](Annotated[Ping | Reaction | Hand, Field(discriminator="event")])


class Events:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        # By token, so that more sockets buy no more. The bursts allow for a network that delivers in lumps.
        self._reactions = RateLimit(burst=5, per_second=0.5)
        self._hands = RateLimit(burst=20, per_second=20)

    def on_message(self, table_id: str, sender: SendQueue, message: str | bytes) -> None:
        """Whatever is unreadable, not allowed or too frequent is dropped."""
        try:
            event = _EVENT.validate_json(message)
        except ValidationError:
            return
        if isinstance(event, Ping):
            sender.put("pong", _PONG)
        elif isinstance(event, Reaction):
            self._react(table_id, sender, event)
        else:
            self._move_hand(table_id, sender, event)

    def _react(self, table_id: str, sender: SendQueue, event: Reaction) -> None:
        table = self._hub.table(table_id)
        own = table.seats_of(sender.holder)
        if own and not self._reactions.take(f"{table_id} {sender.holder}"):
            seat = table.game.to_move if table.game.to_move in own else own[0]
            self._hub.broadcast(table_id, "reaction", to_json({"event": "reaction", "seat": seat, "name": event.name}))

    def _move_hand(self, table_id: str, sender: SendQueue, event: Hand) -> None:
        table = self._hub.table(table_id)
        for_a_bot = table.by_hand and table.bot_to_move is not None and sender.holder is not None
        allowed = for_a_bot or table.game.to_move in table.seats_of(sender.holder)
        if allowed and not self._hands.take(f"{table_id} {sender.holder}"):
            self._hub.broadcast(table_id, "hand", event.text(), but=sender)
