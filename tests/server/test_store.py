import math
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import httpx
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from cachetools import TTLCache

import teeter
from teeter.server.db.engine import open_database
from teeter.server.db.schema import metadata
from teeter.server.db.store import SqlStore
from teeter.service.errors import Refused
from teeter.service.tables import Clock, Seat, Table, saved
from teeter.service.tables.saved import SavedTables
from tests.server.client import PEOPLE, Sitting, at_once, ok, refusal, stacko
from tests.service.helpers import tables_on


@pytest.fixture
def own_http(own_server):
    # No connection is kept, since the server will not be.
    limits = httpx.Limits(max_keepalive_connections=0)
    with httpx.Client(base_url=own_server.url, timeout=30, limits=limits, trust_env=False) as client:
        yield client


def two_people():
    return Table(teeter.load(stacko()), (Seat("Ada", 0), Seat("Bo", 0)))


def play(tables, table_id, token, version, move):
    tables.move(table_id, token, {"version": version, "move": move})


def test_the_migrations_build_the_schema(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        if engine.dialect.name == "sqlite":
            assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_of_servers_that_race_for_a_bots_turn_or_a_clock_one_wins(engine):
    servers = [tables_on(SqlStore(engine)) for _ in range(6)]
    for server in servers:
        server._audience.here.add(0)
    late = Table(teeter.load(stacko()), (Seat("Ada", 0), Seat("Bo", 1)), clock=Clock(60, deadline=time.time() - 1))
    table_id = servers[0].saved.add(late)[0].id
    assert servers[1].saved.store.due(time.time()) == [table_id]
    steps = []
    for _ in range(3):
        steps += filter(None, at_once(*(lambda server=server: server.advance(table_id) for server in servers)))
    assert sorted(step.table.revision for step in steps) == [1, 2]
    assert servers[0].saved.get(table_id)[0].table.game.movers == [0]
    assert (servers[0].saved.store.due(time.time()), servers[0].saved.store.due(time.time() + 61)) == ([], [table_id])


def test_only_old_tables_are_deleted_and_with_all_their_rows(engine):
    tables = tables_on(SqlStore(engine))
    (old, old_token), (used, token) = tables.saved.add(two_people()), tables.saved.add(two_people())
    play(tables, old.id, old_token, 0, "1b-a")
    then = datetime.now(UTC)
    play(tables, used.id, token, 0, "1b-a")
    moments = then - timedelta(hours=1), then, then
    assert [tables.saved.store.delete_old_tables(moment) for moment in moments] == [0, 1, 0]
    for read in (tables.saved.get, lambda table_id: tables.saved.record(table_id, 1)):
        with pytest.raises(Refused, match="no such table"):
            read(old.id)
    with engine.connect() as connection:
        names = ("tables", "tokens", "games", "moves", "receipts")
        rows = [connection.scalar(sa.select(sa.func.count()).select_from(metadata.tables[name])) for name in names]
    assert rows == [1] * len(names)


def test_idle_tables_leave_memory_and_come_back(engine, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(saved, "TTLCache", lambda _size, seconds: TTLCache(2, seconds, lambda: now[0]))
    tables = SavedTables(SqlStore(engine))
    ids = crowded_out, idle, used = [tables.add(two_people())[0].id for _ in range(3)]
    assert tables.cached(crowded_out) == (None, None)
    now[0] = saved.IDLE_SECONDS - 1
    tables.get(used)
    assert tables.cached(idle)[0]
    now[0] += 2
    tables.forget_idle()
    assert [table_id for table_id in ids if tables.cached(table_id)[0]] == [used]
    assert [tables.get(table_id)[0].id for table_id in ids] == ids


@pytest.mark.parametrize("location", ["sqlite://", ":memory:"])
def test_a_database_in_memory_works(location):
    with open_database(location) as engine:
        assert SqlStore(engine).due(math.inf) == []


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
        waiting, token = SavedTables(SqlStore(engine)).add(Table(teeter.load(stacko("1b-a")), seats))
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
