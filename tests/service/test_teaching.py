"""A class with cards: its pupils, its assignments, its report and its backup."""

import time
from random import Random

import pytest

from teeter.service.classes import Classes, Learning, Teaching, teaching
from teeter.service.memory import MemoryStore
from tests.service.helpers import PLAN, as_json, attempt, reason
from tests.service.school import DAY, MONDAY, WORDS, School, check, go


@pytest.fixture
def school(store):
    return School(store)


def scores(change):
    return [each and (each["right"], each["tasks"]) for each in (change["then"], change["now"])]


def test_a_card_signs_in_one_pupil_until_it_is_replaced(school, store):
    code = school.pupil(2)["card"]
    owl = as_json(school.learning.sign_in({"code": f" {code[:4]}-{code[4:8]} {code[8:]}".lower()}))
    assert (owl["animal"], owl["language"], owl["assignment"]["work"]["lessons"]) == ("owl", "pl", ["words"])
    school.send(owl, go(owl, "++"))
    for verb in (school.teaching.overview, school.teaching.backup, Classes(store).export, Classes(store).erase):
        assert reason(verb, school.id, owl["token"]) == "bad-token"
    for number in (1, 2):
        assert reason(Classes(store).erase_pupil, school.id, owl["token"], number) == "bad-token"
        assert reason(school.teaching.remove, school.id, owl["token"], number, {}) == "bad-token"
    assert code not in repr(school.teaching.backup(*school.key))

    school.teaching.replace_card(*school.key, 2)
    assert reason(school.learning.sign_in, {"code": code}) == "no-such-card"
    assert reason(school.send, owl, []) == "bad-token"
    again = school.sign_in(2)
    assert (again["pupil"], list(again["goes"].values())) == (owl["pupil"], [2])


def test_from_none_of_four_to_four_of_four(school):
    fox, owl = school.sign_in(1), school.sign_in(2)
    school.send(fox, go(fox, "----"))
    school.send(owl, go(owl, "++++"))
    assert school.pupil(1)["figures"]["practise"] == {"lessons": ["words"], "mistake": "swapped"}
    school.assign(2, WORDS)
    fox = school.sign_in(1)
    assert fox["finished"] == []
    school.send(fox, go(fox, "++++", level=2, at=MONDAY + 7 * DAY))
    words = school.pupil(1)["figures"]["lessons"]["words"]
    assert words["then"] == {"tasks": 4, "right": 0, "level": 1, "at": MONDAY + 61, "mistakes": {"swapped": 4}}
    assert words["now"] == {"tasks": 4, "right": 4, "level": 2, "at": MONDAY + 7 * DAY + 60, "mistakes": {}}
    assert (school.sign_in(1)["finished"], school.sign_in(1)["levels"]) == (["words"], {"words": 2})
    # The owl was away in the second week, so she is in neither of the class's figures.
    whole = school.roster()["figures"]["lessons"]["words"]
    assert (scores(whole), whole["pupils"]) == ([(0, 4), (4, 4)], 1)


def test_the_fixed_tasks_count_once_in_each_assignment_and_ignore_own_switches(store):
    school = School(store, work={"check": True})
    school.teaching.set_switches(*school.key, 1, {"switches": {"flat": True, "fixed_camera": True}})
    fox, owl = school.sign_in(1), school.sign_in(2)
    # The fox starts again on another tablet, whose answers arrive first.
    school.send(fox, check(fox, {7}, at=MONDAY + 600))
    school.send(fox, check(fox, {2, 3}, tasks=5))
    school.send(owl, check(owl))
    school.assign(2, {"check": True})
    fox, owl = school.sign_in(1), school.sign_in(2)
    school.send(fox, check(fox, {4}, at=MONDAY + 35 * DAY))
    school.send(owl, check(owl, tasks=3, at=MONDAY + 35 * DAY))
    figures = school.pupil(1)["figures"]
    assert [[at for at, mark in enumerate(marks) if not mark] for marks in figures["marks"]] == [[2, 3, 7], [4]]
    assert scores(figures["check"]) == scores(school.roster()["figures"]["check"]) == [(9, 12), (11, 12)]
    assert (school.sign_in(1)["finished"], school.sign_in(2)["finished"]) == (["check"], [])


