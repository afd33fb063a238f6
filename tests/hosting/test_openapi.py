"""Schemathesis, over the OpenAPI document. Most of its requests are pointed at a real table, with its token."""

import random
from collections import defaultdict

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance

import teeter
from teeter.server.http.rate import RateLimit
from tests.library.samples import vectors
from tests.library.towers import dealt, motion, played
from tests.server.client import PEOPLE, Sitting, bearer, ok, stacko

EXAMPLES, FILE_EXAMPLES = 50, 15
TABLES = [
    {"record": stacko("1b-a")},
    {"record": stacko("1b-a", "1a!")},
    {"record": played(dealt(), "1b-a").record()},
    {"record": dealt().record(), "seats": [{"bot": "easy"}, {"name": "Ada"}]},
    {"game": "angles", "options": {"hand": "pile"}, "seats": PEOPLE, "clock": 60},
    {"game": "stacko", "seats": [{"name": "Ada"}, {"open": True}, {"open": True}]},
    {"record": teeter.load(vectors("angles")[-1]["record"]).at(22).record()},
]
# The tables that can carry out the requests of routes that most cannot.
SUITED = {
    "touch": slice(2, 4),
    "lease": slice(2, 4),
    "retry": slice(1, 3),
    "rematch": slice(1, 2),
    "outlook": slice(5, 7),
    "plan": slice(4, 7),
}


def aim(case, table, chance):
    """Puts real values in place of some that were made up, so that the request gets past the first checks."""
    view, body = table.view(), case.body if isinstance(case.body, dict) else {}
    move = chance.choice(view["legal"] or ["1b-a"])
    real = {"id": table.id, "code": view["code"], "seat": chance.randrange(3), "ply": 1, "game": 1, "first": 1}
    real |= {"version": view["version"], "revision": view["revision"], "move": move, "place": move[:2], "name": "Cy"}
    real["puzzle"] = chance.choice(["tower-easy-7", "stacko-1-7"])
    if case.path == "/api/tables":
        real = {}
    if "move" in body and view["options"].get("mode") == "hands" and not view["over"] and chance.random() < 0.5:
        body["motion"] = motion(teeter.load(ok(table.get("/record"))), move)
    if case.path.endswith("/touch") and chance.random() < 0.3:
        body.update(poses=None, drawn=True, toppled=None, runner=None)
    for part in (case.path_parameters or {}, case.query or {}, body):
        part.update({key: real[key] for key in sorted(part.keys() & real.keys()) if chance.random() < 0.85})


def aim_at_class(case, http, chance):
    """Points the request at a new class with one pupil, and gives the headers of the one who may make it."""
    made = http.post("/api/classes", json={}).json()
    pupil = http.post(f"/api/classes/{made['id']}/pupils", json={}).json()
    real = {"id": made["id"], "code": ok(http.get(f"/api/classes/{made['id']}"))["code"], "number": 1}
    case.path_parameters.update({key: real[key] for key in sorted(case.path_parameters) if chance.random() < 0.85})
    if case.path.endswith("/restore") and chance.random() < 0.3:
        case.body = ok(http.get(f"/api/classes/{made['id']}/backup", headers=bearer(made["token"])))
    if isinstance(case.body, dict) and chance.random() < 0.5:
        case.body.update(dict.fromkeys(case.body.keys() & {"number", "up_to"}, 1))
    return bearer((pupil if case.path.endswith(("/attempts", "/answers", "/work")) else made)["token"])


def without_rate_limits():
    RateLimit.take = lambda *_: 0


def test_no_request_gets_a_server_error_and_every_answer_fits_the_document(start, location):
    server = start(database=location, prepare=without_rate_limits)
    schema = schemathesis.openapi.from_dict(ok(server.http.get("/openapi.json")))
    answers, chance = defaultdict(set), random.Random(1)

    def check(operation):
        tables = [Sitting(server.http, **request) for request in TABLES]

        @seed(1)
        @settings(
            max_examples=FILE_EXAMPLES if operation.path.startswith("/api/print") else EXAMPLES,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
        def ask(case):
            table = chance.choice(tables[SUITED.get(case.path.rpartition("/")[2], slice(None))])
            if case.path.startswith("/api/class") and case.path_parameters:
                headers = aim_at_class(case, server.http, chance)
            else:
                aim(case, table, chance)
                headers = table.headers
            headers = headers if chance.random() < 0.9 else {}
            answer = case.call(base_url=server.url, headers=headers, proxies={"http": ""}, timeout=60)
            assert answer.status_code < 500, (case, answer.text, server.errors)
            assert answer.status_code < 400 or answer.json().keys() >= {"reason", "message"}
            if answer.status_code < 300:
                case.validate_response(answer, checks=[response_schema_conformance])
            answers[operation.label].add(answer.status_code)

        ask()

    for operation in schema.get_all_operations():
        check(operation.ok())
    # A file, a table and a card that are valid by chance are too rare to count on.
    never_carried_out = {label for label, statuses in answers.items() if min(statuses) >= 300}
    assert never_carried_out <= {f"POST /api/{path}" for path in ("records", "tables", "print/plan", "cards")}, answers
    assert len(answers) >= 15
