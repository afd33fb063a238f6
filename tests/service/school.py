"""A class with cards, and pupils who answer as they are told to."""

from itertools import count

from teeter.learn.classes.work import CHECK
from teeter.learn.course import Switches, make_task
from teeter.service.classes import Learning, Teaching
from tests.service.helpers import as_json

WORDS = {"lessons": ["words"], "switches": {"tasks": 4}}
MONDAY, DAY = 1_700_000_000, 24 * 3600
_GO_IDS = count(2**30, 7919)


class School:
    def __init__(self, store, pupils=3, work=WORDS):
        self.teaching, self.learning = Teaching(store), Learning(store)
        made = self.teaching.create({"pupils": pupils, "language": "pl"})
        self.id, self.key = made["id"], (made["id"], made["token"])
        self.assign(1, work)

    def assign(self, number, work):
        self.teaching.assign(*self.key, {"number": number, "work": work, "give": True})

    def roster(self):
        return as_json(self.teaching.overview(*self.key))["roster"]

    def pupil(self, number):
        return next(pupil for pupil in self.roster()["pupils"] if pupil["number"] == number)

    def sign_in(self, number):
        return as_json(self.learning.sign_in({"code": self.pupil(number)["card"]}))

    def send(self, pupil, answers):
        return self.learning.add_answers(self.id, pupil["token"], {"answers": answers})


def _answer(pupil, lesson, go_id, number, retry, task, answer, at):
    place = {"lesson": lesson, "go": go_id, "number": number, "try": retry}
    given = {"level": task.level, "seed": task.seed, "answer": answer, "at": at + 20 * number + retry}
    return {"version": pupil["assignment"]["version"], **place, **given}


def go(pupil, marks, *, lesson="words", level=1, at=MONDAY):
    """In `marks`, `+` is a task that is right at once, and `-` one whose edges are swapped at the first try."""
    go_id, switches, answers = next(_GO_IDS), Switches(**pupil["assignment"]["work"]["switches"]), []
    for number, mark in enumerate(marks):
        task = make_task(lesson, level, go_id % 2**29 + 101 * number, switches)
        tries = [task.solution] if mark == "+" else [task.solution[::-1], task.solution]
        answers += [_answer(pupil, lesson, go_id, number, retry, task, each, at) for retry, each in enumerate(tries)]
    return answers


def check(pupil, wrong=(), *, tasks=None, at=MONDAY):
    """The fixed tasks, with the edges swapped in those of `wrong`. Tasks 2 to 9 can be got wrong that way."""
    go_id, made = next(_GO_IDS), [make_task(*fixed, Switches()) for fixed in CHECK[:tasks]]
    return [
        _answer(pupil, "check", go_id, number, 0, task, task.solution[:: -1 if number in wrong else 1], at)
        for number, task in enumerate(made)
    ]
