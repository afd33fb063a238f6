import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from teeter.server.db.engine import UnusableDatabase, open_database
from tests.server.client import Sitting, receive, stacko


def failure(*flags):
    command = [sys.executable, "-m", "teeter", "serve", "--no-browser", *map(str, flags)]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout) == (1, "")
    [sentence] = ended.stderr.splitlines()
    return sentence


def complaint(location):
    with pytest.raises(UnusableDatabase) as raised, open_database(str(location)):
        pass
    assert "\n" not in str(raised.value)
    return str(raised.value)


def test_a_busy_port_gets_one_sentence_and_no_database(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert failure("--port", port, "--db", tmp_path / "teeter.db").startswith(f"Port {port} is busy")
    assert list(tmp_path.iterdir()) == []


def test_a_corrupt_database_gets_one_sentence_and_is_left_alone(tmp_path):
    file = tmp_path / "notes.db"
    file.write_text("shopping list " * 100)
    assert failure("--port", 0, "--db", file) == f"Cannot use the database {file}: file is not a database."
    assert file.read_text() == "shopping list " * 100


def test_a_database_that_cannot_be_written_is_named(tmp_path):
    file = tmp_path / "new" / "teeter.db"
    with open_database(str(file)):
        pass
    assert "readonly" in complaint(f"sqlite:///file:{file}?mode=ro&uri=true")
    assert "folder cannot be made" in complaint(file / "below" / "teeter.db")
    assert "unable to open" in complaint(tmp_path)


def test_an_empty_log_does_not_stand_in_the_way_of_a_new_database(tmp_path):
    """A read-only backup of a stopped server leaves one behind."""
    (tmp_path / "teeter.db-wal").touch()
    with open_database(str(tmp_path / "teeter.db")):
        assert (tmp_path / "teeter.db").exists()


def test_a_start_waits_for_another_that_is_making_the_database(tmp_path):
    file = tmp_path / "teeter.db"
    with closing(sqlite3.connect(file, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert complaint(f"sqlite:///{file}?timeout=0.1").endswith("database is locked.")
        finishing = threading.Timer(0.5, other.rollback)
        finishing.start()
        try:
            with open_database(str(file)) as engine, engine.connect() as connection:
                assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        finally:
            finishing.join()


def test_a_database_from_a_newer_release_is_refused(tmp_path):
    file = tmp_path / "teeter.db"
    with open_database(f"sqlite:///{file}"), closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Teeter" in complaint(file)


@pytest.mark.parametrize("url", ["nothing://ada:secret@/games", "://ada:secret@", "nothing://ada:secret@here:port/"])
def test_a_bad_url_keeps_its_password(url):
    assert "secret" not in complaint(url)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_is_quiet_even_with_a_socket_open(own_server, how):
    with httpx.Client(base_url=own_server.url, trust_env=False) as http, Sitting(http, record=stacko()).live() as live:
        receive(live)
        assert (own_server.stop(how), own_server.errors) == (0, "")
    assert [file.name for file in own_server.database.parent.glob("teeter.db*")] == ["teeter.db"]


def test_an_idle_connection_outlasts_the_five_seconds_for_which_clients_keep_one(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        for pause in (0, 6):
            time.sleep(pause)
            connection.request("GET", "/healthz")
            assert connection.getresponse().read() == b'{"ok":true}'
