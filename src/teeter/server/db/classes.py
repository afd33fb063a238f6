"""One class's rows, read and written on a connection that the store has opened."""

from collections.abc import Sequence

import sqlalchemy as sa

from teeter.core import Json
from teeter.learn.classes.progress import Attempt
from teeter.server.db.schema import attempts, classes, pupils


class SqlClassRows:
    def __init__(self, connection: sa.Connection, row: Json) -> None:
        self.row, self._execute = row, connection.execute
        self._class, self._pupils = classes.c.id == row["id"], pupils.c.class_id == row["id"]

    def pupils(self) -> list[Json]:
        return [row._asdict() for row in self._execute(pupils.select().where(self._pupils).order_by(pupils.c.number))]

    def pupil_with(self, token_digest: str) -> int | None:
        return self._execute(sa.select(pupils.c.number).where(self._pupils, pupils.c.digest == token_digest)).scalar()

    def attempts(self, number: int) -> list[Json]:
        theirs = attempts.c.class_id == self.row["id"], attempts.c.pupil == number
        query = sa.select(*attempts.c[Attempt._fields]).where(*theirs).order_by(attempts.c.position)
        return [dict(zip(Attempt._fields, row, strict=True)) for row in self._execute(query)]

    def add_pupil(self, pupil: Json) -> None:
        self._execute(classes.update().where(self._class), {"joined": pupil["number"]})
        self._execute(pupils.insert(), pupil | {"class_id": self.row["id"]})

    def add_attempts(self, number: int, known: int, added: Sequence[Json], changes: Json) -> None:
        whose = {"class_id": self.row["id"], "pupil": number}
        self._execute(attempts.insert(), [whose | row | {"position": at} for at, row in enumerate(added, known)])
        self._execute(pupils.update().where(self._pupils, pupils.c.number == number), changes)

    def remove_pupil(self, number: int) -> None:
        self._execute(pupils.delete().where(self._pupils, pupils.c.number == number))

    def erase(self) -> None:
        self._execute(classes.delete().where(self._class))
