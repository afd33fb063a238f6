import asyncio
from datetime import timedelta
from functools import partial

import httpx
import sqlalchemy as sa

from teeter.learn.course import LESSONS
from teeter.server.db import schema
from teeter.server.db.store import SqlStore
from teeter.server.http.rate import WRONG_CODES_FROM_ONE_ADDRESS as WRONG_CODES
from teeter.server.live.relay import Relay
from teeter.server.state import ServerState
from teeter.service.classes import Classes
from teeter.service.classes.stored import PUPILS_IN_A_CLASS
from tests.server.client import PATIENCE, at_once, bearer, ok, refusal
from tests.servers import wait_until
from tests.service.helpers import PLAN, attempt

ONE = {"attempts": [attempt()]}


class Room:
    def __init__(self, http, plan=PLAN):
        made = http.post("/api/classes", json=plan)
        assert made.status_code == 201, made.text
        self.http, self.id, self.code, self.token = http, *(made.json()[key] for key in ("id", "code", "token"))

    def get(self, route, token, **query):
        return self.http.get(f"/api/classes/{self.id}{route}", params=query, headers=bearer(token))

    def post(self, route, token=None, **body):
        return self.http.post(f"/api/classes/{self.id}{route}", json=body, headers=bearer(token))

    def join(self, **body):
        joined = self.post("/pupils", **body)
        assert joined.status_code == 201, joined.text
        return joined.json()

    def send(self, pupil, *attempts):
        return self.post("/attempts", pupil["token"], attempts=attempts)

    def results(self):
        return ok(self.get("/report", self.token))["results"]


def test_the_server_judges_and_each_attempt_counts_once(http):
    room = Room(http)
    pupil = room.join()
    slip, mended, second = attempt(swapped=True), attempt(0, 1), attempt(1)
    assert [ok(sent) for sent in at_once(*[partial(room.send, pupil, slip, slip)] * 4)] == [{"stored": 1}] * 4
    # A better answer in the place of the first changes nothing.
    assert ok(room.send(pupil, attempt(), mended, second)) == {"stored": 3}
    results = room.results()
    [row] = results["pupils"]
    assert (row["animal"], row["lesson"], row["done"], row["finished"]) == ("fox", "words", 2, ["words"])
    assert row["tally"] == results["total"]
    assert (row["tally"]["score"], row["tally"]["mistakes"]) == ({"tasks": 2, "right": 1}, {"swapped": 1})
    assert ok(room.get("/export", room.token))["pupils"][0]["attempts"] == [
        slip | {"mistake": "swapped", "orientation": mended["answer"]},
        mended | {"mistake": None, "orientation": mended["answer"]},
        second | {"mistake": None, "orientation": second["answer"]},
    ]


def test_every_lesson_is_judged(http):
    room = Room(http, {})
    ok(room.send(room.join(), *(attempt(lesson=lesson) for lesson in LESSONS)))
    assert room.results()["total"]["lessons"] == {lesson: {"tasks": 1, "right": 1} for lesson in LESSONS}


def test_a_report_is_sent_again_only_after_a_change(http):
    room = Room(http)
    since = ok(room.get("/report", room.token))["revision"]
    assert ok(room.get("/report", room.token, since=since))["results"] is None
    room.join()
    assert len(ok(room.get("/report", room.token, since=since))["results"]["pupils"]) == 1


def test_a_code_finds_its_class_and_tells_nothing_of_pupils(http):
    room = Room(http)
    room.join()
    assert ok(http.get(f"/api/class-codes/{room.code[:3].lower()} {room.code[3:]}")) == {"id": room.id}
    assert refusal(http.get(f"/api/codes/{room.code}")) == (404, "no-such-code")
    assert refusal(http.get(f"/api/class-codes/{room.code[:6]}")) == (404, "no-such-code")
    switches = {"flat": False, "side": "words", "compass": True, "fixed_camera": False, "tasks": 2}
    assert ok(room.get("", None)) == PLAN | {"id": room.id, "code": room.code, "switches": switches, "open": True}


def test_each_token_does_only_its_own_part(http):
    room, other = Room(http), Room(http)
    first, second, stranger = room.join(), room.join(), other.join()
    for token in (None, "wrong", second["token"], stranger["token"], other.token):
        asked = room.get("/report", token), room.get("/export", token)
        for answer in (*asked, room.post("/erase", token), room.post("/pupils/1/erase", token)):
            assert refusal(answer) == (403, "bad-token")
    for token in (None, room.token, stranger["token"]):
        assert refusal(room.send({"token": token}, attempt())) == (403, "bad-token")
    ok(room.post("/pupils/1/erase", first["token"]))
    ok(room.post("/pupils/2/erase", room.token))
    assert refusal(room.send(second, attempt())) == (403, "bad-token")
    assert room.join()["number"] == 3
    ok(room.post("/erase", room.token))
    assert refusal(room.get("", None)) == (404, "no-such-class")
    assert len(other.results()["pupils"]) == 1


def test_a_class_joins_at_once_up_to_its_limit_and_a_retry_joins_once(http):
    room = Room(http)
    keys = [f"{number:016}" for number in range(PUPILS_IN_A_CLASS)]
    joined = at_once(*(partial(room.join, key=key) for key in keys[:35])) + [room.join(key=key) for key in keys[35:]]
    assert sorted(pupil["number"] for pupil in joined) == list(range(1, PUPILS_IN_A_CLASS + 1))
    assert refusal(room.post("/pupils")) == (409, "class-full")
    assert room.join(key=keys[0]) == joined[0]
    assert {sent.status_code for sent in at_once(*(partial(room.send, each, attempt()) for each in joined[:35]))} == {
        200
    }
    assert room.results()["total"]["score"] == {"tasks": 35, "right": 35}


