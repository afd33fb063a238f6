import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.client import ok, receive, stacko


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        receive(socket)
    return closed.value.rcvd.code


def test_the_first_message_says_who_is_watching(sit):
    table = sit(record=stacko())
    holders = [json.dumps({"token": table.token}), json.dumps(table.token), table.token]
    watchers = ["", "null", "{}", '{"token": null}', '{"token": ""}', "wrong", '"\\ud800"']
    for greeting in holders + watchers:
        with table.live(greeting) as socket:
            held = greeting in holders
            assert receive(socket) == {**table.view(), "you": [0, 1] if held else [], "host": held}


def test_each_change_is_pushed_once_to_everyone(sit):
    table = sit(record=stacko())
    with table.live() as player, table.live("") as watcher:
        receive(player), receive(watcher)
        views = [table.play("1b-a")]
        ok(table.post("moves", version=0, move="1b-a"))
        views += [ok(table.post(route)) for route in ("takeback", "resign", "rematch")]
        assert [receive(player) for _ in views] == views
        assert [receive(watcher)["version"] for _ in views] == [1, 2, 3, 4]


def test_each_bots_move_is_a_view_of_its_own(sit):
    table = sit(game="stacko", options={"match": "off"}, seats=[{"name": "Ada"}, *[{"bot": "random"}] * 3])
    with table.live() as socket:
        receive(socket)
        table.play("1b-a")
        assert [receive(socket)["movers"] for _ in range(4)] == [[0], [0, 1], [0, 1, 2], [0, 1, 2, 3]]


def test_an_unknown_table_closes_the_socket(sit):
    table = sit(record=stacko())
    table.path = "/api/tables/nothing"
    with table.live() as socket:
        assert close_code(socket) == 4404


@pytest.mark.parametrize(
    ("greeting", "code"),
    [("{", 4400), ('{"token": 5}', 4400), (b"\xff", 4400), ('{"a":' + "[" * 1000, 4400), ("x" * 5000, 1009)],
    ids=["cut short", "a number", "not text", "deep", "long"],
)
def test_a_bad_greeting_closes_the_socket(sit, greeting, code):
    with sit(record=stacko()).live(greeting) as socket:
        assert close_code(socket) == code
