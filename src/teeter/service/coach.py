"""The coach's verbs: a hint, the outlook of a tower built alone, and the review of a finished game."""

import asyncio
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal, cast

from typing_extensions import TypedDict

from teeter.bots.coach import Advice, advise, is_mistake, settle, turning_point
from teeter.core.protocol import View
from teeter.core.shapes import Closed, Field
from teeter.records import GAMES
from teeter.service.errors import Refused, too_many
from teeter.service.messages import checked
from teeter.service.searches import RETRY_SECONDS, Job, SearchCache, Unwanted, Workers, compiled_for
from teeter.service.tables import Snapshot, Tables, coaching
from teeter.service.tables.requests import Version
from teeter.stacko.hands import UNTOUCHED, Turn
from teeter.stacko.shapes import Colour

_CACHED_POSITIONS = 20_000
MOST_REVIEWS = 100
REVIEW_SECONDS = 15.0  # A review stops when nobody has asked for it for this long.


@dataclass(frozen=True)
class HintRequest(Closed):
    version: Version


class Outlook(TypedDict):
    blocks: Annotated[float, Field("The most blocks that a search found. With a pile, an estimate.")]
    most: Annotated[int, Field("It is proved that no play places more.")]
    proved: bool


class SoloOutlook(Outlook):
    version: int
    perfect: Annotated[Literal["yes", "no", "unknown"], Field("Whether the box can be filled. Yes and no are proofs.")]


class HintParams(TypedDict, total=False):
    colour: Colour | None
    number: int | None
    seat: int
    count: int
    before: int
    after: int


class Hint(TypedDict):
    move: str
    reason: Annotated[str, Field("With `params`, it names a fact about the move. More may be added.")]
    params: HintParams
    chance: Annotated[float | None, Field("The mover's chance to win. Null for a player alone.")]
    proved: bool
    outlook: Outlook | None


class Point(TypedDict):
    chances: Annotated[list[float], Field("Each seat's chance. Alone, the share of the box that can be filled.")]
    proved: bool
    best: str | None


class Turning(TypedDict):
    """The move that decided a game. `ply` counts from 1. `before` and `after` are the chances of `seat`."""

    ply: int
    seat: int
    before: float
    after: float
    proved: bool


class Decisive(Turning):
    """The deciding move, where it was a mistake by `seat`."""

    played: str
    better: Hint


class Review(TypedDict):
    version: int
    done: bool
    points: Annotated[list[Point | None], Field("The position after each number of moves. Null until it is searched.")]
    turning: Turning | None
    decisive: Decisive | None


