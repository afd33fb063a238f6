"""The server's tables: tokens, versions and retries, over the store. Every method blocks, so call it from a thread."""

import hashlib
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import teeter
from teeter.bots.search import STRENGTHS
from teeter.core import TeeterError, View
from teeter.play import Denied, Holder, Table
from teeter.server.codes import new_code
from teeter.server.problems import Refused, stale_version
from teeter.server.recent import Recent
from teeter.server.store import Store, no_such_table
from teeter.server.views import Snapshot, to_json


class Thought(NamedTuple):
    """A bot's move, found while the table stood at this version."""

    version: int
    move: str


def fresh_seed() -> int:
    """Never stored and never sent: a deal cannot be worked out from anything that leaves the server."""
    return secrets.randbits(63)


def bot_move(level: str, view: View) -> str:
    return teeter.bot(level, seed=fresh_seed()).choose(view)


def digest(text: str) -> str:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def receipt_for(holder: Holder | None, request: object) -> str:
    return digest(to_json([holder, request]))


class Tables:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.recent = Recent()

    def create(self, table: Table) -> tuple[Snapshot, str]:
        """Stores a new table, and gives the only copy of its host's token."""
        table_id, token = secrets.token_hex(10), secrets.token_urlsafe(32)
        while True:
            table = replace(table.timed(time.time()), code=new_code())
            if self.store.create(table_id, table, digest(token)):
                return self._keep(table_id, table), token

    def get(self, table_id: str, token: str | None = None) -> tuple[Snapshot, Holder | None]:
        """The table as it is now, and who holds the token. A token that is not this table's makes a watcher."""
        token_digest = digest(token) if token else None
        # PostgreSQL fails on a NUL in text, where it should merely find nothing.
        found = self.store.look_up(table_id, token_digest) if table_id.isalnum() else None
        if found is None:
            raise no_such_table()
        revision, holder = found
        snapshot = self.recent.get(table_id)
        if snapshot is None or snapshot.table.revision != revision:
            snapshot = Snapshot(table_id, self.store.load(table_id))
        return self.recent.keep(snapshot, token_digest, holder), holder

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
            table.check_reached(ply)
            if shown := self.store.load_at(table_id, table.version, ply) if table.by_hand else table.game.at(ply):
                return Snapshot(table_id, table, shown), holder

    def motion(self, table_id: str, ply: int) -> str:
        """The JSON text of one move's motion."""
        table = self.get(table_id)[0].table
        table.check_reached(ply)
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

    def changes_quickly(self, table_id: str) -> bool:
        """Whether a change needs no more than a millisecond or so: no network, no replay and no poses."""
        known = self.recent.get(table_id)
        return self.store.embedded and known is not None and not known.table.by_hand

    def change(
        self,
        table_id: str,
        token: str | None,
        version: int | None,
        request: object,
        action: Callable[[Table, Holder], Table],
        shared: bool = False,
    ) -> tuple[Snapshot, Holder]:
        """Applies an action to the given version, or to the latest.

        `request` is what a retry would repeat. If it is `shared`, the same from another token is a retry too.
        """
        known = self.recent.get_held(table_id, digest(token)) if token else None
        if known and version == known[0].table.version:
            now, holder = known
            # Most moves answer the table as memory has it, which the swap checks. Any other outcome is tried again.
            with suppress(Refused, Denied, TeeterError):
                after = action(now.table, holder)
                receipt = receipt_for(None if shared else holder, request)
                if after is not now.table and (stored := self.swap(now, after, receipt)):
                    return stored, holder
        while True:
            now, holder = self.get_held(table_id, token)
            receipt = receipt_for(None if shared else holder, request)
            if version is not None and version != now.table.version:
                if version < now.table.version and self.store.has_receipt(table_id, version, receipt):
                    return now, holder
                raise stale_version(now.table.version, version)
            after = action(now.table, holder)
            if after is now.table:
                return now, holder
            if stored := self.swap(now, after, receipt):
                return stored, holder

    def advance(self, table_id: str, thought: Thought | None = None) -> Snapshot | None:
        """Takes the one step that waits for the server, if any does: a bot's move, or a clock's running out.

        A level that searches moves only by a `thought` about the present version.
        """
        while True:
            now = self.get(table_id)[0]
            table = now.table
            if not table.server_to_move:
                after = table.run_out(time.time())
            elif thought and thought.version == table.version:
                after = table.play_bot(thought.move)
            elif table.bot_to_move in STRENGTHS:
                return None
            else:
                after = table.play_bot(bot_move(str(table.bot_to_move), table.view()))
            if after is now.table:
                return None
            if stored := self.swap(now, after):
                return stored

    def swap(
        self, now: Snapshot, after: Table, receipt: str | None = None, token: tuple[str, Holder] | None = None
    ) -> Snapshot | None:
        """Stores a change, unless another came first."""
        after = after.timed(time.time())
        return self._keep(now.id, after) if self.store.swap(now.id, now.table, after, receipt, token) else None

    def _keep(self, table_id: str, stored: Table) -> Snapshot:
        # Reading it back drops the tracks from memory and, after a take-back, brings the earlier poses.
        return self.recent.keep(Snapshot(table_id, self.store.load(table_id) if stored.by_hand else stored))
