"""`teeter backup` and `teeter restore`, and the lock that tells whether a database is in use."""

import os
import re
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from teeter.cli import app
from teeter.server.db.engine import open_database
from tests.released.data import RELEASES
from tests.server.client import Sitting, at_once, stacko


def teeter(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def done(*arguments):
    result = teeter(*arguments)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def files(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def refused(folder, *arguments):
    """The one sentence of a command that has changed nothing in the folder."""
    before = files(folder)
    result = teeter(*arguments)
    assert (result.exit_code, result.stdout, files(folder)) == (2, "", before)
    [line] = result.stderr.splitlines()
    return line


def kept_by(output):
    return Path(re.search(r"is now (.*)\.$", output)[1])


def execute(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)
    return file


def dump(file):
    with closing(sqlite3.connect(file)) as database:
        return sorted(database.iterdump())


def released(file, release=RELEASES[0]):
    return execute(file, "PRAGMA synchronous = OFF;" + (release / "database.sql").read_text(encoding="utf-8"))


@pytest.fixture
def database(tmp_path):
    with open_database(str(released(tmp_path / "teeter.db"))):
        return tmp_path / "teeter.db"


def test_a_backup_in_play_is_restored_and_the_later_moves_are_kept(start, tmp_path):
    server, backup = start(), tmp_path / "backup.db"
    table, busy = Sitting(server.http, record=stacko()), Sitting(server.http, record=stacko())
    table.play("1b-a")
    said, _ = at_once(lambda: done("backup", backup, "--db", server.database), busy.play_out)
    assert said == f"Backed up 2 games and 0 classes from {server.database} to {backup}.\n"
    table.play("2b-b")
    assert "has it open. Stop that first" in teeter("restore", backup, "--db", server.database).stderr
    table.play("3b-c")

    server.kill()
    kept = kept_by(done("restore", backup, "--db", server.database))
    server.start()
    assert table.view()["moves"] == ["1b-a"]
    assert table.play("2a-c")["version"] == 2
    server.stop()
    done("restore", kept, "--db", server.database)
    server.start()
    assert table.view()["moves"] == ["1b-a", "2b-b", "3b-c"]
    assert server.errors == ""


def test_a_second_server_on_one_file_is_told_and_still_serves(start):
    first = start()
    second = start(database=first.database)
    assert (first.errors, second.errors.count("Another Teeter server")) == ("", 1)
    assert Sitting(first.http, record=stacko()).through(second.http).play("1b-a")["version"] == 1


def test_backups_into_a_folder_get_names_of_their_own(database, tmp_path, monkeypatch):
    folder = tmp_path / "kopie żółte 100% #1?"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for where in ([], [folder], [f"{folder}/"]):
        done("backup", *where, "--db", f"sqlite:///{database}")
    made = list(folder.iterdir())
    assert [(dump(file), file.stat().st_mode & 0o777) for file in made] == [(dump(database), 0o600)] * 3
    done("restore", made[0], "--db", "new/teeter.db")
    assert dump("new/teeter.db") == dump(database)


@pytest.mark.parametrize(
    ("target", "cause"),
    [("teeter.db", "already exists"), ("typo/", "no folder"), ("typo/b.db", "no such file"), ("x" * 300, "too long")],
    ids=lambda text: text[:16],
)
def test_a_backup_is_not_written_to_a_wrong_place(database, tmp_path, target, cause):
    assert cause in refused(tmp_path, "backup", f"{tmp_path}/{target}", "--db", database)


def test_a_database_that_nobody_has_used_is_not_backed_up(tmp_path):
    with open_database(str(tmp_path / "unused.db")):
        pass
    assert "no table and no class" in refused(tmp_path, "backup", tmp_path, "--db", tmp_path / "unused.db")


def test_a_host_whose_database_is_elsewhere_is_told_of_the_flag(tmp_path):
    assert "If the server has a --db" in refused(tmp_path, "backup", tmp_path, "--db", tmp_path / "missing.db")


def test_a_backup_that_does_not_fit_leaves_nothing(database, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    command = [sys.executable, "-B", "-m", "teeter", "backup", tmp_path, "--db", database]
    ended = subprocess.run(command, preexec_fn=small_disk, capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stderr.count("\n"), list(tmp_path.iterdir())) == (2, 1, [database])
    assert ended.stderr.startswith(f"Cannot write {tmp_path}")


def cut_short(file):
    os.truncate(released(file), file.stat().st_size // 2)


def lose_a_page(file):
    with released(file).open("r+b") as opened:
        opened.seek(-4096, os.SEEK_END)
        opened.write(bytes(4096))


UNUSABLE = {
    "no such file": lambda file: None,
    "it is a folder": Path.mkdir,
    "it is empty": Path.touch,
    "not a database": lambda file: file.write_text("shopping list " * 100),
    "not a Teeter database": lambda file: execute(file, "CREATE TABLE notes (text)"),
    "is damaged": cut_short,
    "it is damaged": lambda file: os.truncate(released(file), file.stat().st_size - 1),
    "damaged": lose_a_page,
}
UNOPENABLE = {
    "newer Teeter": lambda file: execute(released(file), "UPDATE alembic_version SET version_num = '9999'"),
    r"damaged\.": lambda file: execute(released(file), "UPDATE games SET head = substr(head, 2)"),
    "no such table: moves": lambda file: execute(released(file), "DROP TABLE moves"),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_bad_database_is_not_backed_up(tmp_path, cause):
    UNUSABLE[cause](bad := tmp_path / "bad.db")
    assert re.match(f"Cannot back up {bad}: .*{cause}", refused(tmp_path, "backup", tmp_path, "--db", bad))


@pytest.mark.parametrize("cause", UNUSABLE | UNOPENABLE)
def test_a_bad_backup_is_not_restored(database, tmp_path, cause):
    (UNUSABLE | UNOPENABLE)[cause](bad := tmp_path / "bad.db")
    assert re.match(f"Cannot restore {bad}: .*{cause}", refused(tmp_path, "restore", bad, "--db", database))


def test_a_restore_is_not_written_to_a_wrong_place(database, tmp_path):
    assert "the backup itself" in refused(tmp_path, "restore", database, "--db", database)
    assert "a folder" in refused(tmp_path, "restore", database, "--db", tmp_path)
    for memory in (":memory:", "sqlite://"):
        assert "plain path" in refused(tmp_path, "restore", database, "--db", memory)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_an_older_backup_is_restored_as_it_is_so_that_its_own_release_can_open_it(database, tmp_path, release):
    backup = released(tmp_path / "old.db", release)
    done("restore", backup, "--db", database)
    assert dump(database) == dump(backup)


@pytest.mark.parametrize("left", [{"": b"garbage" * 99}, {"-wal": b"moves"}, {"": b"", "-wal": b"moves"}])
def test_what_is_left_of_a_broken_database_is_kept(database, tmp_path, left):
    for ending, content in left.items():
        Path(tmp_path, f"broken.db{ending}").write_bytes(content)
    kept = str(kept_by(done("restore", database, "--db", tmp_path / "broken.db"))).removesuffix("-wal")
    assert {ending: Path(kept + ending).read_bytes() for ending in left} == left
    assert dump(tmp_path / "broken.db") == dump(database)


def test_a_restored_database_keeps_its_link_owner_and_mode(database, tmp_path):
    owner = os.geteuid() or 4321
    os.chown(database, owner, -1)
    database.chmod(0o640)
    (link := tmp_path / "link.db").symlink_to(database)
    done("restore", released(tmp_path / "old.db"), "--db", link)
    assert (link.readlink(), database.stat().st_uid, database.stat().st_mode & 0o777) == (database, owner, 0o640)


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_postgresql_is_left_to_its_own_tools(tmp_path, command, tool):
    advice = refused(tmp_path, command, tmp_path / "backup", "--db", "postgresql://ada:secret@127.0.0.1/teeter")
    assert tool in advice
    assert "secret" not in advice
