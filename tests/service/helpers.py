"""What the service's tests share. They need no server, socket or thread, so they can run wherever the service does."""

import json

import pytest

from teeter.core import TeeterError
from teeter.learn.course import Switches, make_task
from teeter.service.errors import Refused, problem_of
from teeter.service.messages import answer_text
from teeter.service.tables import Tables

PEOPLE = [{"name": "Ada"}, {"name": "Bo"}]
HOST_AND_OPEN = [{"name": "Ada"}, {"open": True}]
PLAN = {"lessons": ["words"], "switches": {"tasks": 2}, "language": "pl"}


def stacko(*moves, **more):
    """Four plain levels. After `1b-a`, taking `1a` or `1c` topples the tower."""
    return {
        "format": 1,
        "game": "stacko",
        "players": ["Ada", "Bo"],
        "options": {"match": "off"},
        "setup": {"tower": ["R1 R2 R3", "G1 G2 G3", "B1 B2 B3", "Y1 Y2 Y3"]},
        "moves": list(moves),
        **more,
    }


def attempt(number=0, retry=0, *, swapped=False, lesson="words"):
    seed = 2**53 - 1 - number
    solution = make_task(lesson, 1, seed, Switches()).solution
    answer = solution[::-1] if swapped else solution
    return {"lesson": lesson, "run": 0, "number": number, "try": retry, "level": 1, "seed": seed, "answer": answer}


def as_json(answer):
    return json.loads(answer_text(answer))


def reason(verb, *arguments):
    with pytest.raises((Refused, TeeterError)) as raised:
        verb(*arguments)
    return problem_of(raised.value)["reason"]


class Audience:
    """Keeps what the tables announce. Only those in `here` are present."""

    def __init__(self):
        self.revisions, self.writers, self.here = [], [], set()

    def announce(self, snapshot):
        self.revisions.append(snapshot.table.revision)

    def heard_from(self, _table_id, holder):
        self.writers.append(holder)

    def present(self, _table_id):
        return self.here


def tables_on(store):
    return Tables(store, Audience())