def test_a_token_that_asks_too_often_waits_and_others_do_not(http):
    room, other = Room(http), Room(http)
    asked = [room.get("/export", room.token) for _ in range(20)]
    assert [answer.status_code for answer in asked[:10]] == [200] * 10
    assert (429, "too-many-requests") in [refusal(answer) for answer in asked if answer.is_error]
    ok(other.get("/export", other.token))


def test_bad_input_is_refused_and_stores_nothing(http):
    plans = [{"lessons": []}, {"lessons": ["chess"]}, {"language": "de"}, {"switches": {"tasks": 41}}, {"name": "3b"}]
    for plan in plans:
        assert refusal(http.post("/api/classes", json=plan)) == (422, "bad-request")
    room = Room(http)
    pupil = room.join()
    faults = [{"answer": "EE"}, {"answer": "\0"}, {"lesson": "picture"}, {"number": 2}, {"level": 4}, {"seed": 2**53}]
    for fault in (*faults, {"run": 2**31}, {"try": -1}, {"mistake": None}):
        assert refusal(room.send(pupil, attempt(1), attempt() | fault)) == (422, "bad-request"), fault
    assert refusal(room.send(pupil, *[attempt()] * 21)) == (422, "bad-request")
    assert ok(room.send(pupil)) == {"stored": 0}
    assert refusal(room.post(f"/pupils/{2**31}/erase", room.token)) == (422, "bad-request")
    for odd in ("%00", "ż" * 99):
        assert refusal(http.post(f"/api/classes/{odd}/pupils", json={})) == (404, "no-such-class")


def rows(engine):
    with engine.connect() as connection:
        return [connection.execute(table.select()).all() for table in (schema.classes, schema.pupils, schema.attempts)]


def test_tokens_are_stored_hashed_and_erasure_leaves_no_row(engine):
    one, other = Classes(SqlStore(engine)), Classes(SqlStore(engine))
    made = one.create(PLAN)
    pupils = at_once(*(partial(server.join, made["id"], {}) for server in (one, other, one)))
    at_once(*(partial(each.add_attempts, made["id"], pupil["token"], ONE) for each in (one, other) for pupil in pupils))
    assert [len(found) for found in rows(engine)] == [1, 3, 3]
    assert not [each for each in (made, *pupils) if each["token"] in repr(rows(engine))]
    other.erase_pupil(made["id"], pupils[0]["token"], pupils[0]["number"])
    assert [len(found) for found in rows(engine)] == [1, 2, 2]
    other.erase(made["id"], made["token"])
    assert rows(engine) == [[], [], []]


def test_retention_deletes_the_classes_that_nobody_uses(engine, caplog):
    state = ServerState(SqlStore(engine), Relay(), timedelta(days=1))
    old, used = (state.classes.create(PLAN)["id"] for _ in range(2))
    state.classes.add_attempts(old, state.classes.join(old, {})["token"], ONE)
    with engine.begin() as connection:
        connection.execute(sa.text("UPDATE classes SET changed_at = '2001-01-01 00:00:00.000000'"))
    state.classes.join(used, {})

    async def run():
        async with state.running():
            await asyncio.to_thread(wait_until, lambda: "Deleted old classes: 1." in caplog.messages, "the log")

    asyncio.run(run())
    assert [[row[0] for row in found] for found in rows(engine)] == [[used], [used], []]


def test_a_card_signs_in_and_wrong_codes_are_limited(own_server):
    with httpx.Client(base_url=own_server.url, timeout=PATIENCE, trust_env=False) as http:
        made = http.post("/api/rosters", json={"pupils": 2}).json()
        path = f"/api/classes/{made['id']}"
        code = ok(http.post(f"{path}/unit", headers=bearer(made["token"])))["roster"]["pupils"][1]["card"]
        pupil = ok(http.post("/api/cards", json={"code": code}))
        assert (pupil["animal"], pupil["assignment"]["work"]["week"]) == ("owl", 1)
        assert refusal(http.post(f"{path}/pupils", json={})) == (403, "needs-card")
        guesses = [refusal(http.post("/api/cards", json={"code": "B" * 12})) for _ in range(WRONG_CODES + 20)]
        assert set(guesses[:WRONG_CODES]) == {(404, "no-such-card")}
        assert (429, "too-many-requests") in guesses
        # A pupil who is signed in works on, however many wrong codes their school has typed.
        assert ok(http.get(f"{path}/work", headers=bearer(pupil["token"])))["number"] == 2


def test_the_server_erases_a_removed_pupil_after_a_week_though_nobody_looks(engine):
    state = ServerState(SqlStore(engine), Relay())
    made = state.teaching.create({"pupils": 3})
    for number in (1, 2):
        state.teaching.remove(made["id"], made["token"], number, {})
    with engine.begin() as connection:
        connection.execute(sa.text("UPDATE pupils SET removed_at = removed_at - 7 * 24 * 3600 WHERE number = 1"))

    async def run():
        async with state.running():
            await asyncio.to_thread(wait_until, lambda: len(rows(engine)[1]) < 3, "the pupil to be erased")

    asyncio.run(run())
    assert sorted(row.number for row in rows(engine)[1]) == [2, 3]
