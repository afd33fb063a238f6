"""What a teacher and a pupil can do."""

import hmac
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import cast

from teeter.core import BadArgument, Json
from teeter.learn.classes.nicknames import nickname
from teeter.learn.classes.progress import Attempt, Progress, progress, total
from teeter.learn.course import LESSONS, Switches
from teeter.service import keys
from teeter.service.classes import shapes
from teeter.service.errors import Refused
from teeter.service.keys import digest
from teeter.service.messages import check_number, checked
from teeter.service.store import ClassRows, Store

PUPILS_IN_A_CLASS = 60
ATTEMPTS_OF_A_PUPIL = 3000


class Classes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, body: object) -> shapes.NewClass:
        """Stores a new class, and gives the only copy of its teacher's token."""
        plan = asdict(checked(shapes.ClassPlan, body))
        plan["lessons"] = [lesson for lesson in LESSONS if lesson in plan["lessons"]]
        class_id, token = keys.new_id(), keys.new_token()
        row = {"id": class_id, "digest": digest(token), "plan": plan, "joined": 0, "revision": 0}
        while True:
            code = keys.new_code("class")
            if self._store.add_class(row | {"code": code}):
                return {"id": class_id, "code": code, "token": token}

    def find(self, typed: str) -> keys.Found:
        return keys.find_code("class", typed, self._store.class_with_code)

    def get(self, class_id: str) -> shapes.ClassView:
        with self._open(class_id) as rows:
            return _view(rows)

    def join(self, class_id: str, body: object) -> shapes.NewPupil:
        # Only a token's hash is stored, so a retry can get the same token only if the token is made from its key.
        token = digest(f"{class_id} {checked(shapes.PupilRequest, body).key or keys.new_token()}")
        with self._open(class_id, writing=True) as rows:
            if (number := rows.pupil_with(digest(token))) is None:
                if len(rows.pupils()) >= PUPILS_IN_A_CLASS:
                    raise Refused("class-full", f"The class has reached the limit of {PUPILS_IN_A_CLASS} pupils.")
                number = rows.row["joined"] + 1
                rows.add_pupil({"number": number, "digest": digest(token), **_summary([], rows)})
        return {**nickname(number), "token": token}

    def add_attempts(self, class_id: str, token: str | None, body: object) -> shapes.StoredAttempts:
        """Judges a pupil's attempts, and stores those at places in the course where the pupil has none yet."""
        given = checked(shapes.AttemptsRequest, body).attempts
        with self._open(class_id) as rows:
            _pupil(rows, token)
            plan = _view(rows)
        judged = [_judged(attempt, plan) for attempt in given]
        with self._open(class_id, writing=True) as rows:
            number = _pupil(rows, token)
            stored = [Attempt(**row) for row in rows.attempts(number)]
            by_place = {attempt.place: attempt for attempt in stored}
            for attempt in judged:
                by_place.setdefault(attempt.place, attempt)
            attempts = list(by_place.values())
            if len(attempts) > ATTEMPTS_OF_A_PUPIL:
                raise Refused("too-many-attempts", f"A pupil may have at most {ATTEMPTS_OF_A_PUPIL} attempts.")
            if new := [attempt._asdict() for attempt in attempts[len(stored) :]]:
                rows.add_attempts(number, len(stored), new, _summary(attempts, rows))
        return {"stored": len(attempts)}

    def report(self, class_id: str, token: str | None, since: int | None = None) -> shapes.ClassReport:
        # The revision is read first, so the results are never older than it says.
        with self._open(class_id) as rows:
            _check_teacher(rows, token)
            revision = rows.row["revision"]
            return {"revision": revision, "now": time.time(), "results": None if revision == since else _results(rows)}

    def export(self, class_id: str, token: str | None) -> shapes.ClassExport:
        with self._open(class_id) as rows:
            _check_teacher(rows, token)
            results = _results(rows)
            pupils: list[shapes.ExportedPupil] = [
                {**pupil, "attempts": list(map(_exported, rows.attempts(pupil["number"])))}
                for pupil in results["pupils"]
            ]
            return {**_view(rows), "pupils": pupils, "total": results["total"]}

    def erase_pupil(self, class_id: str, token: str | None, number: int) -> shapes.Erased:
        """For the teacher or for that pupil."""
        check_number("number", number, 1, 2**31 - 1)
        with self._open(class_id, writing=True) as rows:
            if not _is_teacher(rows, token) and _pupil(rows, token) != number:
                raise Refused("bad-token", "Only the teacher can remove another pupil.")
            rows.remove_pupil(number)
        return {"erased": True}

    def erase(self, class_id: str, token: str | None) -> shapes.Erased:
        with self._open(class_id, writing=True) as rows:
            _check_teacher(rows, token)
            rows.erase()
        return {"erased": True}

    @contextmanager
    def _open(self, class_id: str, *, writing: bool = False) -> Iterator[ClassRows]:
        # An id has only letters and digits. PostgreSQL would fail on a NUL, where it should find nothing.
        with self._store.open_class(class_id if class_id.isalnum() else "", writing=writing) as rows:
            if rows is None:
                raise Refused("no-such-class", "There is no such class.")
            yield rows


def _view(rows: ClassRows) -> shapes.ClassView:
    row, plan = rows.row, rows.row["plan"]
    switches = Switches(**plan["switches"])
    return {
        "id": row["id"],
        "code": row["code"],
        "lessons": plan["lessons"],
        "switches": switches,
        "language": plan["language"],
    }


def _is_teacher(rows: ClassRows, token: str | None) -> bool:
    return hmac.compare_digest(rows.row["digest"], digest(token or ""))


def _check_teacher(rows: ClassRows, token: str | None) -> None:
    if not _is_teacher(rows, token):
        raise Refused("bad-token", "This needs the token of the class's teacher.")


def _pupil(rows: ClassRows, token: str | None) -> int:
    if (number := rows.pupil_with(digest(token or ""))) is None:
        raise Refused("bad-token", "No pupil of this class has this token.")
    return number


def _judged(given: shapes.GivenAttempt, plan: shapes.ClassView) -> Attempt:
    switches = plan["switches"]
    if given["lesson"] not in plan["lessons"]:
        raise Refused("bad-request", f"The lesson {given['lesson']!r} is not one of this class's.")
    if given["number"] >= switches.tasks:
        raise Refused("bad-request", f"This class's tasks are numbered from 0 to {switches.tasks - 1}.")
    place = given["lesson"], given["run"], given["number"], given["try"]
    try:
        return Attempt(*place, given["level"], given["seed"], given["answer"]).judged(switches)
    except BadArgument as error:
        raise Refused("bad-request", str(error)) from None


def _exported(row: Json) -> shapes.JudgedAttempt:
    return cast(shapes.JudgedAttempt, {"try" if key == "retry" else key: value for key, value in row.items()})


def _summary(attempts: Sequence[Attempt], rows: ClassRows) -> Json:
    """What a pupil's row keeps of the attempts, so that a report reads none of them."""
    return {"progress": progress(attempts, rows.row["plan"]["switches"]["tasks"]), "active_at": time.time()}


def _results(rows: ClassRows) -> shapes.ClassResults:
    pupils: list[shapes.PupilView] = [
        {**nickname(row["number"]), "active_at": row["active_at"], **cast(Progress, row["progress"])}
        for row in rows.pupils()
    ]
    return {"pupils": pupils, "total": total(pupil["tally"] for pupil in pupils)}
