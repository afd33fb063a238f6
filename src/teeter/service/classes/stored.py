"""A class in the store: who may act in it, what is assigned, and its pupils' attempts."""

import hmac
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from teeter.core import Json
from teeter.learn.classes import versions
from teeter.learn.classes.attempts import Attempt
from teeter.learn.classes.versions import Version
from teeter.learn.classes.work import Work
from teeter.learn.course import Switches
from teeter.service import keys
from teeter.service.errors import Refused
from teeter.service.keys import digest
from teeter.service.messages import checked
from teeter.service.store import ClassRows, Store

_T = TypeVar("_T")

PUPILS_IN_A_CLASS = 60
ATTEMPTS_OF_A_PUPIL = 3000
# A card's code spells its pupil's number in two letters, and no number is given twice.
PUPILS_EVER = len(keys.ALPHABET) ** 2 - 1
NO_CARD = {"card_salt": None, "card_digest": None, "card_token_digest": None}

# Sums of attempts. A pupil's attempts are only ever added to, so their number tells whether a sum is still right.
_sums: LRUCache[tuple[object, ...], Any] = LRUCache(1000)
_sums_lock = threading.Lock()


class StoredClass:
    def __init__(self, rows: ClassRows) -> None:
        self.rows, self.id = rows, cast(str, rows.row["id"])

    @property
    def plan(self) -> Work:
        """What an open class was made with. It judges the attempts that name no version."""
        plan = self.rows.row["plan"]
        return Work(plan["lessons"], Switches(**plan["switches"]))

    @property
    def assigned(self) -> Json:
        """`works` are the assignments in order, and `current` is the number of the one that is given."""
        plan = self.rows.row["plan"]
        first = {"lessons": plan["lessons"], "switches": plan["switches"]}
        return self.rows.row["assigned"] or {"works": [first], "current": 1}

    def current_version(self, switches: Json | None = None) -> bytes | None:
        """The assignment that is given now, for a pupil who has these switches of their own."""
        if not (number := self.assigned["current"]):
            return None
        work = checked(Work, self.assigned["works"][number - 1])
        work = replace(work, switches=Switches(**switches)) if switches else work
        return versions.packed(Version(number, work), self.rows.row["digest"])

    def work_of(self, version: str | None) -> Work:
        """Raises ValueError if the class has no such version."""
        if version is None and self.rows.row["open"]:
            return self.plan
        if version is None or not versions.is_signed(version, self.rows.row["digest"]):
            raise ValueError("This class has no such version of an assignment.")
        return versions.named(version).work

    def edit(self, **changes: object) -> None:
        """Notes a change that the teacher made."""
        self.rows.change({**changes, "edited_at": max(int(1000 * time.time()), self.rows.row["edited_at"] + 1)})

    def is_teacher(self, token: str | None) -> bool:
        return hmac.compare_digest(self.rows.row["digest"], digest(token or ""))

    def check_teacher(self, token: str | None) -> None:
        if not self.is_teacher(token):
            raise Refused("bad-token", "This needs the token of the class's teacher.")

    def pupils(self) -> list[Json]:
        """Without those who were removed."""
        return [pupil for pupil in self.rows.pupils() if pupil["removed_at"] is None]

    def pupil_with(self, token: str | None) -> Json:
        wanted = digest(token or "")
        for pupil in self.pupils():
            if wanted in (pupil["digest"], pupil["card_token_digest"]):
                return pupil
        raise Refused("bad-token", "No pupil of this class has this token.")

    def check_room(self, more: int) -> None:
        if len(self.pupils()) + more > PUPILS_IN_A_CLASS:
            raise Refused("class-full", f"A class may have at most {PUPILS_IN_A_CLASS} pupils.")

    def add_pupil(self, number: int, **columns: object) -> Json:
        pupil = {"number": number, "digest": digest(keys.new_token()), "switches": None, "active_at": time.time()}
        pupil |= {"stored": 0, "removed_at": None, **NO_CARD, **columns}
        self.rows.add_pupil(pupil)
        self.rows.change({"joined": max(number, self.rows.row["joined"])})
        return pupil

    def attempts(self, pupil: Json) -> list[Attempt]:
        return list(map(Attempt._make, self.rows.attempts(pupil["number"])))

    def summed(self, pupil: Json, add_up: Callable[[Sequence[Attempt], Work], _T]) -> _T:
        """The result is shared between callers, so none may change it."""
        key = add_up, self.id, pupil["digest"], pupil["stored"], pupil["active_at"]
        with _sums_lock:
            known: _T | None = _sums.get(key)
        if known is None:
            known = add_up(self.attempts(pupil), self.plan)
            with _sums_lock:
                _sums[key] = known
        return known

    def unknown(self, pupil: Json, attempts: Sequence[Attempt]) -> list[Attempt]:
        """The first attempt at each place where the pupil has none yet."""
        goes = {(attempt.lesson, attempt.run) for attempt in attempts}
        known = {Attempt._make(row).place for go in goes for row in self.rows.go(pupil["number"], *go)}
        first: dict[object, Attempt] = {}
        for attempt in attempts:
            first.setdefault(attempt.place, attempt)
        return [attempt for place, attempt in first.items() if place not in known]

    def add_attempts(self, pupil: Json, judged: Sequence[Attempt], active_at: float | None = None) -> int:
        """Stores those that are new, and says how many were."""
        new, number = self.unknown(pupil, judged), pupil["number"]
        if (stored := pupil["stored"] + len(new)) > ATTEMPTS_OF_A_PUPIL:
            raise Refused("too-many-attempts", f"A pupil may have at most {ATTEMPTS_OF_A_PUPIL} attempts.")
        if new:
            self.rows.add_attempts(number, pupil["stored"], [attempt._asdict() for attempt in new])
            self.rows.change_pupil(number, {"stored": stored, "active_at": active_at or time.time()})
        return len(new)


def add_class(store: Store, class_id: str, token: str, plan: Json, *, is_open: bool, code: str | None = None) -> str:
    """Returns its short code, which is `code` if that is free."""
    row = {"id": class_id, "digest": digest(token), "plan": plan, "joined": 0, "revision": 0, "edited_at": 0}
    row |= {"open": is_open, "assigned": None if is_open else {"works": [], "current": None}}
    code = code or keys.new_code("class")
    while not store.add_class(row | {"code": code}):
        code = keys.new_code("class")
    return code


@contextmanager
def opened(store: Store, class_id: str, *, writing: bool = False) -> Iterator[StoredClass]:
    # An id has only letters and digits. PostgreSQL would fail on a NUL, where it should find nothing.
    with store.open_class(class_id if class_id.isalnum() else "", writing=writing) as rows:
        if rows is None:
            raise Refused("no-such-class", "There is no such class.")
        yield StoredClass(rows)


@contextmanager
def opened_by_teacher(store: Store, class_id: str, token: str | None, *, writing: bool) -> Iterator[StoredClass]:
    with opened(store, class_id, writing=writing) as found:
        found.check_teacher(token)
        yield found