def test_a_fixed_task_that_is_passed_over_is_not_right_and_is_no_kind_of_mistake(store):
    school = School(store, work={"check": True})
    fox = school.sign_in(1)
    school.send(fox, [each | {"answer": "?"} for each in check(fox, tasks=2)])
    figures = school.pupil(1)["figures"]
    assert (figures["marks"][0][:3], figures["practise"]["mistake"]) == ([False, False, None], None)
    assert Teaching(MemoryStore()).restore(*school.key, as_json(school.teaching.backup(*school.key)))["added"] == 2


def test_an_answer_is_judged_by_the_version_that_it_names(store):
    school = School(store, work={"lessons": ["picture"]})
    before = school.sign_in(1)
    school.assign(1, {"lessons": ["picture"], "switches": {"flat": True, "tasks": 2}})
    after = school.sign_in(1)
    old, new = go(before, "+" * 8, lesson="picture", level=3), go(after, "++", lesson="picture", level=3)
    assert any("U" in each["answer"] or "D" in each["answer"] for each in old)
    assert school.send(after, new + old) == {"added": 10, "refused": []}
    assert school.pupil(1)["figures"]["tally"]["score"] == {"tasks": 10, "right": 10}


def test_a_bad_answer_holds_up_no_other(school, store):
    fox, stranger = school.sign_in(1), School(store).sign_in(1)
    good = go(fox, "+-")
    faults = [{"answer": "EE"}, {"answer": "\0"}, {"lesson": "views"}, {"lesson": "check"}, {"lesson": "pairs"}]
    faults += [{"number": 4}, {"level": 9}, {"version": None}, {"version": stranger["assignment"]["version"]}]
    bad = [good[0] | {"go": index} | fault for index, fault in enumerate(faults)] + [None]
    received = school.send(fox, bad + good)
    assert (received["added"], [each["index"] for each in received["refused"]]) == (3, list(range(len(bad))))
    assert school.send(fox, good) == {"added": 0, "refused": []}


def test_placements_and_misses_in_pairs_count(store):
    school = School(store, work={"pairs": {}})
    fox = school.sign_in(1)
    assert fox["assignment"]["work"]["pairs"] == {"by_the_book": True, "floors": 3, "side": "words", "hand": "spread"}
    move = {"version": fox["assignment"]["version"], "lesson": "pairs", "go": 5, "try": 0, "level": 1, "seed": 0}
    moves = ["ES", "NE=EN", "UW=UE", "SD", "XX"]
    received = school.send(fox, [move | {"number": at, "answer": each, "at": MONDAY} for at, each in enumerate(moves)])
    assert [each["index"] for each in received["refused"]] == [4]
    pairs = {"games": 1, "placed": 2, "missed": 2, "mistakes": {"swapped": 1, "reversed": 1}}
    assert school.pupil(1)["figures"]["pairs"] == school.roster()["figures"]["pairs"] == pairs


def test_the_report_does_not_depend_on_order_or_repeats(store):
    school = School(store, work=WORDS | {"check": True})
    pupils = [school.sign_in(number) for number in (1, 2, 3)]
    given = go(pupils[0], "-+-+") + go(pupils[0], "+--", at=MONDAY + DAY) + check(pupils[0], {3}, at=MONDAY - DAY)
    for seed, pupil in enumerate(pupils):
        for answer in Random(seed).sample(given * 2, 2 * len(given)) if seed else given:
            school.send(pupil, [answer])
    first, *others = (pupil["figures"] for pupil in school.roster()["pupils"])
    assert others == [first, first]
    assert first["doing"] == {"assignment": 1, "lesson": "words", "done": 3, "tasks": 4, "stuck": False}


def test_a_new_answer_reads_only_its_own_go(school, store, monkeypatch):
    fox = school.sign_in(1)
    school.send(fox, go(fox, "++++"))
    with store.open_class(school.id, writing=False) as rows:
        monkeypatch.delattr(type(rows), "attempts")
    assert school.send(fox, go(fox, "+"))["added"] == 1


