"""Talks to a server as the page does: a request is repeated until it is answered, and a socket connects again."""

import asyncio
import json
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from benchmarks.client import Answer, exchange, open_socket, request
from teeter.core import Json

# The statuses of the refusals that may pass by themselves.
TEMPORARY = (429, 503)


class Link:
    """Everybody's way to one server. It times each kind of request, and counts what went wrong."""

    retry_seconds = 1.0

    def __init__(self, port: int) -> None:
        self.port = port
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)
        self.counts: Counter[str] = Counter()
        self.sockets: list[ClientConnection] = []

    async def ask(self, kind: str, path: str, body: Json | None = None, token: str | None = None) -> Any:
        """The time includes every try, and the waits between them. A refusal that cannot pass raises Failed."""
        start = perf_counter()
        value = await self._insist(kind, request(self.port, f"/api/{path}", body, token))
        self.seconds[kind].append(perf_counter() - start)
        return value

    async def watch(self, path: str, token: str, on_view: Callable[[Json], None]) -> None:
        """Runs until it is cancelled."""
        while True:
            with suppress(OSError, WebSocketException):
                socket = await open_socket(self.port, f"/api/{path}", token)
                self.sockets.append(socket)
                try:
                    async for text in socket:
                        if "event" not in (message := json.loads(text)):
                            on_view(message)
                finally:
                    self.sockets.remove(socket)
                    socket.transport.abort()
            self.counts["reconnections"] += 1
            await asyncio.sleep(self.retry_seconds)

    async def _insist(self, kind: str, message: bytes) -> Any:
        while True:
            wait = self.retry_seconds
            with suppress(OSError):
                answer = await self._send(kind, message)
                if answer.status not in TEMPORARY:
                    return answer.value()
                self.counts["refusals"] += 1
                wait = float(answer.headers.get("retry-after", wait))
            self.counts["retries"] += 1
            await asyncio.sleep(wait)

    async def _send(self, kind: str, message: bytes) -> Answer:
        return await exchange(self.port, message)
