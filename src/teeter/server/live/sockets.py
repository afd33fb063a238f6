"""Serves one socket: reads its greeting, then sends views and events until it closes."""

import asyncio
import json
from contextlib import suppress
from enum import IntEnum

from sqlalchemy.exc import SQLAlchemyError
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from teeter.server.live.admission import Admission, NoRoom
from teeter.server.live.events import Events
from teeter.server.live.hub import Hub
from teeter.server.live.send_queue import SendQueue
from teeter.service.errors import Refused

GREETING_BYTES = 1024
# Holds a hand's 450 numbers at their longest.
MESSAGE_BYTES = 16 * 1024


class Close(IntEnum):
    TOO_LARGE = 1009
    START_AGAIN = 1012
    TRY_LATER = 1013
    BAD_GREETING = 4400
    NO_SUCH_TABLE = 4404
    NO_GREETING = 4408


class _Closing(Exception):
    """Its arguments are the code and the reason with which to close the socket."""


async def watch(socket: WebSocket, table_id: str, hub: Hub, events: Events) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            with hub.admission.opened():
                await _follow(socket, table_id, hub, events)
        except NoRoom:
            await socket.close(Close.TRY_LATER, "too-many-sockets")
        except _Closing as refusal:
            await socket.close(*refusal.args)


async def _follow(socket: WebSocket, table_id: str, hub: Hub, events: Events) -> None:
    token, wants_events = await _greeting(socket, hub.admission)
    try:
        snapshot, holder = await asyncio.to_thread(hub.tables.get, table_id, token)
    except Refused as refusal:
        raise _Closing(Close.NO_SUCH_TABLE, refusal.reason) from None
    except SQLAlchemyError:
        raise _Closing(Close.TRY_LATER, "store-unavailable") from None
    queue = SendQueue(holder, wants_events)
    with hub.admission.at_table(table_id, holder), hub.subscribe(snapshot, queue):
        # A socket may stay for hours, and should not keep its first view alive.
        del snapshot
        sender = asyncio.create_task(_send(socket, queue))
        try:
            while socket.application_state == WebSocketState.CONNECTED:
                message = await _receive(socket)
                if wants_events:
                    events.on_message(table_id, queue, message)
        finally:
            sender.cancel()


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def _greeting(socket: WebSocket, admission: Admission) -> tuple[str | None, bool]:
    try:
        async with admission.greeting():
            message = await _receive(socket)
        if len(message) > GREETING_BYTES:
            raise _Closing(Close.TOO_LARGE, "too-large")
        return _read_greeting((message if isinstance(message, str) else message.decode()).strip())
    except TimeoutError:
        raise _Closing(Close.NO_GREETING, "no-greeting") from None
    except (ValueError, RecursionError):
        raise _Closing(Close.BAD_GREETING, "bad-request") from None


def _read_greeting(text: str) -> tuple[str | None, bool]:
    """The token, from `{"token": ...}`, a JSON string or the bare text, and whether events are wanted."""
    greeting = json.loads(text) if text == "null" or text.startswith(("{", '"')) else text
    fields = greeting if isinstance(greeting, dict) else {"token": greeting}
    if not isinstance(token := fields.get("token"), str | None):
        raise ValueError("a token is text")
    return token, fields.get("events") is True


async def _send(socket: WebSocket, queue: SendQueue) -> None:
    # uvicorn raises RuntimeError for a send on a socket that it has closed itself, as after a missed ping.
    with suppress(WebSocketDisconnect, RuntimeError):
        while (text := await queue.get()) is not None:
            await socket.send_text(text)
        await socket.close(Close.START_AGAIN if queue.ended == "went-back" else Close.NO_SUCH_TABLE, queue.ended)
