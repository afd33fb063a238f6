"""The players of the server benchmark: two to a table, each on a live socket to this machine."""

import asyncio
import json
import random
from abc import ABC, abstractmethod
from contextlib import suppress
from time import perf_counter

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.client import Failed, open_socket, post
from benchmarks.random_play import careful_move
from teeter.core import Game, Json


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
    def __init__(self, ports: list[int], rng: random.Random) -> None:
        # By seat. With two processes, every move must pass from one to the other.
        self.ports, self.rng = (ports[0], ports[-1]), rng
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
        for port, token in zip(self.ports, tokens, strict=True):
            self.screens.append(Screen(await open_socket(port, self.path, token)))
            await self.screens[-1].shows(0)


class TeeterPair(Pair):
    async def sit(self, game: Game) -> None:
        record = {**game.record(), "moves": game.moves[:-1]}
        seats = [{"name": "Ada"}, {"open": True}]
        # One address may make only so many tables at once. Linux gives this machine all that start with 127.
        home = f"127.0.0.{self.rng.randrange(2, 255)}"
        _, table = await post(self.ports[0], "/api/tables", {"record": record, "seats": seats}, sender=home)
        self.path = f"/api/tables/{table['id']}"
        _, guest = await post(self.ports[1], f"{self.path}/join", {"name": "Bo"}, sender=home)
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
        sent, self._view = await post(self.ports[seat], f"{self.path}/{route}", body, self._tokens[seat])
        return sent


class RelayPair(Pair):
    async def sit(self, game: Game) -> None:
        self.path, self._version = f"/api/tables/{self.rng.getrandbits(80):x}", 0
        await self._watch(["Ada", "Bo"])
        await self.move()

    async def move(self) -> float:
        self._version += 1
        sent, _ = await post(self.ports[0], f"{self.path}/moves", {"version": self._version, "move": "7b-a"})
        return await self.screens[self._version % 2].shows(self._version) - sent
