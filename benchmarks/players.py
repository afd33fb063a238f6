"""People at a table. They remember all that they sent and saw, and can hold the server's store to it."""

import asyncio
import random
from collections import Counter
from functools import partial
from time import perf_counter

from benchmarks.link import Link
from benchmarks.random_play import careful_move, game_under_way
from teeter.core import Json


class Table:
    """A person against a `bot`, or else two people. Each has a token and a socket. They start in a game under way."""

    def __init__(self, link: Link, game: str, bot: str | None, seed: int, *, hints: bool = False) -> None:
        self._link, self._bot, self._hints = link, bot, hints
        self._rng = random.Random(seed)
        self._start = game_under_way(game, self._rng)
        self.path = ""
        self.tokens: list[str] = []
        self._sockets: list[asyncio.Task[None]] = []
        self._screens: dict[int, Json] = {}
        self._news = asyncio.Event()
        self._went_back = 0
        # Each move is a game's number, the index of the move in that game, and its notation.
        self._sent = {(1, ply, move) for ply, move in enumerate(self._start.moves)}
        self._seen: set[tuple[int, int, str]] = set()

    @property
    def view(self) -> Json:
        return self._screens[0]

    async def sit(self) -> None:
        seats = [{"name": "Ada"}, {"bot": self._bot} if self._bot else {"open": True}]
        table = await self._link.ask("sitting", "tables", {"record": self._start.record(), "seats": seats})
        self.path, self.tokens = f"tables/{table['id']}", [table["token"]]
        if not self._bot:
            guest = await self._link.ask("sitting", f"{self.path}/join", {"name": "Bo", "key": table["id"]})
            self.tokens.append(guest["token"])
        for seat, token in enumerate(self.tokens):
            self._sockets.append(asyncio.create_task(self._link.watch(self.path, token, partial(self._show, seat))))
        await self._get_ready(0)

    async def act(self) -> None:
        """Plays one move, and waits until a person can move again, in the next game if this one ends."""
        link, view = self._link, self.view
        token, version = self.tokens[view["to_move"]], view["version"]
        move = careful_move(view["legal"], self._rng)
        if self._hints:
            move = (await link.ask("hint", f"{self.path}/hint", {"version": version}, token))["move"]
        played, start = (view["game_number"], len(view["moves"]), move), perf_counter()
        self._sent.add(played)
        after = await link.ask("move", f"{self.path}/moves", {"version": version, "move": move}, token)
        self._seen.add(played)
        self._note(after)
        if after["bot_to_move"]:
            await self._shown(version + 2)
            link.seconds[after["bot_to_move"]].append(perf_counter() - start)
        await self._get_ready(after["version"])

    def leave(self) -> None:
        for socket in self._sockets:
            socket.cancel()

    async def audit(self, link: Link) -> Counter[str]:
        """Counts the differences between what the server has and what the people sent and saw."""
        now = await link.ask("audit", self.path)
        games = [await link.ask("audit", f"{self.path}?game={number}") for number in range(1, now["game_number"])]
        movers = {
            (number, ply, move): seat
            for number, game in enumerate([*games, now], 1)
            for ply, (move, seat) in enumerate(zip(game["moves"], game["movers"], strict=True))
        }
        by_people = {move for move, seat in movers.items() if seat < len(self.tokens)}
        behind = [view for view in self._screens.values() if any(view[key] != now[key] for key in ("version", "moves"))]
        return Counter(
            moves_checked=len(movers) - len(self._start.moves),
            moves_lost=len(self._seen - movers.keys()),
            moves_doubled=len(by_people - self._sent),
            sockets_astray=self._went_back + len(behind),
        )

    async def _get_ready(self, version: int) -> None:
        while True:
            await self._shown(version)
            view = self.view
            if view["over"]:
                await self._link.ask("rematch", f"{self.path}/rematch", {"version": view["version"]}, self.tokens[0])
            elif not view["bot_to_move"]:
                return
            version = view["version"] + 1

    async def _shown(self, version: int) -> None:
        """Waits until every socket has brought that version."""
        while sum(view["version"] >= version for view in self._screens.values()) < len(self.tokens):
            self._news.clear()
            await self._news.wait()

    def _show(self, seat: int, view: Json) -> None:
        self._went_back += view["revision"] < self._screens.get(seat, view)["revision"]
        self._screens[seat] = view
        self._note(view)
        self._news.set()

    def _note(self, view: Json) -> None:
        self._seen.update((view["game_number"], ply, move) for ply, move in enumerate(view["moves"]))
