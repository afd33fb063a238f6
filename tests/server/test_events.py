import asyncio
import json
import time

import pytest

import teeter
from teeter.server.live.events import Hand
from teeter.server.live.send_queue import BACKLOG, SendQueue
from teeter.service.tables import Seat, Snapshot, Table
from tests.server.client import HOST_AND_OPEN, drain, receive, receive_until, say, stacko

BY_HAND = {"game": "stacko", "options": {"mode": "hands"}}


def events(socket, kind):
    return [message for message in drain(socket) if message.get("event") == kind]


@pytest.fixture
def three(sit):
    """The sockets of the host, who is to move, of a guest and of a watcher."""
    table = sit(**BY_HAND, seats=HOST_AND_OPEN)
    with table.events() as host, table.guest().events() as guest, table.with_token(None).events() as watcher:
        for socket in (watcher, guest, host, watcher, guest):
            drain(socket)
        yield host, guest, watcher


def test_presence_counts_every_socket_and_a_reconnect_does_not_show(sit):
    host = sit(record=stacko(), seats=HOST_AND_OPEN)
    with host.events() as socket:
        assert receive(socket)["you"] == [0]
        assert receive(socket) == {"event": "presence", "seats": [0], "host": True, "watchers": 0}
        guest, watcher = host.guest(), host.with_token(None)
        receive_until(socket, seats=[0, 1])
        with guest.live() as tab:
            receive(tab)
            for _ in range(2):
                with guest.live() as second_tab, watcher.live() as watching:
                    receive(second_tab), receive(watching)
            assert receive(socket) == {"event": "presence", "seats": [0, 1], "host": True, "watchers": 1}
            assert receive(socket) == {"event": "presence", "seats": [0, 1], "host": True, "watchers": 0}
            host.play("1b-a")
            assert receive(tab)["moves"] == ["1b-a"]


def test_reactions_come_from_seats_and_not_too_often(three):
    _, guest, watcher = three
    say(watcher, "reaction", name="wow")
    assert drain(watcher) == []
    for _ in range(20):
        say(guest, "reaction", name="nice", seat=0, text="hello")
    heard = drain(guest)
    assert 5 <= len(heard) < 10
    assert drain(watcher) == heard == [{"event": "reaction", "seat": 1, "name": "nice"}] * len(heard)


def test_only_the_movers_hand_is_shown_and_only_to_the_others(three):
    host, guest, watcher = three
    for socket in (guest, watcher):
        say(socket, "hand", ply=0, data=[1])
        assert drain(socket) == []
    hand = {"event": "hand", "ply": 0, "data": [1, -2.5, 1e-7, 1766638000123] * 112 + [0, 0]}
    host.send(json.dumps({**hand, "text": "hello"}))
    assert (drain(host), drain(guest), drain(watcher)) == ([], [hand], [hand])


def test_any_token_may_show_a_bots_hand(sit):
    table = sit(**BY_HAND, seats=[{"bot": "easy"}, {"name": "Ada"}])
    with table.events() as runner, table.with_token(None).events() as watcher:
        for socket, data in ((watcher, [1]), (runner, [2])):
            say(socket, "hand", ply=0, data=data)
            assert events(socket, "hand") == []
        assert events(watcher, "hand") == [{"event": "hand", "ply": 0, "data": [2]}]


def test_nothing_else_passes_and_the_socket_lives_on(three):
    host, guest, _ = three
    data = ['["hi"]', "[NaN]", "[1e999]", f"[{'9' * 400}]", "[true]", "[[1]]", '"hi"', str([0] * 451), "[" * 5000]
    hands = [f'{{"event":"hand","ply":0,"data":{text}}}' for text in data]
    others = ['{"event":"hand","ply":"hi","data":[]}', '{"event":"reaction","name":"hi"}', '{"event":"presence"}']
    for message in (*hands, *others, '{"event":[]}', "hi", "", b"\xff", "[]"):
        host.send(message)
    assert (drain(host), drain(guest)) == ([], [])


def test_a_hand_is_held_to_its_rate(three):
    host, guest, watcher = three
    started, shown = time.monotonic(), 0
    for number in range(200):
        say(host, "hand", ply=0, data=[number])
        drain(host)
        shown += len(drain(guest))
    drain(watcher)
    assert 20 <= shown <= 21 + 20 * (time.monotonic() - started)


@pytest.mark.parametrize("number", [-1.2345678901234567e-100, -1234567890123456.8, -0.00012345678901234567])
def test_the_longest_hand_fits_a_relayed_message(number):
    text = Hand(event="hand", ply=2**31 - 1, data=[number] * 450).text()
    assert len(json.dumps({"kind": "hand", "text": text})) < 7000
    assert json.loads(text)["data"] == pytest.approx([number] * 450, rel=1e-6, abs=0)


def test_a_slow_reader_is_left_the_newest_of_each_kind_in_order():
    game, seats, queue = teeter.load(stacko()), (Seat("Ada"), Seat("Bo")), SendQueue(None, events=True)
    for version in range(100):
        queue.put("hand", json.dumps({"version": f"hand {version}"}))
        queue.put("view", Snapshot("t", Table(game, seats, version)))
    queue.end("no-such-table")
    left = [json.loads(text)["version"] for text in iter(lambda: asyncio.run(queue.get()), None)]
    assert left == [*range(100 - BACKLOG["view"], 99), "hand 99", 99]