class Coach:
    """Use it from the event loop only."""

    def __init__(self, tables: Tables, workers: Workers, advise: Callable[[View], Advice] = advise) -> None:
        """A host that cannot run the compiled searches gives `estimate` as `advise`."""
        self._tables, self._workers, self._advise = tables.saved, workers, advise
        self._searches = SearchCache(workers, _CACHED_POSITIONS)
        self._reviews: dict[Hashable, asyncio.Task[None]] = {}
        self._review_asked_at: dict[Hashable, float] = {}

    async def hint(self, table_id: str, token: str | None, body: object) -> Hint:
        version = checked(HintRequest, body).version
        while True:
            now, holder = await self._workers.call(self._tables.get_held, table_id, token)
            now.table.check_version(version)
            seat = coaching.seat_to_advise(now.table, holder)
            with suppress(Unwanted):
                return _hint(await self._advice(now), seat)

    async def outlook(self, table_id: str) -> SoloOutlook:
        """If the table moves on during the search, the answer is for its new version."""
        while True:
            with suppress(Unwanted):
                return await self._outlook_now(table_id)

    async def _outlook_now(self, table_id: str) -> SoloOutlook:
        now, _ = await self._workers.call(self._tables.get, table_id)
        game = now.table.game
        if (perfect := GAMES[game.name]._perfect_score(game.options)) is None or len(game.players) > 1:
            raise Refused("not-coached", "Only a game of Angles alone has an outlook.")
        found = None if game.over else _outlook(await self._advice(now))
        if found is None:
            placed = len(game.view(None).board()["blocks"])
            found = Outlook(blocks=placed, most=placed, proved=True)
        return {
            **found,
            "version": now.table.version,
            "perfect": "no" if found["most"] < perfect else "yes" if found["proved"] else "unknown",
        }

    async def review(self, table_id: str, game: int | None = None) -> Review:
        """What is known so far of each position of a finished game. The rest is searched in the background."""
        now, _ = await self._workers.call(self._tables.get_game, table_id, None, game)
        coaching.check_over(now.table)
        view = now.table.view()
        if len(view.players) == 1 and GAMES[view.name]._perfect_score(view.options) is None:
            raise Refused("not-coached", "Stacko alone has no chances to review.")
        keys = [_key(now, ply) for ply in range(len(view.moves) + 1)]
        line: list[Advice | None] = list(map(self._searches.results.get, keys))
        turning: Turning | None = None
        decisive: Decisive | None = None
        if done := None not in line:
            settled = settle(view, list(filter(None, line)))
            line = list(settled)
            if found := turning_point(view, settled):
                turning = cast(Turning, found._asdict())
                if is_mistake(view, settled, found):
                    better = _hint(settled[found.ply - 1], found.seat)
                    decisive = {**turning, "played": view.moves[found.ply - 1], "better": better}
        else:
            self._keep_reviewing(now, keys)
        points = [Point(chances=_rounded(at), proved=at.proved_for_all, best=at.best) if at else None for at in line]
        return {"version": now.table.version, "done": done, "points": points, "turning": turning, "decisive": decisive}

    def stop(self) -> None:
        self._searches.stop()
        for task in self._reviews.values():
            task.cancel()

    async def _advice(self, now: Snapshot) -> Advice:
        """Raises Unwanted if the position changes. By hand, testing a block changes only the version."""
        key = _present_key(now)

        def wanted() -> bool:
            later = self._tables.later_than(now)
            return later is None or (_present_key(later) == key and not later.table.game.over)

        job = Job("hint", compiled_for(now.table.game.name, search=True))
        return await self._searches.get(job, self._advise, now.table.view(), key=key, wanted=wanted)

    def _keep_reviewing(self, now: Snapshot, keys: list[Hashable]) -> None:
        if keys[-1] not in self._reviews:
            if len(self._reviews) >= MOST_REVIEWS:
                raise too_many("games are being reviewed", RETRY_SECONDS)
            self._reviews[keys[-1]] = asyncio.create_task(self._search_every_position(now, keys))
        self._review_asked_at[keys[-1]] = time.monotonic()

    async def _search_every_position(self, now: Snapshot, keys: list[Hashable]) -> None:
        """Each review has one position in the queue at a time, so reviews take turns."""
        job = Job("review", compiled_for(now.table.game.name, search=True))

        def wanted() -> bool:
            return time.monotonic() < self._review_asked_at[keys[-1]] + REVIEW_SECONDS

        try:
            for ply in reversed(range(len(keys))):
                if keys[ply] not in self._searches.results and wanted():
                    game = await self._workers.call(now.table.game.at, ply)
                    await self._searches.get(job, self._advise, game.view(None), key=keys[ply], wanted=wanted)
        except (Refused, Unwanted):
            pass  # Whoever asks again starts it again.
        finally:
            del self._reviews[keys[-1]], self._review_asked_at[keys[-1]]


def _key(now: Snapshot, ply: int, turn: Turn = UNTOUCHED) -> Hashable:
    return now.id, now.table.game_number, " ".join(now.table.game.moves[:ply]), turn.drawn, turn.toppled


def _present_key(now: Snapshot) -> Hashable:
    return _key(now, len(now.table.game.moves), now.table.turn)


def _hint(advice: Advice, seat: int) -> Hint:
    assert advice.best and advice.reason
    return {
        "move": advice.best,
        "reason": advice.reason.key,
        "params": cast(HintParams, advice.reason.params),
        "chance": _rounded(advice)[seat] if len(advice.chances) > 1 else None,
        "proved": advice.proved,
        "outlook": _outlook(advice),
    }


def _outlook(advice: Advice) -> Outlook | None:
    found = advice.outlook
    return Outlook(blocks=found.blocks, most=found.most, proved=found.proved) if found else None


def _rounded(advice: Advice) -> list[float]:
    return [round(chance, 4) for chance in advice.chances]
