"""Reads and writes classes. Every method blocks, so call it from a thread."""

import hmac
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from teeter.core import Json
from teeter.learn.classes.nicknames import nickname
from teeter.learn.classes.progress import Attempt, progress, total
from teeter.server.codes import CLASS_LENGTH, new_code
from teeter.server.problems import Refused
from teeter.server.schema import attempts, classes, pupils
from teeter.server.store import Store
from teeter.server.tables import digest

PUPILS_IN_A_CLASS = 60
ATTEMPTS_OF_A_PUPIL = 3000
# Deleting takes this many classes at a time, so that it does not hold up play.
_BATCH = 5

_ATTEMPT = [attempts.c[field] for field in Attempt._fields]


class ClassStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, plan: Json) -> Json:
        """Stores a new class, and gives the only copy of its teacher's token."""
        class_id, token = secrets.token_hex(10), secrets.token_urlsafe(32)
        row = {"id": class_id, "digest": digest(token), "plan": plan, "joined": 0, "revision": 0}
        while True:
            code = new_code(CLASS_LENGTH)
            try:
                with self._store.writing() as connection:
                    connection.execute(classes.insert(), row | {"code": code, "changed_at": datetime.now(UTC)})
                return {"id": class_id, "code": code, "token": token}
            except sa.exc.IntegrityError:
                if self.with_code(code) is None:
                    raise

    def with_code(self, code: str) -> str | None:
        with self._store.reading() as connection:
            class_id: str | None = connection.scalar(sa.select(classes.c.id).where(classes.c.code == code))
        return class_id

    def describe(self, class_id: str) -> Json:
        with self._store.reading() as connection:
            return _described(_class(connection, class_id))

    def join(self, class_id: str, key: str | None) -> Json:
        # Only a token's hash is stored, so a retry can have the same token only if its key makes it.
        token = digest(f"{class_id} {key or secrets.token_urlsafe(32)}")
        with self._changing(class_id) as (connection, row):
            here = sa.select(pupils.c.digest, pupils.c.number).where(pupils.c.class_id == class_id)
            numbers = {each.digest: each.number for each in connection.execute(here)}
            if (number := numbers.get(digest(token))) is None:
                if len(numbers) >= PUPILS_IN_A_CLASS:
                    raise Refused("class-full", f"The class has reached the limit of {PUPILS_IN_A_CLASS} pupils.")
                number = row.joined + 1
                connection.execute(classes.update().where(classes.c.id == class_id), {"joined": number})
                pupil = {"class_id": class_id, "number": number, "digest": digest(token)}
                connection.execute(pupils.insert(), pupil | _standing([], row))
        return {**nickname(number), "token": token}

    def plan_for(self, class_id: str, token: str | None) -> Json:
        """The class's plan, if the token is one of its pupils'."""
        with self._store.reading() as connection:
            plan: Json = _class(connection, class_id).plan
            _pupil(connection, class_id, token)
        return plan

    def record(self, class_id: str, token: str | None, judged: Sequence[Attempt]) -> int:
        """Stores the attempts at places where the pupil has none yet, and says how many the pupil now has."""
        with self._changing(class_id) as (connection, row):
            number = _pupil(connection, class_id, token)
            known = {each.place: each for each in _attempts(connection, class_id, number)}
            before = len(known)
            for each in judged:
                known.setdefault(each.place, each)
            if len(known) > ATTEMPTS_OF_A_PUPIL:
                raise Refused("too-many-attempts", f"A pupil may have at most {ATTEMPTS_OF_A_PUPIL} attempts.")
            if new := list(enumerate(known.values()))[before:]:
                whose = {"class_id": class_id, "pupil": number}
                connection.execute(attempts.insert(), [whose | each._asdict() | {"position": at} for at, each in new])
                update = pupils.update().where(pupils.c.class_id == class_id, pupils.c.number == number)
                connection.execute(update, _standing(list(known.values()), row))
        return len(known)

    def report(self, class_id: str, token: str | None, since: int | None) -> Json:
        with self._store.reading() as connection:
            # The revision is read first, so the results are never older than it says.
            row = _taught(_class(connection, class_id), token)
            results = None if row.revision == since else _results(connection, class_id)
        return {"revision": row.revision, "now": time.time(), "results": results}

    def export(self, class_id: str, token: str | None) -> Json:
        with self._store.reading() as connection:
            row = _taught(_class(connection, class_id), token)
            results = _results(connection, class_id)
            for pupil in results["pupils"]:
                pupil["attempts"] = [_exported(each) for each in _attempts(connection, class_id, pupil["number"])]
        return _described(row) | results

    def remove(self, class_id: str, token: str | None, number: int) -> None:
        """Deletes a pupil with all their attempts, for the teacher or for that pupil."""
        with self._changing(class_id) as (connection, row):
            if not _is_teacher(row, token) and _pupil(connection, class_id, token) != number:
                raise Refused("bad-token", "Only the teacher can remove another pupil.")
            connection.execute(pupils.delete().where(pupils.c.class_id == class_id, pupils.c.number == number))

    def erase(self, class_id: str, token: str | None) -> None:
        with self._changing(class_id) as (connection, row):
            _taught(row, token)
            connection.execute(classes.delete().where(classes.c.id == class_id))

    def delete_some(self, unchanged_since: datetime) -> int:
        """Deletes a batch of old classes, with all their pupils, and says how many."""
        old = classes.c.changed_at < unchanged_since
        batch = sa.select(classes.c.id).where(old).limit(_BATCH).with_for_update(skip_locked=True).correlate(None)
        with self._store.writing() as connection:
            return connection.execute(classes.delete().where(old, classes.c.id.in_(batch))).rowcount

    @contextmanager
    def _changing(self, class_id: str) -> Iterator[tuple[sa.Connection, sa.Row[Any]]]:
        """Raising the revision locks the class's row, so that its writers take turns, whatever their process."""
        change = classes.update().values(revision=classes.c.revision + 1, changed_at=datetime.now(UTC))
        with self._store.writing() as connection:
            connection.execute(change.where(_has_id(class_id)))
            yield connection, _class(connection, class_id)


