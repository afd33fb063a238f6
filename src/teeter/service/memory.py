"""A store in memory, for one thread. It reports each write, so that its host can keep a copy."""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from teeter.core import Json
from teeter.service.messages import to_json
from teeter.service.store import TableWrite

# JSON text by key, with None for a key that is deleted. The keys are:
#   table/ID, table/ID/game/NUMBER, table/ID/motion/NUMBER/PLY, class/ID, class/ID/PUPIL/LESSON/GO
Writes = Mapping[str, str | None]


class MemoryStore:
    """`on_write` gets each whole change before it counts. If it raises, the store stays as it was."""

    def __init__(self, on_write: Callable[[Writes], None] = lambda _: None) -> None:
        self._texts: dict[str, str] = {}
        self._on_write = on_write

    def load(self, writes: Writes) -> None:
        """Takes in writes that were reported earlier, without reporting them again."""
        for key, text in writes.items():
            if text is None:
                self._texts.pop(key, None)
            else:
                self._texts[key] = text

    def clear(self) -> None:
        self._texts.clear()

    def write_table(self, table_id: str, write: TableWrite) -> bool:
        key, number = f"table/{table_id}", write.row["game_number"]
        row = self.table_row(table_id) or {"revision": None, "tokens": {}, "receipts": [], "lease": None}
        if row["revision"] != write.expected or (write.expected is None and self.table_with_code(write.row["code"])):
            return False
        row["tokens"].update([write.token] if write.token else [])
        row["receipts"].extend([write.receipt] if write.receipt else [])
        game = self.game(table_id, number) or {"moves": []}
        moves = game["moves"][: write.kept] + [move for move, _ in write.moves]
        motions = dict.fromkeys(range(write.kept + 1, len(game["moves"]) + 1)) | {
            ply: motion for ply, (_, motion) in enumerate(write.moves, write.kept + 1) if motion
        }
        self._write(
            {f"{key}/motion/{number}/{ply}": motion for ply, motion in motions.items()}
            | {key: to_json(row | write.row), f"{key}/game/{number}": to_json((write.head or game) | {"moves": moves})}
        )
        return True

    def look_up(self, table_id: str, token_digest: str | None) -> tuple[int, int | None] | None:
        row = self.table_row(table_id)
        return None if row is None else (row["revision"], row["tokens"].get(token_digest))

    def table_row(self, table_id: str) -> Json | None:
        row: Json | None = self._read(f"table/{table_id}")
        return row

    def game(self, table_id: str, number: int) -> Json | None:
        game: Json | None = self._read(f"table/{table_id}/game/{number}")
        return game

    def motions(self, table_id: str, number: int, plies: range) -> list[str | None]:
        return [self._texts.get(f"table/{table_id}/motion/{number}/{ply}") for ply in plies]

    def has_receipt(self, table_id: str, version: int, digest: str) -> bool:
        return [version, digest] in self._read(f"table/{table_id}")["receipts"]

    def take_lease(self, table_id: str, revision: int, holder: int, runner: str, seconds: float) -> bool:
        row, now = self._read(f"table/{table_id}"), time.time()
        *who, until = row["lease"] or (holder, runner, now)
        if row["revision"] != revision or (who != [holder, runner] and until > now):
            return False
        self._write({f"table/{table_id}": to_json(row | {"lease": [holder, runner, now + seconds]})})
        return True

    def last_held_lease(self, table_id: str, holder: int, runner: str) -> bool:
        return (self._read(f"table/{table_id}")["lease"] or [])[:2] == [holder, runner]

    def table_with_code(self, code: str) -> str | None:
        return self._with_code("table/", code)

    def add_class(self, row: Json) -> bool:
        if free := self.class_with_code(row["code"]) is None:
            self._write({f"class/{row['id']}": to_json(row | {"pupils": []})})
        return free

    def class_with_code(self, code: str) -> str | None:
        return self._with_code("class/", code)

    def class_with_card(self, card_digest: str) -> str | None:
        keys = (key for key, text in self._texts.items() if key.startswith("class/") and card_digest in text)
        return next((key.split("/")[1] for key in keys), None)

    @contextmanager
    def open_class(self, class_id: str, *, writing: bool) -> Iterator["_ClassRows | None"]:
        key = f"class/{class_id}"
        rows = _ClassRows(key, self._texts) if key in self._texts else None
        yield rows
        if rows and writing:
            rows.row["revision"] += 1
            self._write({key: to_json(rows.row), **rows.writes})

    def _read(self, key: str) -> Any:
        return json.loads(self._texts.get(key, "null"))

    def _write(self, writes: Writes) -> None:
        self._on_write(writes)
        self.load(writes)

    def _with_code(self, prefix: str, code: str) -> str | None:
        keys = (key for key, text in self._texts.items() if key.startswith(prefix) and code in text)
        return next(
            (key[len(prefix) :] for key in keys if key.count("/") == 1 and self._read(key)["code"] == code), None
        )


class _ClassRows:
    """The pupils are kept in the class's row. Each go is a list of attempts, each with its position first."""

    def __init__(self, key: str, texts: Mapping[str, str]) -> None:
        self._key, self._texts = key, texts
        self.row: Json = json.loads(texts[key])
        self.writes: dict[str, str | None] = {}

    def change(self, changes: Json) -> None:
        self.row |= changes

    def pupils(self) -> list[Json]:
        return list(self.row["pupils"])

    def add_pupil(self, pupil: Json) -> None:
        self.row["pupils"] = sorted([*self.pupils(), pupil], key=lambda each: each["number"])

    def change_pupil(self, number: int, changes: Json) -> None:
        self.row["pupils"] = [pupil | changes if pupil["number"] == number else pupil for pupil in self.pupils()]

    def attempts(self, number: int) -> list[Sequence[Any]]:
        return [row[1:] for row in sorted(row for key in self._goes(number) for row in self._read(key))]

    def go(self, number: int, lesson: str, run: int) -> list[Sequence[Any]]:
        return [row[1:] for row in self._read(f"{self._key}/{number}/{lesson}/{run}")]

    def add_attempts(self, number: int, known: int, added: Sequence[Json]) -> None:
        goes = defaultdict(list)
        for position, row in enumerate(added, known):
            goes[f"{self._key}/{number}/{row['lesson']}/{row['run']}"].append([position, *row.values()])
        self.writes |= {key: to_json(self._read(key) + rows) for key, rows in goes.items()}

    def remove_pupil(self, number: int) -> None:
        self.writes |= dict.fromkeys(self._goes(number))
        self.row["pupils"] = [pupil for pupil in self.pupils() if pupil["number"] != number]

    def erase(self) -> None:
        for pupil in self.pupils():
            self.remove_pupil(pupil["number"])
        self.writes[self._key] = None

    def _goes(self, number: int) -> set[str]:
        prefix = f"{self._key}/{number}/"
        return {key for key in (*self._texts, *self.writes) if key.startswith(prefix)}

    def _read(self, key: str) -> list[list[Any]]:
        rows: list[list[Any]] = json.loads(self.writes.get(key, self._texts.get(key)) or "[]")
        return rows
