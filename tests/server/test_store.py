import sqlite3
from contextlib import closing

import httpx
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import teeter
from teeter.play import Seat, Table
from teeter.server.database import open_database
from teeter.server.problems import Refused
from teeter.server.schema import metadata
from teeter.server.store import Store
from teeter.server.tables import Tables
from tests.server.client import PEOPLE, Sitting, ok, refusal, stacko


@pytest.fixture
def engine(tmp_path):
    with open_database(str(tmp_path / "teeter.db")) as opened:
        yield opened


@pytest.fixture
def own_http(own_server):
    # No connection is kept, since the server will not be.
    limits = httpx.Limits(max_keepalive_connections=0)
    with httpx.Client(base_url=own_server.url, timeout=30, limits=limits, trust_env=False) as client:
        yield client


def play(tables, table_id, token, version, move):
    return tables.change(table_id, token, version, move, lambda table, holder: table.play(holder, move))[0].table


def test_the_migrations_build_the_schema(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_two_servers_on_one_database_agree(engine):
    one, other = Tables(Store(engine)), Tables(Store(engine))
    start, token = one.create(Table(teeter.load(stacko()), (Seat("Ada", 0), Seat("Bo", 0))))
    other.get(start.id)
    play(one, start.id, token, 0, "1b-a")
    assert play(other, start.id, token, 0, "1b-a").version == 1
    with pytest.raises(Refused, match="version 1, not 0"):
        play(other, start.id, token, 0, "2b-a")
    assert not other.store.swap(start.id, start.table, start.table.play(0, "2b-a"))
    play(other, start.id, token, 1, "2b-b")
    assert list(one.get(start.id)[0].table.game.moves) == ["1b-a", "2b-b"]


@pytest.mark.parametrize("location", ["sqlite://", ":memory:"])
def test_a_database_in_memory_works(location):
    with open_database(location) as engine:
        assert Store(engine).waiting_for_bots() == []


def test_a_killed_server_goes_on_where_it_was(own_server, own_http):
    taken_back, resigned, unresigned, rematched = tables = [Sitting(own_http, record=stacko()) for _ in range(4)]
    for table in tables:
        table.play("1b-a")
    for table, routes in zip(
        tables, (["takeback"], ["resign"], ["resign", "takeback"], ["resign", "rematch"]), strict=True
    ):
        for route in routes:
            ok(table.post(route))
    taken_back.play("2a-c")
    tables.append(Sitting(own_http, game="angles", options={"hand": "pile"}, seats=PEOPLE))
    tables[-1].play(tables[-1].view()["legal"][0])
    before = [table.view() for table in tables]

    own_server.kill()
    stored = b"".join(file.read_bytes() for file in own_server.database.parent.glob("teeter.db*"))
    assert resigned.id.encode() in stored
    assert resigned.token.encode() not in stored
    own_server.start()

    assert [table.view() for table in tables] == before
    assert ok(unresigned.post("moves", version=0, move="1b-a"))["moves"] == ["1b-a"]
    assert rematched.play_out()["game_number"] == 2


def test_a_bot_whose_turn_was_due_moves_after_a_restart(own_server, own_http):
    own_server.stop()
    with open_database(str(own_server.database)) as engine:
        seats = (Seat("Ada", 0), Seat("Bo", bot="easy"))
        waiting, token = Tables(Store(engine)).create(Table(teeter.load(stacko("1b-a")), seats))
    own_server.start()
    table = Sitting(own_http, record=stacko())
    table.path, table.headers = f"/api/tables/{waiting.id}", {"Authorization": f"Bearer {token}"}
    assert table.wait_for_bots()["movers"] == [0, 1]


def test_a_failed_write_is_reported_whole_and_can_be_sent_again(own_server, own_http):
    table = Sitting(own_http, record=stacko())
    with closing(sqlite3.connect(own_server.database)) as database:
        database.execute("CREATE TRIGGER no_room BEFORE INSERT ON moves BEGIN SELECT RAISE(ABORT, 'no room'); END")
        assert refusal(table.post("moves", version=0, move="1b-a")) == (503, "store-unavailable")
        assert table.view()["version"] == 0
        database.execute("DROP TRIGGER no_room")
    assert ok(table.post("moves", version=0, move="1b-a"))["moves"] == ["1b-a"]
