import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from teeter.server.http import errors
from teeter.server.http.rate import RateLimit
from teeter.service.errors import Refused
from tests.server.client import PEOPLE, ok, refusal, stacko

MB = 2**20
JSON = {"Content-Type": "application/json"}


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def upload(http, data, **query):
    return http.post("/api/records", params={"name": "gra.json", **query}, content=data)


@pytest.mark.parametrize(
    ("body", "reason", "named"),
    [
        ({}, "bad-request", "`game` and `seats`"),
        ({"game": "chess", "seats": PEOPLE}, "bad-request", "game"),
        ({"game": "stacko", "seats": [{"bot": "wizard"}]}, "bad-request", "random, easy"),
        ({"game": "stacko", "seats": [{}]}, "bad-request", "seats.0"),
        ({"game": "stacko", "seats": PEOPLE[:1]}, "bad-setup", "2 to 10"),
        ({"game": "angles", "seats": [{"name": "x" * 41}]}, "bad-setup", "40"),
        ({"game": "angles", "seats": PEOPLE, "options": {"hand": "fan"}}, "bad-setup", "spread, pile"),
        ({"game": "angles", "seats": PEOPLE, "options": {"seed": 1}}, "bad-setup", "seed"),
        ({"record": stacko(), "seats": PEOPLE[:1]}, "bad-setup", "2, not 1"),
        ({"record": stacko("1b-a", "1b-b")}, "bad-record", "move 2"),
        ({"record": stacko(*["1b-a"] * 1001)}, "bad-record", "1000"),
        ({"record": stacko(note=nested(32))}, "too-deep", "32"),
    ],
)
def test_a_bad_table_is_refused_by_name(http, body, reason, named):
    answer = http.post("/api/tables", json=body)
    assert refusal(answer) == (422, reason)
    assert named in answer.json()["message"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"{", (400, "bad-json")),
        (b'"\xff"', (400, "bad-json")),
        (b'{"version": NaN}', (400, "bad-json")),
        (b"9" * 5000, (400, "bad-json")),
        (b"[" * 100_000, (422, "too-deep")),
        (b"", (422, "bad-request")),
        (b"[]", (422, "bad-request")),
        (b'{"version": true, "move": "1b-a"}', (422, "bad-request")),
        (b" " * MB + b"{}", (413, "too-large")),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_body_is_refused_on_every_route(sit, http, body, expected):
    table = sit(record=stacko())
    for path in ("/api/tables", f"{table.path}/moves"):
        assert refusal(http.post(path, content=body, headers=JSON | table.headers)) == expected


def test_a_record_may_be_as_large_and_deep_as_the_limits(sit, http):
    record = stacko(note="x" * (8 * MB - 1000), deep=nested(31))
    assert ok(sit(record=record).get("/record"))["deep"] == record["deep"]
    assert refusal(http.post("/api/tables", json={"record": stacko(note="x" * 9 * MB)})) == (413, "too-large")


def test_a_body_of_undeclared_length_is_held_to_the_limit(sit, http):
    chunks = (b" " * 65536 for _ in range(17))
    assert refusal(http.post(f"{sit(record=stacko()).path}/moves", content=chunks, headers=JSON)) == (413, "too-large")


def test_wrong_addresses_methods_and_types_get_problems(http):
    assert refusal(http.get("/api/tables/nothing")) == refusal(http.get("/api/tables/%00")) == (404, "no-such-table")
    assert refusal(http.get("/api/nothing")) == (404, "not-found")
    assert refusal(http.get("/api/tables")) == (405, "wrong-method")
    assert refusal(http.get("/api/tables/nothing?ply=-1")) == (422, "bad-request")
    assert refusal(http.post("/api/tables", data={"game": "stacko"})) == (415, "not-json")


TEXT = st.text(st.characters(exclude_categories=()), max_size=8) | st.sampled_from(["\ud800", "\0", "easy", "1b-a"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(value=VALUES, key=TEXT)
def test_no_value_anywhere_makes_a_server_error(sit, http, value, key):
    table, new = sit(record=stacko()), {"game": "stacko", "seats": PEOPLE}
    tables = [{**new, name: value} for name in ("game", "seats", "options", "record", key)]
    tables += [{**new, "options": {name: value}} for name in ("levels", "match", key)]
    tables += [{**new, "seats": [{name: value}] * 2} for name in ("name", "bot")]
    tables += [{"record": {**stacko(), name: value}} for name in (*stacko(), "end", key)]
    changes = {"moves": {"version": 0, "move": value}, "resign": {"seat": value}, "rematch": {"first": value}}
    requests = [("/api/tables", body) for body in tables]
    requests += [(f"{table.path}/{route}", body) for route, body in changes.items()]
    requests += [(f"{table.path}/takeback", {"version": value}), ("/api/records", stacko(note=value))]
    for path, body in requests:
        answer = http.post(path, content=json.dumps(body), headers=JSON | table.headers)
        assert answer.is_success or refusal(answer)[0] < 500


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it_comes_back_clean(http, encoding):
    clean = ok(upload(http, json.dumps(stacko("1b-a"))))["records"]
    assert clean[0]["moves"] == ["1b-a"]
    untidy = json.dumps(stacko(" 1B - A ")) + "\r\n\r\n"
    assert ok(upload(http, (untidy * 2).encode(encoding)))["records"] == clean * 2


def test_a_bad_file_is_explained_in_the_readers_language(http):
    data = json.dumps(stacko()) + "\n" + json.dumps(stacko("4a-a"))
    answers = [upload(http, data, lang=lang) for lang in ("en", "pl", "pt")]
    assert {refusal(answer) for answer in answers} == {(422, "bad-record")}
    messages = [answer.json()["message"] for answer in answers]
    assert messages[0].startswith("gra.json, line 2, move 1: 4a-a is refused (too-high)")
    assert len(set(messages)) == 3


def test_a_file_past_a_limit_is_named(http):
    for data, limit in ((b" " * (8 * MB + 1), "8 MB"), (b"{}\n" * 1001, "1000")):
        answer = upload(http, data, lang="pl")
        assert refusal(answer) == (413, "too-large")
        assert answer.json()["message"].startswith("gra.json: Można")
        assert limit in answer.json()["message"]


def test_the_rate_limit_allows_a_burst_and_then_says_how_long_to_wait():
    now = 0
    limit = RateLimit(burst=3, per_second=0.5, clock=lambda: now)
    for _ in range(3):
        limit.admit("school")
    with pytest.raises(Refused) as raised:
        limit.admit("school")
    answer = errors.refusal(raised.value)
    assert (answer.status_code, answer.headers["Retry-After"]) == (429, "2")
    limit.admit("home")
    now = 2
    limit.admit("school")
