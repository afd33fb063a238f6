"""The players of the server benchmark: two to a table, each on a live socket to this machine."""

import asyncio
import json
import random
from abc import ABC, abstractmethod
from contextlib import suppress
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from teeter.core import Game, Json

HOST = "127.0.0.1"


class Failed(Exception):
    """The server refused a request, or did not pass a move on."""


def careful_move(legal: list[str], rng: random.Random) -> str:
    return rng.choice([move for move in legal if not move.endswith("!")] or legal)


async def post(port: int, path: str, body: Json, token: str | None = None) -> tuple[float, Any]:
    """When the request left, and its answer. A library's client would cost more than the servers that it measures."""
    content = json.dumps(body).encode()
    head = [f"POST {path} HTTP/1.1", f"Host: {HOST}:{port}", "Connection: close", "Content-Type: application/json"]
    head += [f"Content-Length: {len(content)}", *([f"Authorization: Bearer {token}"] if token else []), "", ""]
    reader, writer = await asyncio.open_connection(HOST, port)
    try:
        sent = perf_counter()
        writer.write("\r\n".join(head).encode() + content)
        status, _, answer = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    if not status.startswith(b"HTTP/1.1 20"):
        raise Failed(f"{status[:12]!r} {answer[:200]!r}")
    return sent, json.loads(answer)


class Screen:
    """One player's socket, and when its latest view came."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._version, self._came = -1, 0.0
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def shows(self, version: int) -> float:
        while self._version < version:
            self._news.clear()
            await self._news.wait()
        return self._came

    async def close(self) -> None:
        await self._socket.close()
        await self._reader

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self._socket:
                came, message = perf_counter(), json.loads(text)
                if message.get("version", -1) > self._version:
                    self._version, self._came = message["version"], came
                    self._news.set()


class Pair(ABC):
    def __init__(self, port: int, rng: random.Random) -> None:
        self.port, self.rng = port, rng
        self.path = ""
        self.screens: list[Screen] = []
        self.games_ended = 0

    @abstractmethod
    async def sit(self, game: Game) -> None:
        """Sits down to a game under way, and plays its last move again."""

    @abstractmethod
    async def move(self) -> float:
        """Plays one move, and gives the seconds until it reached the opponent."""

    async def _watch(self, tokens: list[str]) -> None:
        for token in tokens:
            # A browser answers pings, and sends none.
            socket = await connect(f"ws://{HOST}:{self.port}{self.path}/live", proxy=None, ping_interval=None)
            await socket.send(json.dumps({"token": token, "events": True}))
            self.screens.append(Screen(socket))
            await self.screens[-1].shows(0)


class TeeterPair(Pair):
    async def sit(self, game: Game) -> None:
        record = {**game.record(), "moves": game.moves[:-1]}
        seats = [{"name": "Ada"}, {"open": True}]
        _, table = await post(self.port, "/api/tables", {"record": record, "seats": seats})
        self.path = f"/api/tables/{table['id']}"
        _, guest = await post(self.port, f"{self.path}/join", {"name": "Bo"})
        self._tokens = [table["token"], guest["token"]]
        await self._watch(self._tokens)
        await self._post("moves", {"version": 0, "move": game.moves[-1]}, game.movers[-1])

    async def move(self) -> float:
        if self._view["over"]:
            raise Failed("The table's next game never started.")
        mover, version = self._view["to_move"], self._view["version"]
        move = careful_move(self._view["legal"], self.rng)
        sent = await self._post("moves", {"version": version, "move": move}, mover)
        came: float = await self.screens[1 - mover].shows(version + 1)
        if self._view["over"]:
            self.games_ended += 1
            await self._post("rematch", {"version": version + 1}, mover)
        return came - sent

    async def _post(self, route: str, body: Json, seat: int) -> float:
        sent, self._view = await post(self.port, f"{self.path}/{route}", body, self._tokens[seat])
        return sent


class RelayPair(Pair):
    async def sit(self, game: Game) -> None:
        self.path, self._version = f"/api/tables/{self.rng.getrandbits(80):x}", 0
        await self._watch(["Ada", "Bo"])
        await self.move()

    async def move(self) -> float:
        self._version += 1
        sent, _ = await post(self.port, f"{self.path}/moves", {"version": self._version, "move": "7b-a"})
        return await self.screens[self._version % 2].shows(self._version) - sent
