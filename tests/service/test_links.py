"""A class with no server: assignments and hand-ins as links."""

from random import Random

import pytest

from teeter.service.classes import learning, links
from teeter.service.keys import ALPHABET
from teeter.service.memory import MemoryStore
from tests.service.helpers import as_json, reason
from tests.service.school import DAY, MONDAY, School, go

QR_BYTES, LONGEST_ROUTE = 400, len("#/class/work/")


@pytest.fixture
def school():
    return School(MemoryStore())


def offline(school, number, link=None):
    asked = {"code": school.pupil(number)["card"], "class_id": school.id, "link": link or school.roster()["link"]}
    return as_json(learning.sign_in_offline(asked))


def hand_in(pupil, answers):
    return learning.pack_hand_in({key: pupil[key] for key in ("class_id", "number", "token")} | {"answers": answers})


def take(school, link):
    return school.teaching.take_hand_in(*school.key, {"link": link})


def test_one_link_gives_each_pupil_what_a_server_would():
    school = School(MemoryStore(), pupils=60, work={"lessons": ["words", "views"], "check": True, "pairs": {}})
    for number in range(1, links.PUPILS_WITH_OWN_SWITCHES + 1):
        school.teaching.set_switches(*school.key, number, {"switches": {"tasks": number, "flat": number % 2 == 0}})
    assert reason(school.teaching.set_switches, *school.key, 60, {"switches": {}}) == "too-many-switches"
    link = school.roster()["link"]
    assert len(link) + LONGEST_ROUTE <= QR_BYTES
    assert learning.read_link({"link": link})["class_id"] == school.id
    for number in (1, 2, 25, 35, 36, 60):
        pupil, served = offline(school, number, link), school.sign_in(number)
        assert [pupil[key] for key in ("number", "animal", "language", "assignment")] == [
            served[key] for key in ("number", "animal", "language", "assignment")
        ]
        assert pupil["assignment"]["work"]["switches"]["tasks"] == (number if number <= 35 else 8)


def test_any_one_wrong_letter_in_a_card_is_noticed(school):
    code = school.pupil(1)["card"]
    typos = {code[:at] + letter + code[at + 1 :] for at in range(len(code)) for letter in ALPHABET + "A0"} - {code}
    refusals = {reason(learning.sign_in_offline, {"code": each, "class_id": school.id}) for each in {*typos, code[1:]}}
    assert refusals == {"no-such-card"}


def test_parts_count_once_in_any_order_and_however_late(school):
    fox = offline(school, 1)
    given = [each for day in range(24) for each in go(fox, "+--+", at=MONDAY + day * DAY)]
    packed = hand_in(fox, given)
    codes = packed["codes"]
    assert 1 < len(codes) < 8
    assert max(map(len, codes)) + LONGEST_ROUTE <= QR_BYTES
    school.assign(2, {"lessons": ["compass"]})
    taken = [take(school, code) for code in Random(1).sample(codes * 2, 2 * len(codes))]
    assert sum(each["added"] for each in taken) == len(given)
    assert {(each["animal"], each["batch"], each["parts"]) for each in taken} == {
        ("fox", taken[0]["batch"], len(codes))
    }
    assert {each["part"] for each in taken} == set(range(1, len(codes) + 1))
    assert [take(school, packed["link"])[key] for key in ("answers", "added", "refused")] == [len(given), 0, []]
    stored = school.teaching.backup(*school.key)["pupils"][0]["answers"]
    assert sorted(([each[key] for key in given[0]] for each in stored), key=str) == sorted(
        ([*each.values()] for each in given), key=str
    )
    assert school.pupil(1)["figures"]["tally"]["mistakes"] == {"swapped": 48}


def test_only_the_pupils_own_valid_card_vouches(school):
    fox, owl = offline(school, 1), offline(school, 2)
    given = go(fox, "++")
    assert reason(take, school, hand_in(owl | {"number": 1}, given)["link"]) == "old-card"
    assert reason(take, school, hand_in(owl | {"number": 9}, given)["link"]) == "no-such-pupil"
    assert reason(take, School(MemoryStore()), hand_in(fox, given)["link"]) == "other-class"
    school.teaching.replace_card(*school.key, 1)
    assert reason(take, school, hand_in(fox, given)["link"]) == "old-card"
    assert take(school, hand_in(offline(school, 1), given)["link"])["added"] == 2


def test_a_link_that_is_cut_or_changed_is_called_damaged(school):
    fox, assignment = offline(school, 1), school.roster()["link"]
    work = hand_in(fox, go(fox, "+-"))["link"]
    for link, other, read in (
        (work, assignment, lambda text: take(school, text)),
        (assignment, work, lambda text: learning.read_link({"link": text})),
    ):
        changed = [link[:at] + ("x" if link[at] != "x" else "ż") + link[at + 1 :] for at in range(len(link))]
        cut = [link[:at] for at in range(len(link))]
        assert {reason(read, text) for text in (*changed, *cut, other)} == {"damaged-link"}
