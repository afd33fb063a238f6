"""Pushes each new view of a table to its sockets."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

from sqlalchemy.exc import SQLAlchemyError
from starlette.websockets import WebSocket, WebSocketDisconnect

from teeter.play import Holder
from teeter.server.problems import Refused
from teeter.server.tables import Tables
from teeter.server.views import Snapshot

GREETING_BYTES = 1024
MESSAGE_BYTES = 16 * 1024
GREETING_SECONDS = 60
BACKLOG = 128

Feed = asyncio.Queue[Snapshot]


class Close(IntEnum):
    TRY_LATER = 1013
    BAD_GREETING = 4400
    NO_SUCH_TABLE = 4404
    NO_GREETING = 4408


class Hub:
    """Who in this process is watching which table. Use it from the event loop only."""

    def __init__(self) -> None:
        self._feeds: dict[str, set[Feed]] = {}

    def publish(self, snapshot: Snapshot) -> None:
        for feed in self._feeds.get(snapshot.id, ()):
            if feed.full():
                # Views are whole, so a slow socket can miss old ones and hold nobody up.
                feed.get_nowait()
            feed.put_nowait(snapshot)

    @contextmanager
    def subscribe(self, table_id: str) -> Iterator[Feed]:
        feed: Feed = asyncio.Queue(BACKLOG)
        feeds = self._feeds.setdefault(table_id, set())
        feeds.add(feed)
        try:
            yield feed
        finally:
            feeds.remove(feed)
            if not feeds:
                del self._feeds[table_id]


async def watch(socket: WebSocket, table_id: str, tables: Tables, hub: Hub) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            token = await _greeting(socket)
        except TimeoutError:
            await socket.close(Close.NO_GREETING, "no-greeting")
        except (ValueError, RecursionError):
            await socket.close(Close.BAD_GREETING, "bad-request")
        else:
            # Subscribe before reading, so that no change can fall between the two.
            with hub.subscribe(table_id) as feed:
                await _follow(socket, tables, table_id, token, feed)


async def _follow(socket: WebSocket, tables: Tables, table_id: str, token: str | None, feed: Feed) -> None:
    try:
        first, holder = await asyncio.to_thread(tables.get, table_id, token)
    except Refused as refusal:
        await socket.close(Close.NO_SUCH_TABLE, refusal.reason)
    except SQLAlchemyError:
        await socket.close(Close.TRY_LATER, "store-unavailable")
    else:
        sender = asyncio.create_task(_send_views(socket, first, feed, holder))
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            sender.cancel()


async def _greeting(socket: WebSocket) -> str | None:
    """The token in the first message: `{"token": ...}`, a JSON string or the bare text. A watcher has none."""
    async with asyncio.timeout(GREETING_SECONDS):
        message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str = (message.get("text") or (message.get("bytes") or b"").decode()).strip()
    greeting = json.loads(text) if text == "null" or text.startswith(("{", '"')) else text
    token = greeting.get("token") if isinstance(greeting, dict) else greeting
    if not isinstance(token, str | None):
        raise ValueError("a token is text")
    return token


async def _send_views(socket: WebSocket, snapshot: Snapshot, feed: Feed, holder: Holder | None) -> None:
    with suppress(WebSocketDisconnect):
        while True:
            await socket.send_text(snapshot.view(holder))
            sent = snapshot.table.version
            while snapshot.table.version <= sent:
                snapshot = await feed.get()
