"""Loads and saves tables. The store is the only truth: each save is a compare-and-swap on the table's revision."""

import json
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from cachetools import TTLCache

from teeter.core import Json
from teeter.records import load_stored
from teeter.service import keys
from teeter.service.errors import Refused
from teeter.service.keys import digest
from teeter.service.messages import check_number
from teeter.service.store import Store
from teeter.service.tables import rows
from teeter.service.tables.parts import HOST, Holder
from teeter.service.tables.players import seats_in_game
from teeter.service.tables.table import Table
from teeter.service.tables.views import Snapshot

CACHED_TABLES = 4096
IDLE_SECONDS = 300.0


NewKeys = Callable[[], tuple[str, str]]


def random_keys() -> tuple[str, str]:
    """A new table's id, and its host's token."""
    return keys.new_id(), keys.new_token()


class _Cached(NamedTuple):
    snapshot: Snapshot
    # By the digest of their token. A token never passes to another holder.
    holders: dict[str, Holder]


class SavedTables:
    """Any thread may use it. Its cache saves replaying a game for each request, and may be out of date."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._cache: TTLCache[str, _Cached] = TTLCache(CACHED_TABLES, IDLE_SECONDS)
        self._lock = threading.Lock()

    def add(self, table: Table, new_keys: NewKeys = random_keys) -> tuple[Snapshot, str]:
        """Stores a new table, and gives the only copy of its host's token."""
        table_id, token = new_keys()
        while True:
            table = replace(table.with_clock_set(time.time()), code=keys.new_code("table"))
            if self.store.write_table(table_id, rows.write_for(None, table, None, (digest(token), HOST))):
                return self._just_saved(table_id, table), token

    def swap(
        self,
        now: Snapshot,
        after: Table,
        receipt: str | None = None,
        token: tuple[str, Holder] | None = None,
        attended: bool = True,
    ) -> Snapshot | None:
        """Stores a change, with a new token's digest if there is one. None if another change came first."""
        after = after.with_clock_set(time.time(), attended)
        saved = self.store.write_table(now.id, rows.write_for(now.table, after, receipt, token))
        return self._just_saved(now.id, after) if saved else None

    def get(self, table_id: str, token: str | None = None) -> tuple[Snapshot, Holder | None]:
        """The table as it is now, and who holds the token. A token that is not this table's makes a watcher."""
        token_digest = digest(token) if token else None
        # An id has only letters and digits. PostgreSQL would fail on a NUL, where it should find nothing.
        if not (found := table_id.isalnum() and self.store.look_up(table_id, token_digest)):
            raise _no_such_table()
        revision, holder = found
        snapshot, _ = self.cached(table_id)
        if snapshot is None or snapshot.table.revision != revision:
            snapshot = Snapshot(table_id, rows.table_from(*self._read(table_id)))
        return self._keep(snapshot, {token_digest: holder} if token_digest and holder is not None else {}), holder

    def get_game(self, table_id: str, token: str | None, number: int | None) -> tuple[Snapshot, Holder | None]:
        """Like `get`. With the number of an earlier game, it gives the table as that game left it."""
        check_number("game", number, 1)
        now, holder = self.get(table_id, token)
        table = now.table
        if number is None or number == table.game_number:
            return now, holder
        table.check_played(number)
        game = load_stored(self._read(table_id, number)[1])
        seats = seats_in_game(table.seats, table.game_number - number, game.players)
        return Snapshot(
            table_id, Table(game, seats, table.version, number, revision=table.revision, code=table.code)
        ), holder

    def get_held(self, table_id: str, token: str | None) -> tuple[Snapshot, Holder]:
        """Like `get`, but refuses a watcher."""
        now, holder = self.get(table_id, token)
        if holder is None:
            raise Refused("bad-token", "This needs the table's token, sent as `Authorization: Bearer TOKEN`.")
        return now, holder

    def cached(self, table_id: str, token: str | None = None) -> tuple[Snapshot | None, Holder | None]:
        """What `get` last gave, without asking the store."""
        with self._lock:
            known = self._cache.get(table_id)
        return (known.snapshot, known.holders.get(digest(token)) if token else None) if known else (None, None)

    def later_than(self, then: Snapshot) -> Snapshot | None:
        """A later version of the table, if this process knows of one. It does not ask the store."""
        now, _ = self.cached(then.id)
        return now if now and now.table.version > then.table.version else None

    def forget(self) -> None:
        """For a host whose store has gone back to an earlier revision."""
        with self._lock:
            self._cache.clear()

    def forget_idle(self) -> None:
        with self._lock:
            self._cache.expire()

    def earlier(self, now: Snapshot, ply: int) -> Snapshot | None:
        """The table with its game as it was after `ply` moves. None if the table has changed meanwhile."""
        if not now.table.by_hand:
            return Snapshot(now.id, now.table, now.table.game.at(ply))
        row, record = self._read(now.id, now.table.game_number, ply)
        same = row["version"] == now.table.version
        return Snapshot(now.id, now.table, load_stored(record | {"end": None})) if same else None

    def record(self, table_id: str, number: int) -> Json:
        """A game's whole record, with every motion."""
        return self._read(table_id, number, whole=True)[1]

    def _read(
        self, table_id: str, game: int | None = None, ply: int | None = None, whole: bool = False
    ) -> tuple[Json, Json]:
        """The table's row and a record, both at one revision. By default it is the present game, up to `ply`."""
        while row := self.store.table_row(table_id):
            number = game or row["game_number"]
            if (stored := self.store.game(table_id, number)) is None:
                break
            record = rows.record_from(stored)
            record["moves"] = record["moves"][:ply]
            if "motion" in record and (count := len(record["moves"])):
                motions = self.store.motions(table_id, number, range(1 if whole else count, count + 1))
                if whole:
                    record["motion"] = [json.loads(motion or "null") for motion in motions]
                else:
                    record = rows.with_last_poses(record, motions[0] if motions else None)
            # The reads share no transaction, but they agree if no write came between them.
            if self.store.look_up(table_id, None) == (row["revision"], None):
                return row, record
        raise _no_such_table()

    def _just_saved(self, table_id: str, table: Table) -> Snapshot:
        # Reading a game by hand back drops its tracks from memory and, after a take-back, brings the earlier poses.
        return self._keep(Snapshot(table_id, rows.table_from(*self._read(table_id)) if table.by_hand else table), {})

    def _keep(self, snapshot: Snapshot, holders: dict[str, Holder]) -> Snapshot:
        with self._lock:
            known = self._cache.get(snapshot.id)
            self._cache[snapshot.id] = _Cached(snapshot, known.holders | holders if known else holders)
        return snapshot


def _no_such_table() -> Refused:
    return Refused("no-such-table", "There is no such table.")
