"""Answers the page's requests with the service's verbs. The paths are those of the server's routes."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable, Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeVar
from urllib.parse import parse_qsl, unquote

from teeter.bots.search import STRENGTHS
from teeter.core import TeeterError
from teeter.device.storage import Database, Mirror
from teeter.service import files, keys
from teeter.service.errors import Refused, problem_of
from teeter.service.messages import answer_text, to_json
from teeter.service.tables import HOST, Holder, Snapshot, Tables

if TYPE_CHECKING:
    from teeter.device.puzzles import BookPuzzles
    from teeter.service.coach import Coach
    from teeter.service.searches import Job

_T = TypeVar("_T")

# The page tells the device's tables from a server's by the start of their ids. Whoever holds the device may play at
# all of them, so their token is no secret, and a game stays playable even if the page's list of tokens is lost.
TOKEN = "device"
_RETRY_SECONDS = 1.0
# A page that shows a table asks for it every 3 seconds.
_PRESENT_SECONDS = 10.0
_PATH = re.compile(r"(?P<kind>\w+)(?:/(?P<name>[^/?]+))?(?P<rest>/[^?]*)?(?:\?(?P<query>.*))?")
_CHANGES = {
    "/moves": Tables.move,
    "/touch": Tables.touch,
    "/lease": Tables.lease,
    "/takeback": Tables.take_back,
    "/resign": Tables.resign,
    "/rematch": Tables.rematch,
}


class Browser(Database, Protocol):
    """What the worker's script provides."""

    def changed(self, table_id: str) -> None:
        """Tells every tab that a change to this table has been stored."""

    def book(self) -> Awaitable[str]:
        """The puzzle book's JSON, or the empty string if there is none."""


