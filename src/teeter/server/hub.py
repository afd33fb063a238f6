"""Brings each table's views and events to its sockets, whichever process they came from. For the event loop only."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from sqlalchemy.exc import SQLAlchemyError

from teeter.core import Json
from teeter.play import HOST, Table
from teeter.server.outbox import Kind, Outbox
from teeter.server.presence import Presence
from teeter.server.problems import Refused
from teeter.server.relay import Relay
from teeter.server.tables import Tables
from teeter.server.views import Snapshot, to_json

# In place of a table's id, on a relayed message that is about many tables.
_ALL = "all"
# Few enough for any database's limit on parameters, and for a move not to wait behind the query.
_TABLES_IN_A_CHECK = 100


@dataclass(slots=True)
class _Room:
    """A table that has sockets on this process."""

    snapshot: Snapshot
    outboxes: set[Outbox] = field(default_factory=set)
    presence: str = ""


class Hub:
    def __init__(self, tables: Tables, relay: Relay) -> None:
        self._tables, self._relay = tables, relay
        self.presence = Presence(self._show_presence, lambda report: relay.send(_ALL, report))
        self._rooms: dict[str, _Room] = {}
        self._behind: set[str] = set()
        self._readers: dict[str, asyncio.Task[None]] = {}

    @contextmanager
    def enter(self, snapshot: Snapshot, outbox: Outbox) -> Iterator[None]:
        table_id = snapshot.id
        if table_id in self._rooms:
            self._show(snapshot)
        else:
            self._rooms[table_id] = _Room(snapshot)
            # A change may have come, and found no room, since the snapshot was read.
            self._catch_up(table_id)
        room = self._rooms[table_id]
        self.presence.arrive(table_id, outbox.holder)
        self._show_presence(table_id)
        room.outboxes.add(outbox)
        outbox.put("view", room.snapshot)
        outbox.put("presence", room.presence)
        try:
            yield
        finally:
            room.outboxes.remove(outbox)
            if not room.outboxes:
                del self._rooms[table_id]
            self.presence.leave(table_id, outbox.holder)

    def table(self, table_id: str) -> Table:
        """The table as its sockets last heard of it."""
        return self._rooms[table_id].snapshot.table

    def publish(self, snapshot: Snapshot) -> None:
        self._show(snapshot)
        self._relay.send(snapshot.id, {"kind": "view", "revision": snapshot.table.revision})

    def broadcast(self, table_id: str, kind: Kind, text: str, but: Outbox | None = None) -> None:
        self._send(table_id, kind, text, but)
        self._relay.send(table_id, {"kind": kind, "text": text})

    def on_message(self, table_id: str, message: Json) -> None:
        # A kind that is not known here is from a newer release, during an upgrade.
        match message.get("kind"):
            case "view" if table_id in self._rooms and message["revision"] > self.table(table_id).revision:
                self._catch_up(table_id)
            case "hand" | "reaction":
                self._send(table_id, message["kind"], message["text"])
            case "presence":
                self.presence.hear(message)
            case "roll-call":
                self.presence.report()

    def call_the_roll(self) -> None:
        """Tells the other processes who is here, and asks the same of them."""
        self.presence.report()
        self._relay.send(_ALL, {"kind": "roll-call"})

    async def heal(self) -> None:
        """Finds the changes that nobody told of, as when a process dies just after its commit."""
        watched = list(self._rooms)
        for start in range(0, len(watched), _TABLES_IN_A_CHECK):
            some = watched[start : start + _TABLES_IN_A_CHECK]
            stored = await asyncio.to_thread(self._tables.store.revisions, some)
            for table_id in some:
                if table_id in self._rooms and stored.get(table_id) != self.table(table_id).revision:
                    self._catch_up(table_id)

    def stop(self) -> None:
        for reader in self._readers.values():
            reader.cancel()

    def _catch_up(self, table_id: str) -> None:
        # A reader that is about to finish has read an older revision: the mark makes it look again.
        self._behind.add(table_id)
        if table_id not in self._readers:
            self._readers[table_id] = asyncio.create_task(self._read_while_behind(table_id))

    async def _read_while_behind(self, table_id: str) -> None:
        try:
            while table_id in self._behind:
                self._behind.remove(table_id)
                # If the database fails, `heal` comes back to this table.
                with suppress(SQLAlchemyError):
                    await self._read(table_id)
        finally:
            del self._readers[table_id]

    async def _read(self, table_id: str) -> None:
        try:
            self._show((await asyncio.to_thread(self._tables.get, table_id))[0])
        except Refused:
            for outbox in self._outboxes(table_id):
                outbox.end()

    def _show(self, snapshot: Snapshot) -> None:
        room = self._rooms.get(snapshot.id)
        if room is None or snapshot.table.revision <= room.snapshot.table.revision:
            return
        before, room.snapshot = room.snapshot, snapshot
        self._send(snapshot.id, "view", snapshot)
        if snapshot.table.seats != before.table.seats:
            self._show_presence(snapshot.id)

    def _show_presence(self, table_id: str) -> None:
        if room := self._rooms.get(table_id):
            holders, watchers = self.presence.at(table_id)
            seats = room.snapshot.table.seats_of_any(holders)
            text = to_json({"event": "presence", "seats": seats, "host": HOST in holders, "watchers": watchers})
            if text != room.presence:
                room.presence = text
                self._send(table_id, "presence", text)

    def _send(self, table_id: str, kind: Kind, message: Snapshot | str, but: Outbox | None = None) -> None:
        for outbox in self._outboxes(table_id):
            if outbox is not but:
                outbox.put(kind, message)

    def _outboxes(self, table_id: str) -> set[Outbox]:
        return room.outboxes if (room := self._rooms.get(table_id)) else set()
