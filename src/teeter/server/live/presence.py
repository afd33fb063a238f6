"""Who is at which table, on this process and on the others. None of it is stored."""

import asyncio
import secrets
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from teeter.core import Json
from teeter.service.tables import ONLOOKER, Holder

# How long someone still counts after their socket closes, so that a reconnect does not show, and after a write.
RECONNECT_SECONDS = 5.0
WRITE_SECONDS = 15.0
# Each process repeats all that it knows this often. One that misses three turns is taken for dead.
REPORT_SECONDS = 4.0
TRUSTED_SECONDS = 3 * REPORT_SECONDS
# A table takes under 70 bytes, and a relayed message must stay under 7,000.
_TABLES_IN_A_REPORT = 80


class People(NamedTuple):
    holders: frozenset[Holder] = frozenset()
    watchers: int = 0

    def everyone(self) -> frozenset[Holder]:
        return self.holders | {ONLOOKER} if self.watchers else self.holders


NOBODY = People()


class _LocalPeople:
    """One table's people on this process. A watcher's holder is None."""

    __slots__ = ("lingering", "sockets")

    def __init__(self) -> None:
        self.sockets: Counter[Holder | None] = Counter()
        self.lingering: dict[Holder | None, OrderedDict[asyncio.TimerHandle, None]] = {}

    def people(self) -> People:
        everyone = self.sockets + Counter({holder: len(timers) for holder, timers in self.lingering.items()})
        return People(frozenset(holder for holder in everyone if holder is not None), everyone[None])

    def stop_lingering(self, holder: Holder | None) -> None:
        if timers := self.lingering.get(holder):
            timers.popitem(last=False)[0].cancel()


class Presence:
    def __init__(
        self,
        on_change: Callable[[str], None],
        on_filled_or_emptied: Callable[[str], None],
        tell_others: Callable[[Json], None],
    ) -> None:
        self._on_change, self._on_filled_or_emptied, self._tell_others = on_change, on_filled_or_emptied, tell_others
        self._process = secrets.token_hex(8)
        self._here: dict[str, _LocalPeople] = {}
        self._reported: dict[str, People] = {}
        # By table and process: who is there, and until when to believe it.
        self._elsewhere: dict[str, dict[str, tuple[People, float]]] = {}

    def at(self, table_id: str) -> People:
        """Any thread may ask. The other methods are for the event loop only."""
        holders, watchers = self._reported.get(table_id, NOBODY)
        for people, _ in self._elsewhere.get(table_id, {}).copy().values():
            holders, watchers = holders | people.holders, watchers + people.watchers
        return People(holders, watchers)

    def arrive(self, table_id: str, holder: Holder | None) -> None:
        here = self._here.setdefault(table_id, _LocalPeople())
        here.stop_lingering(holder)
        here.sockets[holder] += 1
        self._update(table_id)

    def leave(self, table_id: str, holder: Holder | None) -> None:
        sockets = self._here[table_id].sockets
        sockets[holder] -= 1
        if holder is None or not sockets[holder]:
            self._linger(table_id, holder, RECONNECT_SECONDS)

    def wrote(self, table_id: str, holder: Holder) -> None:
        """A program that plays over HTTP alone is present too."""
        if table_id not in self._here:
            self._here[table_id] = _LocalPeople()
        if not (here := self._here[table_id]).sockets[holder]:
            here.stop_lingering(holder)
            self._linger(table_id, holder, WRITE_SECONDS)
            self._update(table_id)

    def report(self) -> None:
        tables = list(self._reported)
        for start in range(0, len(tables), _TABLES_IN_A_REPORT):
            self._report(tables[start : start + _TABLES_IN_A_REPORT])

    def on_report(self, report: Json) -> None:
        until = time.monotonic() + TRUSTED_SECONDS
        for table_id, (holders, watchers) in report["tables"].items():
            self._set_remote(table_id, report["process"], People(frozenset(holders), watchers), until)

    def forget_silent(self) -> None:
        now = time.monotonic()
        for table_id, processes in list(self._elsewhere.items()):
            for process in [process for process, (_, until) in processes.items() if until < now]:
                self._set_remote(table_id, process, NOBODY, now)

    def _set_remote(self, table_id: str, process: str, people: People, until: float) -> None:
        before, processes = self.at(table_id), self._elsewhere.setdefault(table_id, {})
        processes[process] = people, until
        if people == NOBODY:
            del processes[process]
        if not processes:
            del self._elsewhere[table_id]
        self._tell_of_change(table_id, before)

    def _tell_of_change(self, table_id: str, before: People) -> None:
        if (now := self.at(table_id)) != before:
            self._on_change(table_id)
            if NOBODY in (before, now):
                self._on_filled_or_emptied(table_id)

    def _linger(self, table_id: str, holder: Holder | None, seconds: float) -> None:
        lingering = self._here[table_id].lingering.setdefault(holder, OrderedDict())

        def go() -> None:
            del lingering[timer]
            self._update(table_id)

        timer = asyncio.get_running_loop().call_later(seconds, go)
        lingering[timer] = None

    def _update(self, table_id: str) -> None:
        before, reported = self.at(table_id), self._reported.get(table_id, NOBODY)
        people = self._here[table_id].people()
        self._reported[table_id] = people
        if people == NOBODY:
            del self._here[table_id], self._reported[table_id]
        if people != reported:
            self._report([table_id])
            self._tell_of_change(table_id, before)

    def _report(self, table_ids: Iterable[str]) -> None:
        found = {table_id: self._reported.get(table_id, NOBODY) for table_id in table_ids}
        tables = {table_id: [sorted(holders), watchers] for table_id, (holders, watchers) in found.items()}
        self._tell_others({"kind": "presence", "process": self._process, "tables": tables})