class Device:
    """It is also the tables' Audience and the service's Workers."""

    def __init__(self, browser: Browser) -> None:
        self._browser, self._mirror = browser, Mirror(browser)
        self._tables = Tables(self._mirror.store, self, lambda: (TOKEN + keys.new_id(), TOKEN))
        self._one_at_a_time = asyncio.Lock()
        self._announced: Snapshot | None = None
        self._background: dict[str, asyncio.Task[None]] = {}
        # For each table whose bot cannot store its move, the reason.
        self._stalled: dict[str, str] = {}
        self._heard_at: dict[str, float] = {}

    async def request(self, method: str, path: str, body: Any = None, token: str | None = None) -> str:
        """`body` is JSON text, or a file's bytes. The result is `{"answer": ...}` or `{"problem": ...}`, as JSON."""
        try:
            return f'{{"answer":{answer_text(await self._route(method, path, body, token))}}}'
        except (Refused, TeeterError) as error:
            return to_json({"problem": problem_of(error)})
        except Exception as error:
            return to_json({"problem": problem_of(_fault(error))})

    async def _route(self, method: str, path: str, sent: Any, token: str | None) -> object:
        found = _PATH.fullmatch(path)
        parts = found.groupdict("") if found else dict.fromkeys(_PATH.groupindex, "")
        name, query = unquote(parts["name"]), dict(parse_qsl(parts["query"]))
        body = json.loads(sent) if isinstance(sent, str) else None
        ply, game = _number(query, "ply"), _number(query, "game")
        match method, parts["kind"], name, parts["rest"]:
            case "POST", "tables", "", "":
                return await self._at_table(None, lambda: self._tables.create(body))
            case "GET", "tables", _, "":
                return await self._at_table(name, lambda: self._tables.view(name, TOKEN, ply, game))
            case "GET", "tables", _, "/live":  # In place of the socket, the page asks for this now and then.
                view = await self._at_table(name, lambda: self._tables.view(name, TOKEN))
                if stalled := self._stalled.get(name):
                    raise Refused(stalled, "A bot's move cannot be stored.")
                return view
            case "GET", "tables", _, "/motion":
                return await self._at_table(name, lambda: self._tables.motion(name, ply or 0, game))
            case "GET", "tables", _, "/record":
                return await self._at_table(name, lambda: self._tables.record(name, game))
            case "POST", "tables", _, verb if verb in _CHANGES:
                return await self._at_table(name, lambda: _CHANGES[verb](self._tables, name, TOKEN, body))
            case "POST", "tables", _, rest if seat := re.fullmatch(r"/players/(\d+)", rest):
                number = int(seat[1])
                return await self._at_table(name, lambda: self._tables.set_player(name, TOKEN, number, body))
            case "POST", "tables", _, "/hint":
                async with self._one_at_a_time:
                    await self._refresh(name)
                    return await self._coach.hint(name, TOKEN, body)
            case "POST", "backup", "", "":
                from teeter.device import backup

                return backup.merge(body or {}, TOKEN, _check_playable_here)
            case "POST", "records", "", "":
                return files.read_records(bytes(sent), query.get("name", "record.json"), query.get("lang", "en"))
            case "GET", "puzzles", _, "":
                return await self._puzzles.get(name) if name else {"seeds": await self._puzzles.seeds()}
            case "POST", "puzzles", _, "/moves":
                return await self._puzzles.move(name, body)
            case "POST", "puzzles", _, "/solution":
                return await self._puzzles.solution(name, body)
            case "POST", "lessons", "task" | "answer", "":
                from teeter.service import lessons

                return getattr(lessons, name)(body)
            case _, "rosters" | "classes" | "links", _, rest:
                from teeter.device.classes import verb_at

                sent = _number(query, "since") if method == "GET" else body
                if class_verb := verb_at(self._mirror.store, method, parts["kind"], name, rest, token, sent):
                    return await self._in_class(name if parts["kind"] == "classes" else None, class_verb)
        raise _needs_server()

    async def _at_table(self, table_id: str | None, verb: Callable[[], _T]) -> _T:
        """Runs a verb on the table as the database has it. Nobody hears of a change before it is stored."""
        async with self._one_at_a_time:
            while True:
                await self._refresh(table_id)
                self._announced = None
                answer = verb()
                if changed := self._announced:
                    _check_playable_here(changed)
                if await self._mirror.commit():
                    break
            if changed:
                self._browser.changed(changed.id)
            self._keep_going(changed or self._tables.saved.cached(table_id or "")[0])
            return answer

    async def _in_class(self, class_id: str | None, verb: Callable[[], _T]) -> _T:
        async with self._one_at_a_time:
            while True:
                await (self._mirror.refresh(f"class/{class_id}") if class_id else self._refresh(None))
                answer = verb()
                if await self._mirror.commit():
                    return answer

    async def _refresh(self, table_id: str | None) -> None:
        if table_id is None:
            self._mirror.clear()
        elif await self._mirror.refresh(f"table/{table_id}"):
            self._tables.saved.forget()

    def _keep_going(self, now: Snapshot | None) -> None:
        """Starts the bot's turn, or waits for the clock. Another tab may do the same: only one move is stored."""
        if now is None:
            return
        deadline = 0.0 if now.table.awaits_bot else now.table.clock and now.table.clock.deadline
        if deadline is None and now.table.keep_time(time.time(), bool(self.present(now.id))) is not now.table:
            deadline = 0.0
        if (waiting := self._background.pop(now.id, None)) is not None:
            waiting.cancel()
        if isinstance(deadline, float):
            self._background[now.id] = asyncio.create_task(self._advance(now.id, deadline))
        else:
            self._stalled.pop(now.id, None)

    async def _advance(self, table_id: str, deadline: float) -> None:
        while True:
            await asyncio.sleep(max(0.0, deadline - time.time()))
            try:
                await self._at_table(table_id, lambda: self._tables.advance(table_id))
                self._stalled.pop(table_id, None)
                return
            except Refused as refusal:
                if not refusal.retry_after:
                    return
                self._stalled[table_id] = refusal.reason
                deadline = time.time() + _RETRY_SECONDS
            except Exception as error:
                self._stalled[table_id] = _fault(error).reason
                return

    def announce(self, snapshot: Snapshot) -> None:
        self._announced = snapshot

    def heard_from(self, table_id: str, holder: Holder) -> None:
        self._heard_at[table_id] = time.time()

    def present(self, table_id: str) -> Collection[Holder]:
        return [HOST] if time.time() < self._heard_at.get(table_id, 0) + _PRESENT_SECONDS else []

    async def call(self, function: Callable[..., _T], *arguments: object) -> _T:
        return function(*arguments)

    async def search(self, job: "Job", function: Callable[..., _T], *arguments: object) -> _T:
        return function(*arguments)

    @cached_property
    def _coach(self) -> "Coach":
        from teeter.bots.coach import estimate
        from teeter.service.coach import Coach

        return Coach(self._tables, self, advise=estimate)

    @cached_property
    def _puzzles(self) -> "BookPuzzles":
        from teeter.device.puzzles import BookPuzzles

        return BookPuzzles(self, self._browser.book)


def _check_playable_here(now: Snapshot) -> None:
    table = now.table
    if any(seat.open or (seat.bot in STRENGTHS and not table.by_hand) for seat in table.seats):
        raise _needs_server()


def _fault(error: Exception) -> Refused:
    """A bug of ours would come again in a new worker, so its problem is lasting. The console shows where it is."""
    import traceback

    traceback.print_exception(error)
    return Refused("device-error", "Teeter ran into a fault of its own.")


def _needs_server() -> Refused:
    return Refused("needs-server", "This needs a Teeter server.")


def _number(query: dict[str, str], key: str) -> int | None:
    return int(query[key]) if key in query else None
