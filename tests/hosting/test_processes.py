"""Several server processes on one PostgreSQL."""

import json
import sys
import time
from copy import copy

import pytest

from teeter.server import state
from teeter.server.db.engine import UnusableDatabase, open_database
from teeter.server.live import presence
from teeter.server.live.relay import PostgresRelay
from teeter.service.tables import Table
from tests.hosting.forked import FORKS
from tests.server.client import PATIENCE, Sitting, at_once, receive, stacko
from tests.server.test_classes import Room
from tests.servers import free_port, wait_until


@pytest.fixture
def database(postgres):
    return postgres.new_database()


def through(server, table):
    there = copy(table)
    there.http = server.http
    return there


def hear(socket, **wanted):
    return wait_until(lambda: wanted.items() <= (message := receive(socket)).items() and message, wanted)


def open_with_the_others(location, barrier):
    barrier.wait(PATIENCE)
    with open_database(location):
        pass


def test_many_can_start_at_once_on_an_empty_database(location):
    barrier = FORKS.Barrier(6)
    processes = [FORKS.Process(target=open_with_the_others, args=[location, barrier]) for _ in range(barrier.parties)]
    for process in processes:
        process.start()
    for process in processes:
        process.join(PATIENCE)
    assert [process.exitcode for process in processes] == [0] * barrier.parties


def test_a_class_joins_at_once_whatever_the_default_isolation(start, postgres, database):
    name = database.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'")
    room = Room(start(database=database).http)
    assert len({pupil["token"] for pupil in at_once(*[room.join] * 12)}) == 12


def report_often():
    state.REPORT_SECONDS, presence.TRUSTED_SECONDS, presence.WRITE_SECONDS = 0.3, 2, 0.1


def test_moves_presence_and_reactions_cross_over(start, database):
    one, other = (start(database=database, prepare=report_often) for _ in range(2))
    here = Sitting(one.http, record=stacko())
    there = through(other, here)
    with there.live(json.dumps({"token": None, "events": True})) as watcher:
        hear(watcher, event="presence", seats=[])
        with here.live(json.dumps({"token": here.token, "events": True})) as player:
            hear(watcher, event="presence", seats=[0, 1])
            hear(player, event="presence", watchers=1)
            here.play("1b-a")
            hear(watcher, moves=["1b-a"])
            there.play("2b-b")
            hear(player, moves=["1b-a", "2b-b"])
            player.send(json.dumps({"event": "reaction", "name": "wow"}))
            hear(watcher, event="reaction", name="wow")
            one.kill()
            hear(watcher, event="presence", seats=[])
        assert there.play("3b-c")["version"] == 3


def test_bots_that_two_processes_play_move_once_a_turn(start, database):
    one, other = start(database=database), start(database=database)
    table = Sitting(one.http, game="stacko", seats=[{"bot": "random"}] * 2)
    with through(other, table).live() as live:
        views = [receive(live)]
        while not views[-1]["over"]:
            views.append(receive(live))
    moves = table.view()["moves"]
    assert [view["moves"] for view in views] == [moves[: view["version"]] for view in views]


def think_for_ever():
    Table.play_bot = lambda *_, **__: time.sleep(600)


def tell_nobody():
    PostgresRelay.send = lambda *_: None


def think_for_ever_and_tell_nobody():
    think_for_ever()
    tell_nobody()


def wait_for_the_bots_move(database):
    # Only the database is asked, since a request might itself wake the bot.
    with open_database(database) as engine, engine.connect() as connection:
        wait_until(lambda: connection.exec_driver_sql("SELECT max(ply) FROM moves").scalar() > 1, "the bot")


def test_a_bots_turn_is_played_once_after_its_process_is_killed(start, database):
    doomed = start(database=database, prepare=think_for_ever)
    table = Sitting(doomed.http, record=stacko(), seats=[{"name": "Ada"}, {"bot": "easy"}])
    table.play("1b-a")
    doomed.kill()
    other, third = start(database=database), start(database=database)
    wait_for_the_bots_move(database)
    assert through(third, table).view()["movers"] == through(other, table).view()["movers"] == [0, 1]


def test_a_running_process_takes_that_turn_over_unasked(start, database):
    other, doomed = start(database=database), start(database=database, prepare=think_for_ever_and_tell_nobody)
    table = Sitting(doomed.http, record=stacko(), seats=[{"name": "Ada"}, {"bot": "easy"}])
    table.play("1b-a")
    doomed.kill()
    wait_for_the_bots_move(database)
    assert through(other, table).view()["movers"] == [0, 1]


def test_a_move_whose_process_died_before_telling_of_it_still_arrives(start, database):
    other, doomed = start(database=database), start(database=database, prepare=tell_nobody)
    table = Sitting(doomed.http, record=stacko())
    with through(other, table).live() as live:
        receive(live)
        table.play("1b-a")
        doomed.kill()
        assert receive(live)["moves"] == ["1b-a"]


def complaint(location):
    with pytest.raises(UnusableDatabase) as raised, open_database(location):
        pass
    return str(raised.value)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("postgresql://teeter:secret@127.0.0.1:{port}/postgres", "password authentication failed"),
        ("postgres://teeter@127.0.0.1:{port}/postgres?password=secret", "password authentication failed"),
        ("postgresql://teeter:secret@127.0.0.1:{closed}/postgres", "refused"),
        ("postgresql://teeter:my@secret@127.0.0.1:{port}/postgres", "%40"),
        ("postgresql://teeter:secret/postgres", "neither a URL nor a path"),
        ("postgresql:/teeter:secret@127.0.0.1/postgres", "postgresql://USER"),
        ("host=127.0.0.1 password=secret", "postgresql://USER"),
        ("mysql://teeter:secret@127.0.0.1/games", "must start with"),
    ],
)
def test_a_wrong_url_gets_its_cause_and_keeps_its_password(postgres, written, cause):
    message = complaint(written.format(port=postgres.port, closed=free_port()))
    assert cause in message
    assert "secret" not in message


def test_a_missing_driver_says_what_to_install(postgres, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "pip install 'psycopg[binary]'" in complaint(postgres.url("postgres"))