def _has_id(class_id: str) -> sa.ColumnElement[bool]:
    # PostgreSQL fails on a NUL in text, where it should merely find nothing.
    return classes.c.id == class_id if class_id.isalnum() else sa.false()


def _class(connection: sa.Connection, class_id: str) -> sa.Row[Any]:
    row = connection.execute(classes.select().where(_has_id(class_id))).first()
    if row is None:
        raise Refused("no-such-class", "There is no such class.")
    return row


def _described(row: sa.Row[Any]) -> Json:
    return {"id": row.id, "code": row.code, **row.plan}


def _is_teacher(row: sa.Row[Any], token: str | None) -> bool:
    return hmac.compare_digest(row.digest, digest(token or ""))


def _taught(row: sa.Row[Any], token: str | None) -> sa.Row[Any]:
    if not _is_teacher(row, token):
        raise Refused("bad-token", "This needs the token of the class's teacher.")
    return row


def _pupil(connection: sa.Connection, class_id: str, token: str | None) -> int:
    theirs = pupils.c.class_id == class_id, pupils.c.digest == digest(token or "")
    number: int | None = connection.scalar(sa.select(pupils.c.number).where(*theirs))
    if number is None:
        raise Refused("bad-token", "No pupil of this class has this token.")
    return number


def _attempts(connection: sa.Connection, class_id: str, number: int) -> list[Attempt]:
    theirs = sa.select(*_ATTEMPT).where(attempts.c.class_id == class_id, attempts.c.pupil == number)
    return [Attempt(*row) for row in connection.execute(theirs.order_by(attempts.c.position))]


def _standing(given: Sequence[Attempt], row: sa.Row[Any]) -> Json:
    return {"progress": progress(given, row.plan["switches"]["tasks"]), "active_at": time.time()}


def _results(connection: sa.Connection, class_id: str) -> Json:
    rows = connection.execute(pupils.select().where(pupils.c.class_id == class_id).order_by(pupils.c.number)).all()
    return {
        "pupils": [{**nickname(row.number), "active_at": row.active_at, **row.progress} for row in rows],
        "total": total(row.progress["tally"] for row in rows),
    }


def _exported(attempt: Attempt) -> Json:
    return {"try" if field == "retry" else field: value for field, value in attempt._asdict().items()}
