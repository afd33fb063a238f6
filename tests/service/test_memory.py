"""The store in memory reports its writes, so that a copy made from them is the same store."""

import pytest

from teeter.service.classes import Classes
from teeter.service.memory import MemoryStore
from tests.library.towers import dealt, played
from tests.service.helpers import PLAN, as_json, attempt, stacko, tables_on


def test_the_reported_writes_rebuild_the_store():
    copy = MemoryStore()
    store = MemoryStore(copy.load)
    tables, classes = tables_on(store), Classes(store)
    table = tables.create({"record": played(dealt(), "1b-a", "2b-b").record()})
    made = classes.create(PLAN)
    for step in (tables.take_back, tables.resign, tables.rematch):
        assert step(table["id"], table["token"]) == tables_on(copy).view(table["id"], table["token"])
    assert tables_on(copy).record(table["id"], 1) == played(dealt(), "1b-a").resign(1).record()
    classes.add_attempts(made["id"], classes.join(made["id"], {})["token"], {"attempts": [attempt()]})
    assert Classes(copy).export(made["id"], made["token"]) == classes.export(made["id"], made["token"])


def test_erasing_a_class_leaves_no_key():
    kept = {}
    classes = Classes(MemoryStore(kept.update))
    made = classes.create(PLAN)
    classes.add_attempts(made["id"], classes.join(made["id"], {})["token"], {"attempts": [attempt()]})
    classes.erase(made["id"], made["token"])
    assert list(kept.values()) == [None, None]


def test_a_write_that_cannot_be_kept_does_not_count():
    room = [True]
    tables = tables_on(MemoryStore(lambda _writes: room.pop()))
    table, move = tables.create({"record": stacko()}), {"version": 0, "move": "1b-a"}
    with pytest.raises(IndexError):
        tables.move(table["id"], table["token"], move)
    assert as_json(tables.view(table["id"], None))["moves"] == []
    room.append(True)
    assert as_json(tables.move(table["id"], table["token"], move))["moves"] == ["1b-a"]
