"""Brings each table's views and events to its sockets, whichever process they came from. For the event loop only."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain

from sqlalchemy.exc import SQLAlchemyError

from teeter.core import Json
from teeter.server.db.store import SqlStore
from teeter.server.live.admission import Admission
from teeter.server.live.presence import Presence
from teeter.server.live.relay import Relay
from teeter.server.live.send_queue import Ending, Kind, Pacer, SendQueue
from teeter.server.tasks import TableTasks
from teeter.service.errors import Refused
from teeter.service.messages import to_json
from teeter.service.tables import HOST, Snapshot, Table
from teeter.service.tables.saved import SavedTables

# In place of a table's id, on a relayed message that is about many tables.
_ALL = "all"
# Few enough for any database's limit on parameters, and for a move not to wait behind the query.
_TABLES_IN_A_CHECK = 100
# Watchers hear of their number only once it has changed by this part. Then an arrival costs the same in any crowd.
_NOTICED_CHANGE = 0.1


@dataclass(slots=True)
class _Group:
    """Some sockets, and the presence that they last heard of."""

    queues: set[SendQueue] = field(default_factory=set)
    presence: Json = field(default_factory=dict)


@dataclass(slots=True)
class _Watched:
    """A table that has sockets on this process."""

    snapshot: Snapshot
    holders: _Group = field(default_factory=_Group)
    watchers: _Group = field(default_factory=_Group)

    def queues(self) -> Iterator[SendQueue]:
        return chain(self.holders.queues, self.watchers.queues)


class Hub:
    def __init__(
        self, tables: SavedTables, store: SqlStore, relay: Relay, on_filled_or_emptied: Callable[[str], None]
    ) -> None:
        self.tables, self._store, self._relay = tables, store, relay
        self.admission = Admission()
        self.presence = Presence(self._show_presence, on_filled_or_emptied, lambda report: relay.send(_ALL, report))
        self._watched: dict[str, _Watched] = {}
        self._pacer = Pacer()
        self.readers = TableTasks(self._read)

    @contextmanager
    def subscribe(self, snapshot: Snapshot, queue: SendQueue) -> Iterator[None]:
        table_id = snapshot.id
        if table_id in self._watched:
            self._show(snapshot)
        else:
            self._watched[table_id] = _Watched(snapshot)
            # A change may have come, unseen, since the snapshot was read.
            self.readers.wake(table_id)
        watched = self._watched[table_id]
        self.presence.arrive(table_id, queue.holder)
        self._show_presence(table_id)
        group = watched.watchers if queue.holder is None else watched.holders
        group.queues.add(queue)
        queue.put("view", watched.snapshot)
        queue.put("presence", to_json(group.presence))
        try:
            yield
        finally:
            group.queues.remove(queue)
            if not (watched.holders.queues or watched.watchers.queues):
                del self._watched[table_id]
            self.presence.leave(table_id, queue.holder)

    def table(self, table_id: str) -> Table:
        """The table as its sockets last heard of it."""
        return self._watched[table_id].snapshot.table

    def publish(self, snapshot: Snapshot) -> None:
        self._show(snapshot)
        self._relay.send(snapshot.id, {"kind": "view", "revision": snapshot.table.revision})

    def broadcast(self, table_id: str, kind: Kind, text: str, but: SendQueue | None = None) -> None:
        self._send(table_id, kind, text, but)
        self._relay.send(table_id, {"kind": kind, "text": text})

    def on_message(self, table_id: str, message: Json) -> None:
        # A kind that is not known here is from a newer release, during an upgrade.
        match message.get("kind"):
            case "view" if table_id in self._watched and message["revision"] > self.table(table_id).revision:
                self.readers.wake(table_id)
            case "hand" | "reaction":
                self._send(table_id, message["kind"], message["text"])
            case "presence":
                self.presence.on_report(message)
            case "roll-call":
                self.presence.report()

    def exchange_presence(self) -> None:
        """Tells the other processes who is here, and asks the same of them."""
        self.presence.report()
        self._relay.send(_ALL, {"kind": "roll-call"})

    async def check_revisions(self) -> None:
        """Finds the changes that were never announced, as when a process dies just after its commit."""
        ids = list(self._watched)
        for start in range(0, len(ids), _TABLES_IN_A_CHECK):
            some = ids[start : start + _TABLES_IN_A_CHECK]
            stored = await asyncio.to_thread(self._store.revisions, some)
            for table_id in some:
                if table_id in self._watched and stored.get(table_id) != self.table(table_id).revision:
                    self.readers.wake(table_id)

    async def _read(self, table_id: str) -> None:
        if (watched := self._watched.get(table_id)) is None:
            return
        # A change may be announced during the read, so only this revision proves that the store has gone back.
        known = watched.snapshot.table.revision
        try:
            snapshot, _ = await asyncio.to_thread(self.tables.get, table_id)
            if snapshot.table.revision < known:
                watched.snapshot = snapshot
                self._end(watched, "went-back")
            self._show(snapshot)
        except Refused:
            self._end(watched, "no-such-table")
        except SQLAlchemyError:
            pass  # `check_revisions` comes back to this table.

    def _show(self, snapshot: Snapshot) -> None:
        watched = self._watched.get(snapshot.id)
        if watched is None or snapshot.table.revision <= watched.snapshot.table.revision:
            return
        before, watched.snapshot = watched.snapshot, snapshot
        self._send(snapshot.id, "view", snapshot)
        if snapshot.table.seats != before.table.seats:
            self._show_presence(snapshot.id)

    def _show_presence(self, table_id: str) -> None:
        if (watched := self._watched.get(table_id)) is None:
            return
        holders, watchers = self.presence.at(table_id)
        seats = watched.snapshot.table.seats_of_any(holders)
        presence = {"event": "presence", "seats": seats, "host": HOST in holders, "watchers": watchers}
        for group, noticed in ((watched.holders, 0), (watched.watchers, _NOTICED_CHANGE)):
            told = group.presence.get("watchers", 0)
            if presence | {"watchers": told} != group.presence or abs(watchers - told) > noticed * told:
                group.presence = presence
                self._put(group.queues, "presence", to_json(presence))

    def _send(self, table_id: str, kind: Kind, message: Snapshot | str, but: SendQueue | None = None) -> None:
        if watched := self._watched.get(table_id):
            self._put((queue for queue in watched.queues() if queue is not but), kind, message)

    def _put(self, queues: Iterable[SendQueue], kind: Kind, message: Snapshot | str) -> None:
        for queue in queues:
            queue.put(kind, message, self._pacer if queue.holder is None else None)

    def _end(self, watched: _Watched, why: Ending) -> None:
        for queue in watched.queues():
            queue.end(why)
