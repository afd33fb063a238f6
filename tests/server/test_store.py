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

import teeter
from teeter.service.tables import Clock, Denied, Seat, Table, seating
from teeter.server import recent
from teeter.server.db.engine import open_database
from teeter.service.errors import Refused
from teeter.server.db.schema import metadata
from teeter.server.db.store import SqlStore
from teeter.server.tables import Tables
from tests.server.client import PEOPLE, Sitting, at_once, ok, refusal, stacko


@pytest.fixture
def own_http(own_server):
    # No connection is kept, since the server will not be.
    limits = httpx.Limits(max_keepalive_connections=0)
    with httpx.Client(base_url=own_server.url, timeout=30, limits=limits, trust_env=False) as client:
        yield client


def two_people():
    return Table(teeter.load(stacko()), (Seat("Ada", 0), Seat("Bo", 0)))


def play(tables, table_id, token, version, move):
    return tables.change(table_id, token, version, move, lambda table, holder: table.play(holder, move))[0].table


def test_the_migrations_build_the_schema(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        if engine.dialect.name == "sqlite":
            assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_two_servers_on_one_database_agree(engine):
    one, other = Tables(SqlStore(engine)), Tables(SqlStore(engine))
    start, token = one.create(two_people())
    other.get(start.id)
    play(one, start.id, token, 0, "1b-a")
    assert play(other, start.id, token, 0, "1b-a").version == 1
    with pytest.raises(Refused, match="version 1, not 0"):
        play(other, start.id, token, 0, "2b-a")
    assert not other.store.swap(start.id, start.table, start.table.play(0, "2b-a"))
    play(other, start.id, token, 1, "2b-b")
    assert list(one.get(start.id)[0].table.game.moves) == ["1b-a", "2b-b"]


def test_what_a_server_remembers_never_decides(engine):
    one, other = Tables(SqlStore(engine)), Tables(SqlStore(engine))
    start, token = one.create(Table(teeter.load(stacko()), (Seat("Ada", 0, stand_in="easy"), Seat("Bo", 0))))
    other.get(start.id, token)
    one.swap(start, seating.reclaim(start.table, 0, 0))
    assert play(other, start.id, token, 0, "1b-a").version == 1
    now = one.get(start.id)[0]
    one.swap(now, seating.give_to_bot(now.table, 1, 1, "easy", present=[]))
    with pytest.raises(Denied, match="standing in"):
        play(other, start.id, token, 1, "2b-b")


def test_of_servers_that_race_for_a_bots_turn_or_a_clock_one_wins(engine):
    servers = [Tables(SqlStore(engine)) for _ in range(6)]
    late = Table(teeter.load(stacko()), (Seat("Ada", 0), Seat("Bo", 1)), clock=Clock(60, deadline=time.time() - 1))
    table_id = servers[0].create(late)[0].id
    assert servers[1].store.due(time.time()) == [table_id]
    steps = []
    for _ in range(3):
        steps += filter(None, at_once(*(lambda server=server: server.advance(table_id) for server in servers)))
    assert sorted(step.table.revision for step in steps) == [1, 2]
    assert servers[0].get(table_id)[0].table.game.movers == [0]
    assert (servers[0].store.due(time.time()), servers[0].store.due(time.time() + 61)) == ([], [table_id])


def test_a_code_that_is_in_use_is_drawn_again(engine, monkeypatch):
    monkeypatch.setattr("teeter.server.tables.new_code", iter(["BBBBBB", "BBBBBB", "CCCCCC"]).__next__)
    tables = Tables(SqlStore(engine))
    made = [tables.create(two_people())[0] for _ in range(2)]
    assert [tables.store.table_with_code(code) for code in ("BBBBBB", "CCCCCC")] == [table.id for table in made]


def test_only_old_tables_are_deleted_and_with_all_their_rows(engine):
    tables = Tables(SqlStore(engine))
    (old, old_token), (used, token) = tables.create(two_people()), tables.create(two_people())
    play(tables, old.id, old_token, 0, "1b-a")
    then = datetime.now(UTC)
    play(tables, used.id, token, 0, "1b-a")
    assert [tables.store.delete_some(moment) for moment in (then - timedelta(hours=1), then, then)] == [0, 1, 0]
    for read in (tables.get, tables.store.load):
        with pytest.raises(Refused, match="no such table"):
            read(old.id)
    with engine.connect() as connection:
        names = ("tables", "tokens", "games", "moves", "receipts")
        rows = [connection.scalar(sa.select(sa.func.count()).select_from(metadata.tables[name])) for name in names]
    assert rows == [1] * len(names)


def test_idle_tables_leave_memory_and_come_back(engine, monkeypatch):
    now = [0.0]
    tables = Tables(SqlStore(engine))
    tables.recent = recent.Recent(lambda: now[0])
    monkeypatch.setattr(recent, "TABLES_IN_MEMORY", 2)
    ids = crowded_out, idle, used = [tables.create(two_people())[0].id for _ in range(3)]
    assert tables.recent.get(crowded_out) is None
    now[0] = recent.IDLE_SECONDS + 1
    tables.get(used)
    assert tables.recent.get(idle)
    tables.recent.forget_idle()
    assert [table_id for table_id in ids if tables.recent.get(table_id)] == [used]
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
        waiting, token = Tables(SqlStore(engine)).create(Table(teeter.load(stacko("1b-a")), seats))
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
