"""One class's rows, read and written on a connection that the store has opened."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from teeter.core import Json
from teeter.learn.classes.attempts import Attempt
from teeter.server.db.schema import attempts, classes, pupils

_ATTEMPTS = sa.select(*attempts.c[Attempt._fields]).order_by(attempts.c.position)


class SqlClassRows:
    def __init__(self, connection: sa.Connection, row: Json) -> None:
        self.row, self._execute = row, connection.execute
        self._class, self._pupils = classes.c.id == row["id"], pupils.c.class_id == row["id"]

    def change(self, changes: Json) -> None:
        self._execute(classes.update().where(self._class), changes)
        self.row |= changes

    def pupils(self) -> list[Json]:
        return [row._asdict() for row in self._execute(pupils.select().where(self._pupils).order_by(pupils.c.number))]

    def add_pupil(self, pupil: Json) -> None:
        self._execute(pupils.insert(), pupil | {"class_id": self.row["id"]})

    def change_pupil(self, number: int, changes: Json) -> None:
        self._execute(pupils.update().where(self._pupils, pupils.c.number == number), changes)

    def attempts(self, number: int) -> list[Sequence[Any]]:
        return self._attempts(number)

    def go(self, number: int, lesson: str, run: int) -> list[Sequence[Any]]:
        return self._attempts(number, attempts.c.lesson == lesson, attempts.c.run == run)

    def add_attempts(self, number: int, known: int, added: Sequence[Json]) -> None:
        whose = {"class_id": self.row["id"], "pupil": number}
        self._execute(attempts.insert(), [whose | row | {"position": at} for at, row in enumerate(added, known)])

    def remove_pupil(self, number: int) -> None:
        self._execute(pupils.delete().where(self._pupils, pupils.c.number == number))

    def erase(self) -> None:
        self._execute(classes.delete().where(self._class))

    def _attempts(self, number: int, *wanted: sa.ColumnElement[bool]) -> list[Sequence[Any]]:
        theirs = attempts.c.class_id == self.row["id"], attempts.c.pupil == number
        return list(self._execute(_ATTEMPTS.where(*theirs, *wanted)).all())
