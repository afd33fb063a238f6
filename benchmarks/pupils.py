"""A class in its lessons. The pupils remember the answers that they gave, and can hold the server's store to them."""

import random
import time
from collections import Counter
from itertools import pairwise

from benchmarks.client import Failed
from benchmarks.link import Link
from teeter.core import Json
from teeter.learn.course import LESSONS, LEVELS


class Pupil:
    """Starts at a lesson and level that depend on `place`, and goes on through the lessons. Every answer is right."""

    def __init__(self, link: Link, place: int, seed: int) -> None:
        self._link, self._rng = link, random.Random(seed)
        self._lesson, self._level = place, LEVELS[place % len(LEVELS)]
        self.given: list[Json] = []
        self.acknowledged = 0

    async def sign_in(self, card: str) -> None:
        work = await self._link.ask("sitting", "cards", {"code": card})
        self._path, self.token, self._assignment = f"classes/{work['class_id']}", work["token"], work["assignment"]
        self._switches = self._assignment["work"]["switches"]
        await self._start_go()

    async def act(self) -> None:
        """Has an answer judged, sends it to the class, and fetches the next task."""
        link, task = self._link, self._task
        draw = {"level": task["level"], "seed": task["seed"]}
        said = {"lesson": task["lesson"], **draw, "answer": task["solution"]}
        verdict = await link.ask("verdict", "lessons/answer", {**said, "switches": self._switches})
        place = {"version": self._assignment["version"], "go": self._go, "number": self._number, "try": 0}
        self.given.append({**said, **place})
        body = {"answers": [{**said, **place, "at": int(time.time())}]}
        received = await link.ask("answer", f"{self._path}/answers", body, self.token)
        if problem := verdict["mistake"] or received["refused"]:
            raise Failed(f"A right answer was not accepted: {problem}")
        self.acknowledged += 1
        self._number += 1
        if self._number < self._switches["tasks"]:
            await self._fetch_task(after=draw)
        else:
            await link.ask("work", f"{self._path}/work", token=self.token)
            await self._start_go()

    async def _start_go(self) -> None:
        self._lesson, self._go, self._number = self._lesson + 1, self._rng.getrandbits(31), 0
        await self._fetch_task(after=None)

    async def _fetch_task(self, after: Json | None) -> None:
        draw = {"lesson": LESSONS[self._lesson % len(LESSONS)], "level": self._level, "seed": self._rng.getrandbits(32)}
        self._task = await self._link.ask("task", "lessons/task", {**draw, "switches": self._switches, "after": after})


class Classroom:
    """A class with cards, which has been given every lesson."""

    def __init__(self, link: Link, size: int, seed: int) -> None:
        self._link, rng = link, random.Random(seed)
        self.pupils = [Pupil(link, place, rng.getrandbits(64)) for place in range(size)]

    async def sit(self) -> None:
        made = await self._link.ask("sitting", "rosters", {"pupils": len(self.pupils)})
        self.path, self.token = f"classes/{made['id']}", made["token"]
        assignment = {"number": 1, "work": {"lessons": LESSONS}, "give": True}
        overview = await self._link.ask("sitting", f"{self.path}/assignments", assignment, self.token)
        for pupil, listed in zip(self.pupils, overview["roster"]["pupils"], strict=True):
            await pupil.sign_in(listed["card"])

    async def audit(self, link: Link) -> Counter[str]:
        """Counts the differences between the answers that the server has and those that the pupils gave."""
        backup = await link.ask("audit", f"{self.path}/backup", token=self.token)
        saved = {pupil["number"]: pupil["answers"] for pupil in backup["pupils"]}
        found: Counter[str] = Counter()
        for number, pupil in enumerate(self.pupils, 1):
            stored, given = list(map(_identity, saved.get(number, []))), list(map(_identity, pupil.given))
            found["answers_checked"] += len(stored)
            found["answers_lost"] += len(set(given[: pupil.acknowledged]) - set(stored))
            found["answers_doubled"] += (Counter(stored) - Counter(given)).total()
            order = {answer: index for index, answer in enumerate(given)}
            indices = [order[answer] for answer in stored if answer in order]
            found["answers_out_of_order"] += sum(later < earlier for earlier, later in pairwise(indices))
        return found


def _identity(answer: Json) -> tuple[object, ...]:
    return tuple(answer[key] for key in ("version", "lesson", "go", "number", "try", "level", "seed", "answer"))
