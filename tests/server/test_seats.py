import pytest
from pydantic import TypeAdapter

from teeter.service.tables.views import View
from tests.server.client import HOST_AND_OPEN, PEOPLE, at_once, ok, receive, receive_until, refusal, stacko

OPEN = {"open": True}


def test_a_guest_joins_and_each_token_moves_only_for_its_own_seat(sit):
    host = sit(record=stacko(), seats=HOST_AND_OPEN)
    assert host.play("1b-a")["seats"][1] == {"name": "Player 2", "bot": None, "open": True, "stand_in": None}
    assert refusal(host.post("moves", version=1, move="2b-b")) == (403, "not-your-seat")
    with host.live() as socket:
        receive(socket)
        guest = host.guest(" Żaneta ")
        pushed = receive(socket)
    assert (pushed["version"], pushed["revision"], pushed["seats"][1]["name"]) == (1, 2, "Żaneta")
    assert refusal(host.post("moves", version=1, move="2b-b")) == (403, "not-your-seat")
    assert refusal(guest.post("resign", seat=0)) == (403, "not-your-seat")
    view = guest.play("2b-b")
    assert (view["you"], view["host"], pushed["host"]) == ([1], False, True)
    assert refusal(guest.post("moves", version=2, move="3b-c")) == (403, "not-your-seat")
    assert ok(host.get("/record"))["players"] == ["Ada", "Żaneta"]
    assert refusal(host.with_token(None).post("join", name="Cy")) == (409, "table-full")


def test_a_name_reaches_the_record_of_a_game_by_hand(sit):
    host = sit(game="stacko", options={"mode": "hands"}, seats=[OPEN, OPEN])
    host.guest("Cy", seat=1)
    assert ok(host.get("/record"))["players"] == ["Player 1", "Cy"]
    assert (host.view()["you"], host.view()["host"]) == ([], True)
    assert refusal(host.post("resign")) == refusal(host.post("takeback")) == (403, "not-your-seat")


def test_a_crowd_takes_each_seat_once(sit):
    table = sit(game="stacko", seats=[OPEN] * 4).with_token(None)
    answers = at_once(*(lambda name=name: table.post("join", name=name) for name in "ABCDEFG"))
    assert sorted(answer.status_code for answer in answers) == [200] * 4 + [409] * 3
    for name, answer in zip("ABCDEFG", answers, strict=True):
        if answer.is_success:
            seat, view = answer.json()["seat"], table.with_token(answer.json()["token"]).view()
            assert (view["you"], view["seats"][seat]["name"]) == ([seat], name)


def test_a_join_sent_again_gets_the_same_seat_and_a_second_person_shares_the_token(sit):
    table = sit(game="stacko", seats=[OPEN] * 3).with_token(None)
    first, *again = map(ok, at_once(*[lambda: table.post("join", name="Bo", key="first key")] * 4))
    assert again == [first] * 3
    device = table.with_token(first["token"])
    for _ in range(2):
        assert ok(device.post("join", name="Cy", seat=2, key="second key")) == {"seat": 2, "token": device.token}
    assert device.view()["you"] == table.guest("Cy", key="second key").view()["you"] == [0, 2]
    assert refusal(table.post("join", name="Di", seat=0)) == (409, "seat-taken")
    assert refusal(table.post("join", name="Di", seat=3)) == (422, "no-such-seat")
    assert refusal(table.post("join", name=" ")) == (422, "bad-setup")
    assert refusal(table.post("join", name="Di", key="1")) == (422, "bad-request")


def test_a_join_makes_no_move_stale(sit):
    host = sit(record=stacko(), seats=HOST_AND_OPEN)
    host.guest()
    assert ok(host.post("moves", version=0, move="1b-a"))["revision"] == 2


@pytest.mark.parametrize("wrong", [{"clock": 4}, {"clock": 3601}, {"seats": [{"open": True, "name": "Bo"}] * 2}])
def test_a_bad_clock_or_seat_is_refused(http, wrong):
    assert refusal(http.post("/api/tables", json={"game": "stacko", "seats": PEOPLE, **wrong})) == (422, "bad-request")


def test_the_host_gives_an_open_seat_to_a_bot_for_good(sit):
    host = sit(game="stacko", seats=[OPEN, OPEN])
    guest = host.guest(seat=1)
    assert refusal(guest.post("seats/0", bot="easy")) == (403, "not-host")
    assert refusal(host.post("seats/1", bot="easy")) == (409, "present")
    assert refusal(host.with_token(None).post("seats/0", bot="easy")) == (403, "bad-token")
    for _ in range(2):
        seat = ok(host.post("seats/0", bot="easy"))["seats"][0]
        assert seat == {"name": "Bot (easy)", "bot": "easy", "open": False, "stand_in": None}
    assert guest.wait_for_bots()["movers"][0] == 0
    assert refusal(host.post("seats/0", bot="random")) == (409, "seat-taken")
    assert refusal(host.post("seats/0", bot=None)) == (403, "not-your-seat")


def test_a_bot_stands_in_for_someone_who_left_until_they_return(sit):
    host = sit(record=stacko(), seats=HOST_AND_OPEN)
    guest = host.guest()
    with host.events() as socket:
        with guest.live() as tab:
            receive(tab)
        assert refusal(host.post("seats/1", bot="easy")) == (409, "present")
        receive_until(socket, event="presence", seats=[0])
        assert ok(host.post("seats/1", bot="easy"))["seats"][1]["stand_in"] == "easy"
        assert host.play("1b-a")["bot_to_move"] == "easy"
        receive_until(socket, movers=[0, 1])
    assert ok(host.take_back())["moves"] == []
    assert ok(guest.post("seats/1", bot=None))["seats"][1]["stand_in"] is None
    assert host.play("1b-a")["bot_to_move"] is None
    assert guest.play("2b-b")["movers"] == [0, 1]


def test_a_clock_that_runs_out_lets_a_bot_make_that_one_move(sit):
    host = sit(record=stacko(), seats=HOST_AND_OPEN, clock=5)
    by_hand = sit(game="stacko", options={"mode": "hands"}, seats=PEOPLE, clock=5)
    assert refusal(by_hand.post("lease", runner="tab")) == (409, "no-bot-to-move")
    with host.live() as socket, by_hand.live() as other:
        assert receive(socket)["clock"] == {"seconds": 5, "left_ms": None}
        host.guest()
        running = receive(socket)
        assert TypeAdapter(View).validate_python(running, strict=True) == running
        assert 0 < running["clock"]["left_ms"] <= 5000
        moved = receive_until(socket, movers=[0])
        assert (moved["bot_to_move"], moved["clock"]["left_ms"] > 0) == (None, True)
        receive_until(other, bot_to_move="easy", version=0)
    assert refusal(by_hand.post("touch", version=0, place="1b", drawn=True)) == (409, "out-of-time")
    assert ok(by_hand.post("lease", runner="tab"))["level"] == "easy"


@pytest.mark.parametrize("body", [{}, {"version": 1}])
def test_two_people_who_press_rematch_start_one_game(sit, body):
    host = sit(record=stacko(), seats=HOST_AND_OPEN, clock=600)
    guest = host.guest()
    code = ok(guest.post("resign"))["code"]
    answers = at_once(*(lambda who=who: who.post("rematch", first=1, **body) for who in (host, guest)))
    views = [ok(answer) for answer in answers]
    assert [(view["game_number"], view["you"], view["code"]) for view in views] == [(2, [1], code), (2, [0], code)]
    assert views[0]["clock"]["left_ms"] > 0
