"""What a person can do at a table. A verb that returns text returns JSON: a View, unless it says otherwise."""

import base64
import hmac
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple, Protocol

import teeter
from teeter.bots.search import STRENGTHS
from teeter.core import Json, TeeterError, View
from teeter.service import keys
from teeter.service.errors import Refused
from teeter.service.keys import digest
from teeter.service.messages import check_number, checked, to_json
from teeter.service.store import Store
from teeter.service.tables import coaching, rematch, requests, seating, takeback
from teeter.service.tables.creating import asked_table
from teeter.service.tables.parts import HOST, ONLOOKER, Holder, Seat
from teeter.service.tables.players import new_name
from teeter.service.tables.saved import NewKeys, SavedTables, random_keys
from teeter.service.tables.table import Shortlist, Table
from teeter.service.tables.views import Joined, Lease, NewTable, Snapshot

LEASE_SECONDS = 10


class Audience(Protocol):
    """The host's side of a table: who is there, and how they hear of changes. It is called on the verb's thread."""

    def announce(self, snapshot: Snapshot) -> None:
        """A change has been stored. If the table now awaits a bot, the host should soon call `advance`."""

    def heard_from(self, table_id: str, holder: Holder) -> None: ...

    def present(self, table_id: str) -> Collection[Holder]:
        """When it becomes empty, or stops being so, the host should call `advance` for a table with a clock."""


class BotMove(NamedTuple):
    """What a search found while the table stood at this version."""

    version: int
    move: str


def bot_move(level: str, view: View) -> str:
    return teeter.bot(level, seed=keys.new_seed()).choose(view)


