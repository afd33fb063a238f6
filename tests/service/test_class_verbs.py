"""The contract of the classes' verbs."""

import pytest

from teeter.service.classes import Classes, stored
from tests.service.helpers import PLAN, as_json, attempt, reason


@pytest.fixture
def classes(store):
    return Classes(store)


def test_attempts_are_judged_counted_once_and_reported(classes):
    made = classes.create(PLAN)
    assert classes.find(made["code"].lower()) == {"id": made["id"]}
    assert as_json(classes.get(made["id"]))["switches"]["tasks"] == 2
    pupil, again = (classes.join(made["id"], {"key": "k" * 16}) for _ in range(2))
    assert pupil == again
    given = [attempt(swapped=True), attempt(0, 1), attempt(1)]
    for attempts, count in ((given[:1] * 2, 1), ([attempt(), *given], 3)):
        assert classes.add_attempts(made["id"], pupil["token"], {"attempts": attempts}) == {"stored": count}
    report = classes.report(made["id"], made["token"])
    [row] = report["results"]["pupils"]
    assert (row["finished"], row["tally"]["score"]) == (["words"], {"tasks": 2, "right": 1})
    assert classes.report(made["id"], made["token"], report["revision"])["results"] is None
    exported = classes.export(made["id"], made["token"])["pupils"][0]["attempts"]
    assert [(each["try"], each["mistake"]) for each in exported] == [(0, "swapped"), (1, None), (0, None)]


def test_a_refusal_changes_nothing_and_no_number_is_given_twice(classes):
    made = classes.create(PLAN)
    first, second = (classes.join(made["id"], {}) for _ in range(2))
    before = classes.report(made["id"], made["token"])["revision"]
    assert reason(classes.erase_pupil, made["id"], second["token"], 1) == "bad-token"
    assert reason(classes.erase, made["id"], first["token"]) == "bad-token"
    assert (
        reason(classes.add_attempts, made["id"], first["token"], {"attempts": [attempt(), attempt(2)]}) == "bad-request"
    )
    assert classes.report(made["id"], made["token"], before)["results"] is None
    classes.erase_pupil(made["id"], second["token"], 2)
    assert classes.join(made["id"], {})["number"] == 3
    classes.erase(made["id"], made["token"])
    assert (reason(classes.get, made["id"]), reason(classes.find, made["code"])) == ("no-such-class", "no-such-code")


def test_a_pupils_attempts_are_limited(classes, monkeypatch):
    monkeypatch.setattr(stored, "ATTEMPTS_OF_A_PUPIL", 2)
    class_id = classes.create(PLAN)["id"]
    token = classes.join(class_id, {})["token"]
    classes.add_attempts(class_id, token, {"attempts": [attempt(0), attempt(1)]})
    assert reason(classes.add_attempts, class_id, token, {"attempts": [attempt(1, 1)]}) == "too-many-attempts"
    assert classes.add_attempts(class_id, token, {"attempts": [attempt(0)]}) == {"stored": 2}
