"""The verbs of an open class, which has one plan, and which anybody who knows its id may join."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import cast

from teeter.learn.classes.attempts import Attempt
from teeter.learn.classes.nicknames import nickname
from teeter.learn.classes.progress import Progress, progress, total
from teeter.learn.classes.work import Work
from teeter.learn.course import LESSONS
from teeter.service import keys
from teeter.service.classes import shapes
from teeter.service.classes.stored import StoredClass, add_class, opened, opened_by_teacher
from teeter.service.errors import Refused
from teeter.service.keys import digest
from teeter.service.messages import check_number, checked
from teeter.service.store import Store


class Classes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, body: object) -> shapes.NewClass:
        """Stores a new class, and gives the only copy of its teacher's token."""
        plan = asdict(checked(shapes.ClassPlan, body))
        plan["lessons"] = [lesson for lesson in LESSONS if lesson in plan["lessons"]]
        class_id, token = keys.new_id(), keys.new_token()
        return {"id": class_id, "code": add_class(self._store, class_id, token, plan, is_open=True), "token": token}

    def find(self, typed: str) -> keys.Found:
        return keys.find_code("class", typed, self._store.class_with_code)

    def get(self, class_id: str) -> shapes.ClassView:
        with opened(self._store, class_id) as found:
            return _view(found)

    def join(self, class_id: str, body: object) -> shapes.NewPupil:
        # Only a token's hash is stored, so a retry can get the same token only if the token is made from its key.
        token = digest(f"{class_id} {checked(shapes.PupilRequest, body).key or keys.new_token()}")
        with opened(self._store, class_id, writing=True) as found:
            if not found.rows.row["open"]:
                raise Refused("needs-card", "The pupils of this class sign in with their cards.")
            pupil = next((each for each in found.rows.pupils() if each["digest"] == digest(token)), None)
            if pupil is None:
                found.check_room(1)
                pupil = found.add_pupil(found.rows.row["joined"] + 1, digest=digest(token))
        return {**nickname(pupil["number"]), "token": token}

    def add_attempts(self, class_id: str, token: str | None, body: object) -> shapes.StoredAttempts:
        """Judges a pupil's attempts, and stores those at places in the course where the pupil has none yet."""
        given = checked(shapes.AttemptsRequest, body).attempts
        with opened(self._store, class_id) as found:
            found.pupil_with(token)
        try:
            judged = [_attempt(each).judged(found.work_of(None)) for each in given]
        except ValueError as error:
            raise Refused("bad-request", str(error)) from None
        with opened(self._store, class_id, writing=True) as found:
            pupil = found.pupil_with(token)
            return {"stored": pupil["stored"] + found.add_attempts(pupil, judged)}

    def report(self, class_id: str, token: str | None, since: int | None = None) -> shapes.ClassReport:
        # The revision is read first, so the results are never older than it says.
        with opened_by_teacher(self._store, class_id, token, writing=False) as found:
            revision = found.rows.row["revision"]
            return {"revision": revision, "now": time.time(), "results": None if revision == since else _results(found)}

    def export(self, class_id: str, token: str | None) -> shapes.ClassExport:
        with opened_by_teacher(self._store, class_id, token, writing=False) as found:
            results = _results(found)
            pupils: list[shapes.ExportedPupil] = [
                {**pupil, "attempts": list(map(_exported, _in_lessons(found.attempts(dict(pupil)))))}
                for pupil in results["pupils"]
            ]
            return {**_view(found), "pupils": pupils, "total": results["total"]}

    def erase_pupil(self, class_id: str, token: str | None, number: int) -> shapes.Erased:
        """For the teacher, or for a pupil who joined with this token. A card erases nobody."""
        check_number("number", number, 1, 2**31 - 1)
        with opened(self._store, class_id, writing=True) as found:
            if not found.is_teacher(token):
                pupil = found.pupil_with(token)
                if (pupil["number"], pupil["digest"]) != (number, digest(token or "")):
                    raise Refused("bad-token", "Only the teacher can remove another pupil.")
            found.rows.remove_pupil(number)
            found.edit()
        return {"erased": True}

    def erase(self, class_id: str, token: str | None) -> shapes.Erased:
        """Erases one pupil at a time, so that other people's writes come in between."""
        while True:
            with opened_by_teacher(self._store, class_id, token, writing=True) as found:
                if not (pupils := found.rows.pupils()):
                    found.rows.erase()
                    return {"erased": True}
                found.rows.remove_pupil(pupils[0]["number"])


def _view(found: StoredClass) -> shapes.ClassView:
    row, plan = found.rows.row, found.plan
    return {
        "id": found.id,
        "code": row["code"],
        "lessons": plan.lessons,
        "switches": plan.switches,
        "language": row["plan"]["language"],
        "open": row["open"],
    }


def _attempt(given: shapes.GivenAttempt) -> Attempt:
    place = given["lesson"], given["run"], given["number"], given["try"]
    return Attempt(*place, given["level"], given["seed"], given["answer"])


def _exported(attempt: Attempt) -> shapes.JudgedAttempt:
    named = attempt._asdict() | {"try": attempt.retry}
    return cast(shapes.JudgedAttempt, {key: named[key] for key in shapes.JudgedAttempt.__annotations__})


def _in_lessons(attempts: Sequence[Attempt]) -> list[Attempt]:
    return [attempt for attempt in attempts if attempt.lesson in LESSONS]


def _progress(attempts: Sequence[Attempt], plan: Work) -> Progress:
    return progress(_in_lessons(attempts), plan.switches.tasks)


def _results(found: StoredClass) -> shapes.ClassResults:
    pupils: list[shapes.PupilView] = [
        {**nickname(row["number"]), "active_at": row["active_at"], **found.summed(row, _progress)}
        for row in found.pupils()
    ]
    return {"pupils": pupils, "total": total(pupil["tally"] for pupil in pupils)}