class Tables:
    def __init__(self, store: Store, audience: Audience, new_keys: NewKeys = random_keys) -> None:
        self.saved = SavedTables(store)
        self._store, self._audience, self._new_keys = store, audience, new_keys

    def create(self, body: object) -> NewTable:
        return self.add(asked_table(body))

    def add(self, table: Table) -> NewTable:
        """The second half of `create`, for a host that runs `asked_table` elsewhere."""
        snapshot, token = self.saved.add(table, self._new_keys)
        self._audience.announce(snapshot)
        self._audience.heard_from(snapshot.id, HOST)
        return {"id": snapshot.id, "token": token}

    def second_try(self, table_id: str, body: object) -> NewTable:
        """Makes a new table with a finished game as it stood before one move."""
        request = checked(requests.RetryRequest, body)
        return self.add(coaching.second_try(self.saved.get_game(table_id, None, request.game)[0].table, request.ply))

    def find(self, typed: str) -> keys.Found:
        return keys.find_code("table", typed, self._store.table_with_code)

    def view(self, table_id: str, token: str | None, ply: int | None = None, game: int | None = None) -> str:
        check_number("ply", ply, 0)
        while True:
            now, holder = self.saved.get_game(table_id, token, game)
            if now.table.clock:  # A program may wait for the clock with no socket, by asking again and again.
                self._audience.heard_from(table_id, ONLOOKER)
            if ply is None or ply == len(now.table.game.moves):
                return now.view(holder)
            now.table.check_reached(ply)
            if earlier := self.saved.earlier(now, ply):
                return earlier.view(holder)

    def motion(self, table_id: str, ply: int, game: int | None = None) -> str:
        """The MoveMotion of one move, or null."""
        check_number("ply", ply, 1)
        table = self.saved.get_game(table_id, None, game)[0].table
        table.check_reached(ply)
        return next(iter(self._store.motions(table_id, table.game_number, range(ply, ply + 1))), None) or "null"

    def record(self, table_id: str, game: int | None = None) -> Json:
        check_number("game", game, 1)
        table = self.saved.get(table_id)[0].table
        number = game or table.game_number
        table.check_played(number)
        present = number == table.game_number
        if present and table.game.hidden and not table.game.over:
            raise Refused("record-hidden", "The record shows the piles, so it waits until the game is over.")
        return table.game.record() if present and not table.by_hand else self.saved.record(table_id, number)

    def copy(self, table_id: str) -> Json:
        """A small record from which the game can go on elsewhere. It has no tracks, and hidden cards are drawn anew."""
        game = self.saved.get(table_id)[0].table.game
        return (game.view(None).sample(keys.new_seed()) if game.hidden else game).record()

    def move(self, table_id: str, token: str | None, body: object) -> str:
        return self._change(table_id, token, "moves", checked(requests.MoveRequest, body))

    def touch(self, table_id: str, token: str | None, body: object) -> str:
        return self._change(table_id, token, "touch", checked(requests.TouchRequest, body))

    def take_back(self, table_id: str, token: str | None, body: object = None) -> str:
        return self._change(table_id, token, "takeback", checked(requests.TakebackRequest, _or_empty(body)))

    def resign(self, table_id: str, token: str | None, body: object = None) -> str:
        return self._change(table_id, token, "resign", checked(requests.ResignRequest, _or_empty(body)))

    def rematch(self, table_id: str, token: str | None, body: object = None) -> str:
        return self._change(table_id, token, "rematch", checked(requests.RematchRequest, _or_empty(body)))

    def join(self, table_id: str, token: str | None, body: object) -> Joined:
        """Takes an open seat. With one of the table's tokens, adds the seat to that token."""
        request = checked(requests.JoinRequest, body)
        name = new_name(request.name)
        fresh = keys.new_token() if request.key is None else _token_from_key(table_id, request.key)
        claim = None if request.key is None else digest(fresh)
        while True:
            now, known = self.saved.get(table_id, token)
            seats = enumerate(now.table.seats)
            if taken := claim and [(number, seat.holder) for number, seat in seats if seat.claim == claim]:
                [(number, holder)] = taken
                assert holder is not None
                after = now.table
            else:
                holder = seating.next_holder(now.table) if known is None else known
                number = seating.open_seat(now.table, request.seat)
                seat = Seat(
                    name, holder, claim=claim, animal=request.animal, colour=request.colour, help=bool(request.help)
                )
                after = seating.join(now.table, number, seat)
            # A token made from a key is always stored, for a retry that comes without the caller's own token.
            if self._save(now, after, holder, token=(digest(fresh), holder) if known is None or claim else None):
                return {"seat": number, "token": token if token and known == holder else fresh}

    def set_seat(self, table_id: str, token: str | None, seat: int, body: object) -> str:
        """Gives a seat to a bot, or takes one's own seat back."""
        level = checked(requests.BotRequest, body).bot
        while True:
            now, holder = self.saved.get_held(table_id, token)
            if level is None:
                after = seating.reclaim(now.table, holder, seat)
            else:
                # Presence is asked for after the table is read, so that someone who has only just joined counts.
                after = seating.give_to_bot(now.table, holder, seat, level, self._audience.present(table_id))
            if saved := self._save(now, after, holder):
                return saved.view(holder)

    def set_player(self, table_id: str, token: str | None, seat: int, body: object) -> str:
        """Changes the name, animal, colour or helping hand of one of the caller's seats."""
        request = checked(requests.PlayerRequest, body)
        while True:
            now, holder = self.saved.get_held(table_id, token)
            if saved := self._save(now, seating.change_player(now.table, holder, seat, request), holder):
                return saved.view(holder)

    def lease(self, table_id: str, token: str | None, body: object) -> Lease:
        """Takes or renews the right to simulate a bot's hand. One browser tab, the runner, has it at a time."""
        runner, refused_at = checked(requests.LeaseRequest, body).runner, None
        while True:
            now, holder = self.saved.get_held(table_id, token)
            table = now.table
            # If the table has not changed since the refusal, its cause was another runner's lease.
            if table.revision == refused_at:
                raise Refused("leased", "Another browser is running the bot's hand.")
            moves = table.shortlist(_shortlist_seed(now))
            if self._store.take_lease(table_id, table.revision, holder, runner, LEASE_SECONDS):
                self._audience.heard_from(table_id, holder)
                return Lease(version=table.version, level=str(table.bot_to_move), moves=moves, seconds=LEASE_SECONDS)
            refused_at = table.revision

    def advance(self, table_id: str, found: BotMove | None = None) -> Snapshot | None:
        """Takes the one step that waits for no person, if there is one: a bot's move, or a change to the clock.

        A level that searches moves only if the host brings a move that it `found` for the present version.
        """
        while True:
            now = self.saved.get(table_id)[0]
            table = now.table
            if not table.awaits_bot:
                after = table.keep_time(time.time(), bool(self._audience.present(table_id)))
            elif found and found.version == table.version:
                after = table.play_bot(found.move)
            elif table.bot_to_move in STRENGTHS:
                return None
            else:
                after = table.play_bot(bot_move(str(table.bot_to_move), table.view()))
            if after is table:
                return None
            if saved := self._save(now, after, None):
                return saved

    def _change(self, table_id: str, token: str | None, verb: str, request: requests.Change) -> str:
        """Carries a request out at the version that it names, or else at the latest. A retry changes nothing."""
        cached, holder = self.saved.cached(table_id, token)
        if cached and holder is not None and request.version == cached.table.version:
            # Most moves answer the table as the cache has it, which the swap checks. Anything else is tried again.
            with suppress(Refused, TeeterError):
                receipt = _receipt(holder, verb, request)
                after = self._apply(cached, holder, request, receipt)
                if after is not cached.table and (saved := self._save(cached, after, holder, receipt)):
                    return saved.view(holder)
        while True:
            now, holder = self.saved.get_held(table_id, token)
            receipt, version = _receipt(holder, verb, request), now.table.version
            asked = version if request.version is None else request.version
            if asked < version and self._store.has_receipt(table_id, asked, receipt):
                after = now.table
            else:
                now.table.check_version(asked)
                after = self._apply(now, holder, request, receipt)
            if saved := self._save(now, after, holder, receipt):
                return saved.view(holder)

    def _apply(self, now: Snapshot, holder: Holder, request: requests.Change, receipt: str) -> Table:
        table = now.table
        match request:
            case requests.MoveRequest():
                if table.by_hand and request.motion is None:
                    raise Refused("bad-motion", "In the mode `hands`, a move needs its `motion`.")
                return table.play(holder, request.move, request.motion, self._shortlist(now, holder, request.runner))
            case requests.TouchRequest(place=place, poses=poses, drawn=drawn, toppled=toppled, runner=runner):
                return table.touch(
                    holder, place, poses, bool(drawn), bool(toppled), self._shortlist(now, holder, runner)
                )
            case requests.TakebackRequest():
                return takeback.answer(table, holder, request, self._store.has_receipt(now.id, table.version, receipt))
            case requests.ResignRequest():
                return table.resign(holder, request.seat)
            case requests.RematchRequest():
                return rematch.answer(table, holder, request)

    def _save(
        self,
        now: Snapshot,
        after: Table,
        writer: Holder | None,
        receipt: str | None = None,
        token: tuple[str, Holder] | None = None,
    ) -> Snapshot | None:
        """Stores a change, if there is one, and announces it. None if another change came first."""
        attended = writer is not None or bool(self._audience.present(now.id))
        if saved := now if after is now.table else self.saved.swap(now, after, receipt, token, attended):
            self._audience.announce(saved)
            if writer is not None:
                self._audience.heard_from(now.id, writer)
        return saved

    def _shortlist(self, now: Snapshot, holder: Holder, runner: str | None) -> Shortlist:
        """The shortlist of the bot to move, if this runner was the last to hold the lease."""
        for_a_bot = now.table.by_hand and now.table.bot_to_move is not None
        if runner and for_a_bot and self._store.last_held_lease(now.id, holder, runner):
            return now.table.shortlist(_shortlist_seed(now))
        return None


def _or_empty(body: object) -> object:
    return {} if body is None else body


def _receipt(holder: Holder, verb: str, request: requests.Change) -> str:
    """A digest of what a retry has in common with the request."""
    if isinstance(request, requests.RematchRequest):
        return digest(to_json([None, verb]))  # Everyone who asks for a rematch of one game means the same thing.
    return digest(to_json([holder, [verb, {key: value for key, value in vars(request).items() if value is not None}]]))


def _shortlist_seed(now: Snapshot) -> int:
    """It is the same in every process for a whole turn, whatever is touched. It has no bearing on any deal."""
    return int(digest(f"{now.id} {now.table.game_number} {now.table.game.moves}"), 16)


def _token_from_key(table_id: str, key: str) -> str:
    """Only a token's hash is stored, so a retry can get the same token only if the token is made from its key."""
    made = hmac.digest(key.encode(errors="surrogatepass"), table_id.encode(errors="surrogatepass"), "sha256")
    return base64.urlsafe_b64encode(made).decode().rstrip("=")
