"""The routes that give files to print."""

from unittest.mock import Mock

import httpx
import pytest
from fastapi import Request

import teeter
from teeter.learn.course import Switches
from teeter.printing.kit import kit
from teeter.printing.plan import plan
from teeter.printing.stl import block_stl
from teeter.printing.worksheet import worksheet
from teeter.server.http.rate import PRINT_BURST, RateLimits
from teeter.server.routes.printing import _count_as_several
from teeter.service.errors import Refused
from tests.server.client import PATIENCE, Sitting, refusal, stacko


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as client:
        yield client


def test_the_routes_give_what_the_library_makes(http):
    answer = http.get("/api/print/kit?lang=pl&paper=letter&cube=25.4")
    assert answer.content == kit("pl", "letter", 25.4) and answer.headers["Content-Type"] == "application/pdf"
    assert http.get("/api/print/block?cube=30").content == block_stl(30)
    switches = "tasks=2&flat=true&side=picture&compass=false&fixed_camera=true"
    answer = http.get(f"/api/print/worksheet?seed=9&lang=pt&lesson=camera&lesson=compass&level=3&{switches}")
    assert answer.content == worksheet(
        9, "pt", "a4", ["compass", "camera"], 3, Switches(True, "picture", False, True, 2)
    )
    assert answer.headers["Content-Disposition"] == 'attachment; filename="angles-worksheet-9.pdf"'


def test_a_tables_plan_is_the_same_whatever_lies_in_the_piles(http):
    record = teeter.new("angles", 2, seed=1, hand="pile").record()
    hands = record["setup"]["hands"]
    shuffled = {**record, "setup": {"hands": [hand[:3] + other[:2:-1] for hand, other in (hands, hands[::-1])]}}
    game = teeter.records.load(record)
    game = game.play(game.legal_moves()[0])
    for each in (record, shuffled):
        table = Sitting(http, record={**each, "moves": game.moves})
        assert http.get(f"{table.path}/plan").content == plan(game.view(None))
    assert http.post("/api/print/plan?lang=pl", json={"record": game.record()}).content == plan(game.view(None), "pl")


def test_bad_requests_are_refused_by_name(http):
    for query in ("kit?cube=36", "kit?cube=nan", "kit?lang=de", "block?cube=0", "worksheet?tasks=41", "plan?seed=-1"):
        assert refusal(http.get(f"/api/print/{query}")) == (422, "bad-request")
    assert refusal(http.get("/api/print/worksheet?lesson=maths")) == (422, "bad-setup")
    assert refusal(http.get("/api/tables/nowhere/plan")) == (404, "no-such-table")
    for record, reason in (
        (stacko("1b-a"), "bad-setup"),
        (teeter.new("angles").record(), "bad-setup"),
        ({}, "bad-record"),
    ):
        assert refusal(http.post("/api/print/plan", json={"record": record})) == (422, reason)


def test_a_long_worksheet_that_is_refused_uses_up_none_of_the_rate():
    limits = RateLimits(clock=lambda: 0)
    request = Request({"type": "http", "app": Mock(**{"state.teeter.limits": limits})})
    for _ in range(PRINT_BURST - 2):
        limits.prints.admit("")
    with pytest.raises(Refused):
        _count_as_several(request, 5)
    assert [limits.prints.take("") for _ in range(4)] == [0, 0, 0, 2]


def test_printing_has_a_rate_limit_of_its_own(own_server):
    with httpx.Client(base_url=own_server.url, timeout=PATIENCE, trust_env=False) as http:
        codes = [http.get("/api/print/block").status_code for _ in range(2 * PRINT_BURST)]
        assert set(codes[:PRINT_BURST]) == {200} and 429 in codes
        Sitting(http, record=stacko())
