"""A database that is full or gone gives 503, keeps what was answered, and play goes on afterwards."""

import resource
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from teeter.server.db.engine import UnusableDatabase, open_database
from teeter.server.http.threads import THREADS
from tests.server.client import Sitting, ok, receive, refusal, stacko
from tests.servers import Postgres, wait_until


def started_table(server):
    table = Sitting(server.http, record=stacko())
    table.play("1b-a")
    return table


def assert_refused(table):
    for answer in (
        table.post("moves", version=1, move="2b-b"),
        table.http.post("/api/tables", json={"record": stacko()}),
    ):
        assert refusal(answer) == (503, "store-unavailable")
        assert answer.headers["Retry-After"]


def assert_resumes(server, table):
    assert table.view()["moves"] == ["1b-a"]
    ok(table.post("moves", version=1, move="2b-b"))
    server.kill()
    server.start()
    assert table.view()["moves"] == ["1b-a", "2b-b"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the files of a running process")
def test_an_sqlite_file_that_cannot_grow(start):
    """Filling a real disk would take a mount. Under this limit too, the system writes what fits and then refuses."""
    server = start()
    table = started_table(server)
    usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    room = Path(f"{server.database}-wal").stat().st_size + 1000
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
    assert_refused(table)
    assert table.view()["version"] == 1
    assert "disk" in server.errors
    assert refusal(server.http.get("/healthz")) == (503, "store-unavailable")
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
    assert server.http.get("/healthz").status_code == 200
    assert_resumes(server, table)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the files of a running process")
def test_a_full_disk_is_reported_before_anybody_plays(start):
    server = start()
    room = Path(f"{server.database}-wal").stat().st_size + 1000
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    assert refusal(server.http.get("/healthz")) == (503, "store-unavailable")


def test_moves_that_wait_for_another_programs_lock_hold_up_no_read(start):
    server = start()
    tables = [started_table(server) for _ in range(THREADS + 4)]
    with closing(sqlite3.connect(server.database)) as other, ThreadPoolExecutor(len(tables)) as players:
        other.execute("BEGIN IMMEDIATE")
        moves = [players.submit(table.post, "moves", version=1, move="2b-b") for table in tables]
        for table in tables:
            assert table.view()["version"] == 1
        with tables[0].live() as live:
            assert receive(live)["version"] == 1
        assert not any(move.done() for move in moves)
        other.rollback()
        assert [ok(move.result())["version"] for move in moves] == [2] * len(tables)


def test_a_postgres_that_takes_no_writes(start, postgres):
    """This is how managed hosts stop a database whose disk is nearly full."""
    server = start(database=postgres.new_database())
    table = started_table(server)
    name = server.database.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    postgres.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
    assert_refused(table)
    assert "read-only" in server.errors
    assert refusal(server.http.get("/healthz")) == (503, "store-unavailable")
    postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    assert_resumes(server, table)


def test_a_postgres_that_crashes_and_comes_back(start):
    with Postgres() as postgres:
        database = postgres.new_database()
        server, other = start(database=database), start(database=database)
        table = started_table(server)
        table.http = other.http
        with table.live() as live:
            table.http = server.http
            receive(live)
            postgres.stop()
            assert_refused(table)
            assert refusal(server.http.get("/healthz")) == (503, "store-unavailable")
            postgres.start()
            assert_resumes(server, table)
            wait_until(lambda: receive(live)["version"] == 2, "the other process to catch up")
        assert Postgres.PASSWORD not in server.errors + other.errors


@pytest.mark.parametrize("whole_folder", [False, True])
def test_an_sqlite_file_that_is_moved_away_and_back(start, tmp_path, whole_folder):
    file = tmp_path / "data" / "teeter.db"
    server = start(database=file)
    table = started_table(server)
    moved = file.parent if whole_folder else file
    moved.rename(tmp_path / "away")
    assert_refused(table)
    assert refusal(server.http.get("/healthz")) == (503, "store-unavailable")
    assert server.http.head("/healthz").status_code == 503
    assert "teeter.db was moved, deleted or replaced" in server.errors
    assert not moved.exists()
    (tmp_path / "away").rename(moved)
    assert_resumes(server, table)
    assert server.http.head("/healthz").status_code == 200


def test_an_sqlite_file_that_is_moved_just_before_a_stop_holds_every_move(start, tmp_path):
    server = start()
    table = started_table(server)
    server.database.rename(tmp_path / "away.db")
    server.stop()
    table.http = start(database=tmp_path / "away.db").http
    assert table.view()["moves"] == ["1b-a"]


def test_no_new_database_is_made_over_the_log_of_one_that_is_away(start, tmp_path):
    server = start()
    table = started_table(server)
    server.kill()
    server.database.rename(tmp_path / "away.db")
    with pytest.raises(UnusableDatabase, match=r"teeter\.db-wal"), open_database(str(server.database)):
        pass
    assert not server.database.exists()
    (tmp_path / "away.db").rename(server.database)
    server.start()
    assert_resumes(server, table)


@pytest.mark.parametrize("ends", [["-wal"], ["-shm"], ["-wal", "-shm"]])
def test_the_files_beside_it_are_deleted(start, ends):
    server = start()
    table = started_table(server)
    for end in ends:
        Path(f"{server.database}{end}").unlink()
    assert_refused(table)
    server.kill()
    server.start()
    assert_resumes(server, table)


def test_a_deleted_sqlite_file_is_restored_from_a_backup(start, tmp_path):
    server = start()
    table = started_table(server)
    with closing(sqlite3.connect(server.database)) as database:
        database.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
    for file in server.database.parent.glob("teeter.db*"):
        file.unlink()
    assert_refused(table)
    (tmp_path / "backup.db").rename(server.database)
    assert_refused(table)
    server.restart()
    assert_resumes(server, table)


def test_a_connection_that_could_only_read_is_not_kept(tmp_path):
    """A file's mode does not bind root, so the connection is made read-only in another way."""
    write = sa.text("UPDATE alembic_version SET version_num = version_num")
    with open_database(str(tmp_path / "teeter.db")) as engine:
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA query_only = ON")
        with pytest.raises(sa.exc.OperationalError, match="readonly"), engine.begin() as connection:
            connection.execute(write)
        with engine.begin() as connection:
            assert connection.execute(write).rowcount == 1
