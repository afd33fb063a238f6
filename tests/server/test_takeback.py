import pytest

from tests.server.client import HOST_AND_OPEN, at_once, ok, refusal, stacko

NONE_WAITING = {"possible": True, "agreed": [], "asked_by": None}


@pytest.fixture
def pair(sit):
    host = sit(record=stacko("1b-a", "2b-b", "3b-c"), seats=HOST_AND_OPEN)
    return host, host.guest()


def test_consent_returns_to_before_the_askers_move(pair):
    host, guest = pair
    asked = ok(guest.take_back())
    assert (asked["version"], asked["takeback"]) == (0, {"possible": True, "agreed": [1], "asked_by": 1})
    granted = ok(host.take_back())
    assert (granted["moves"], granted["version"], granted["takeback"]) == (["1b-a"], 1, NONE_WAITING)


def test_a_refusal_a_withdrawal_or_a_move_drops_the_request(pair):
    host, guest = pair
    for who in pair:
        ok(host.take_back())
        assert ok(who.take_back(decline=True))["takeback"] == NONE_WAITING
    ok(host.take_back())
    assert ok(guest.post("moves", version=0, move="1a!"))["takeback"] == NONE_WAITING
    assert refusal(guest.post("takeback", version=0)) == (409, "stale-version")


@pytest.mark.parametrize("keys", [(), ("version",), ("version", "revision")])
def test_double_clicks_and_late_retries_take_back_once(pair, keys):
    sent = []
    for who in pair:
        body = {key: who.view()[key] for key in keys}
        sent.append(lambda who=who, body=body: ok(who.post("takeback", **body)))
        at_once(*[sent[-1]] * 4)
    for again in sent * 2:
        view = again()
        assert (view["moves"], view["takeback"]) == (["1b-a", "2b-b"], NONE_WAITING)


@pytest.mark.parametrize("keys", [(), ("version",), ("version", "revision")])
def test_a_late_retry_is_no_consent_to_a_later_request(pair, keys):
    host, guest = pair
    body = {key: host.view()[key] for key in keys}
    ok(host.post("takeback", **body))
    ok(guest.take_back(decline=True))
    ok(guest.take_back())
    assert ok(host.post("takeback", **body))["takeback"]["agreed"] == [1]
    assert ok(host.take_back())["moves"] == ["1b-a"]


def test_nobody_answers_a_request_that_they_have_not_seen(pair):
    host, guest = pair
    seen = {key: host.view()[key] for key in ("version", "revision")}
    ok(guest.take_back())
    for decline in (False, True):
        assert refusal(host.post("takeback", decline=decline, **seen)) == (409, "stale-version")
    assert host.view()["takeback"]["agreed"] == [1]


def test_consent_that_crosses_a_withdrawal_asks_for_nothing(pair):
    host, guest = pair
    asked = ok(host.take_back())
    ok(host.take_back(decline=True))
    late = guest.post("takeback", version=asked["version"], revision=asked["revision"])
    assert (refusal(late), host.view()["takeback"]) == ((409, "stale-version"), NONE_WAITING)


def test_a_player_who_hands_their_seat_to_a_bot_is_not_asked(sit):
    # It is the host's turn before and after, so the bot never moves.
    host = sit(record=stacko("1b-a", "2b-b"), seats=HOST_AND_OPEN)
    assert ok(host.guest().post("seats/1", bot="easy"))["seats"][1]["stand_in"] == "easy"
    assert ok(host.take_back())["moves"] == []
