"""A light client for a server on this machine. A library's client would cost more than the servers that it measures."""

import asyncio
import json
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from teeter.core import Json

HOST = "127.0.0.1"


class Failed(Exception):
    """The server refused a request, or did not pass a move on."""


@dataclass(frozen=True)
class Answer:
    sent: float  # When the request left.
    status: int
    headers: dict[str, str]
    content: bytes

    def value(self) -> Any:
        """The JSON, or the bytes of a file. A refusal raises Failed."""
        if self.status >= 300:
            raise Failed(f"{self.status} {self.content[:200]!r}")
        return json.loads(self.content) if "json" in self.headers["content-type"] else self.content


def request(port: int, path: str, body: Json | None = None, token: str | None = None) -> bytes:
    """A POST if it has a body, and otherwise a GET."""
    head = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", f"Host: {HOST}:{port}", "Connection: close"]
    content = b"" if body is None else json.dumps(body).encode()
    if content:
        head += ["Content-Type: application/json", f"Content-Length: {len(content)}"]
    if token:
        head.append(f"Authorization: Bearer {token}")
    return "\r\n".join([*head, "", ""]).encode() + content


async def exchange(port: int, message: bytes, sender: str | None = None) -> Answer:
    """Sends a request on a connection of its own. Raises OSError unless the whole answer comes."""
    reader, writer = await asyncio.open_connection(HOST, port, local_addr=(sender, 0) if sender else None)
    try:
        sent = perf_counter()
        writer.write(message)
        head, whole, content = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    status, *lines = head.decode("latin-1").lower().split("\r\n")
    headers = dict(line.partition(": ")[::2] for line in lines)
    if not whole or len(content) < int(headers.get("content-length", 0)):
        raise ConnectionResetError("The answer was cut off.")
    return Answer(sent, int(status.split()[1]), headers, content)


async def post(
    port: int, path: str, body: Json, token: str | None = None, sender: str | None = None
) -> tuple[float, Any]:
    """When the request left, and its answer."""
    answer = await exchange(port, request(port, path, body, token), sender)
    return answer.sent, answer.value()


async def open_socket(port: int, table_path: str, token: str) -> ClientConnection:
    # A browser answers pings, and sends none.
    socket = await connect(f"ws://{HOST}:{port}{table_path}/live", proxy=None, ping_interval=None)
    await socket.send(json.dumps({"token": token, "events": True}))
    return socket