def test_a_removal_can_be_undone_for_a_week(school, monkeypatch):
    fox = school.sign_in(1)
    school.send(fox, go(fox, "++"))
    school.teaching.remove(*school.key, 1, {})
    roster = school.roster()
    assert ([each["number"] for each in roster["pupils"]], roster["figures"]["tally"]["score"]["tasks"]) == ([2, 3], 0)
    assert roster["removed"][0]["until"] == pytest.approx(time.time() + 7 * DAY, abs=600)
    assert reason(school.send, fox, []) == "bad-token"
    school.teaching.remove(*school.key, 1, {"removed": False})
    assert school.pupil(1)["figures"]["tally"]["score"]["tasks"] == 2

    school.teaching.remove(*school.key, 1, {})
    monkeypatch.setattr(teaching, "UNDO_SECONDS", 0)
    assert reason(school.teaching.remove, *school.key, 1, {"removed": False}) == "no-such-pupil"
    assert school.roster()["removed"] == []
    assert [each["number"] for each in school.teaching.backup(*school.key)["pupils"]] == [2, 3]


def test_pupils_and_the_unit_are_added_once_and_within_limits(school):
    for _ in range(2):
        school.teaching.add_pupils(*school.key, {"up_to": 5})
        school.teaching.start_unit(*school.key)
    roster = school.roster()
    assert (len({pupil["card"] for pupil in roster["pupils"]}), roster["current"]) == (5, 2)
    assert [work["week"] for work in roster["assignments"]] == [None, 1, 2, 3, 4, 5, 6]
    assert [work["week"] for work in roster["assignments"] if work["check"]] == [1, 6]
    assert reason(school.teaching.add_pupils, *school.key, {"up_to": 61}) == "class-full"
    for asked in ({"number": 8, "give": True}, {"number": 9, "work": WORDS}, {"number": 1, "work": {}}):
        assert reason(school.teaching.assign, *school.key, asked) == "bad-request"


def test_an_open_class_gets_cards_and_keeps_its_undated_answers(store):
    classes = Classes(store)
    made = classes.create(PLAN)
    key, joined = (made["id"], made["token"]), classes.join(made["id"], {})
    classes.add_attempts(made["id"], joined["token"], {"attempts": [attempt(swapped=True), attempt(0, 1)]})
    [pupil] = as_json(Teaching(store).overview(*key))["roster"]["pupils"]
    assert pupil["figures"]["assignments"] == [{"number": 1, "tasks": 1, "right": 0, "finished": [], "at": None}]
    token = Learning(store).sign_in({"code": pupil["card"]})["token"]
    again = [attempt(0, 1), attempt(1)]
    again = [{"go": each.pop("run"), "version": None, "at": None, **each} for each in again]
    assert Learning(store).add_answers(made["id"], token, {"answers": again}) == {"added": 1, "refused": []}
    assert classes.report(*key)["results"]["pupils"][0]["finished"] == ["words"]


def test_a_backup_moves_a_class_to_another_host(school):
    fox = school.sign_in(1)
    school.send(fox, go(fox, "+-+"))
    school.teaching.set_switches(*school.key, 2, {"switches": {"flat": True}})
    backup, other = as_json(school.teaching.backup(*school.key)), MemoryStore()
    for added in (4, 0):
        assert Teaching(other).restore(*school.key, backup) == {"added": added, "skipped": []}
    assert as_json(Teaching(other).backup(*school.key)) == backup
    assert Learning(other).sign_in({"code": school.pupil(1)["card"]})["token"] == fox["token"]
    assert reason(Teaching(other).restore, school.id, "x" * 43, backup) == "bad-token"


def test_an_older_backup_undoes_nothing_and_a_later_version_is_still_judged(school, store):
    backup, old_card = as_json(school.teaching.backup(*school.key)), school.pupil(1)["card"]
    school.teaching.replace_card(*school.key, 1)
    Classes(store).erase_pupil(*school.key, 3)
    school.assign(2, {"lessons": ["naming"]})
    assert school.teaching.restore(*school.key, backup) == {"added": 0, "skipped": [3]}
    assert reason(school.learning.sign_in, {"code": old_card}) == "no-such-card"

    owl, restored = school.sign_in(2), MemoryStore()
    Teaching(restored).restore(*school.key, backup)
    sent = {"answers": go(owl, "++", lesson="naming")}
    assert Learning(restored).add_answers(school.id, owl["token"], sent) == {"added": 2, "refused": []}
