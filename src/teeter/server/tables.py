"""The server's tables: tokens, versions and retries, over the store. Every method blocks, so call it from a thread."""

import hashlib
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from teeter.play import Holder, Table
from teeter.server.problems import Refused
from teeter.server.store import Store
from teeter.server.views import Snapshot, to_json

CREATOR: Holder = 0
TABLES_IN_MEMORY = 2048


def fresh_seed() -> int:
    """Never stored and never sent: a deal cannot be worked out from anything that leaves the server."""
    return secrets.randbits(63)


def digest(text: str) -> str:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _check_reached(table: Table, ply: int) -> None:
    if ply > (played := len(table.game.moves)):
        raise Refused("no-such-ply", f"The game has only reached ply {played}.")


class Tables:
    def __init__(self, store: Store) -> None:
        self.store = store
        # Saves replaying a game for each request. An entry is used only while the database has its version.
        self._recent: OrderedDict[str, Snapshot] = OrderedDict()
        self._recent_lock = threading.Lock()

    def create(self, table: Table) -> tuple[Snapshot, str]:
        """Stores a new table, and gives the only copy of its creator's token."""
        table_id, token = secrets.token_hex(10), secrets.token_urlsafe(32)
        self.store.create(table_id, table, CREATOR, digest(token))
        return self._keep(table_id, table), token

    def get(self, table_id: str, token: str | None = None) -> tuple[Snapshot, Holder | None]:
        """The table as it is now, and who holds the token. A token that is not this table's makes a watcher."""
        # PostgreSQL fails on a NUL in text, where it should merely find nothing.
        found = self.store.look_up(table_id, digest(token) if token else None) if table_id.isalnum() else None
        if found is None:
            raise Refused("no-such-table", "There is no such table.")
        version, holder = found
        snapshot = self._recent.get(table_id)
        if snapshot is None or snapshot.table.version != version:
            snapshot = Snapshot(table_id, self.store.load(table_id))
        return self._remember(snapshot), holder

    def get_held(self, table_id: str, token: str | None) -> tuple[Snapshot, Holder]:
        """Like `get`, but refuses a watcher."""
        now, holder = self.get(table_id, token)
        if holder is None:
            raise Refused("bad-token", "This needs the table's token, sent as `Authorization: Bearer TOKEN`.")
        return now, holder

    def get_at(self, table_id: str, token: str | None, ply: int | None) -> tuple[Snapshot, Holder | None]:
        while True:
            now, holder = self.get(table_id, token)
            table = now.table
            if ply is None or ply == len(table.game.moves):
                return now, holder
            _check_reached(table, ply)
            if shown := self.store.load_at(table_id, table.version, ply) if table.by_hand else table.game.at(ply):
                return Snapshot(table_id, table, shown), holder

    def motion(self, table_id: str, ply: int) -> str:
        """The JSON text of one move's motion."""
        table = self.get(table_id)[0].table
        _check_reached(table, ply)
        return self.store.motion(table_id, table.game_number, ply) or "null"

    def record(self, table_id: str, game_number: int | None) -> dict[str, Any]:
        table = self.get(table_id)[0].table
        if game_number is None or game_number == table.game_number:
            if table.game.hidden and not table.game.over:
                raise Refused("record-hidden", "The record shows the piles, so it waits until the game is over.")
            return self.store.record(table_id, table.game_number) if table.by_hand else table.game.record()
        if game_number > table.game_number:
            raise Refused("no-such-game", f"This table has only reached game {table.game_number}.")
        return self.store.record(table_id, game_number)

    def change(
        self,
        table_id: str,
        token: str | None,
        version: int | None,
        request: object,
        action: Callable[[Table, Holder], Table],
    ) -> tuple[Snapshot, Holder]:
        """Applies an action to the given version, or to the latest. `request` is what a retry would repeat."""
        while True:
            now, holder = self.get_held(table_id, token)
            receipt = digest(to_json([holder, request]))
            if version is not None and version != now.table.version:
                if version < now.table.version and self.store.receipt(table_id, version) == receipt:
                    return now, holder
                raise Refused("stale-version", f"The table is at version {now.table.version}, not {version}.")
            after = action(now.table, holder)
            if after is now.table:
                return now, holder
            if stored := self._swap(now, after, receipt):
                return stored, holder

    def play_bot(self, table_id: str) -> Snapshot | None:
        """Plays one move, if it is a bot's turn."""
        while (now := self.get(table_id)[0]).table.server_to_move:
            if stored := self._swap(now, now.table.play_bot(fresh_seed())):
                return stored
        return None

    def _swap(self, now: Snapshot, after: Table, receipt: str | None = None) -> Snapshot | None:
        return self._keep(now.id, after) if self.store.swap(now.id, now.table, after, receipt) else None

    def _keep(self, table_id: str, stored: Table) -> Snapshot:
        # Reading it back drops the tracks from memory and, after a take-back, brings the earlier poses.
        return self._remember(Snapshot(table_id, self.store.load(table_id) if stored.by_hand else stored))

    def _remember(self, snapshot: Snapshot) -> Snapshot:
        with self._recent_lock:
            self._recent[snapshot.id] = snapshot
            self._recent.move_to_end(snapshot.id)
            if len(self._recent) > TABLES_IN_MEMORY:
                self._recent.popitem(last=False)
        return snapshot
