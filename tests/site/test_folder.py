"""`teeter site` changes only the files that it wrote itself."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from teeter.cli import app
from teeter.site import writing
from teeter.site.folder import Folder, SiteError

FIRST = {"assets/old.js": b"old", "index.html": b"first"}
SECOND = {"assets/new.js": b"new", "index.html": b"second"}


def contents(path):
    files = (file for file in path.rglob("*") if file.is_file() and file.name != ".teeter-site")
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in files}


def test_a_second_run_replaces_the_first_and_keeps_other_files(tmp_path):
    Folder(tmp_path).replace_files(FIRST | {"edited.txt": b"ours"})
    theirs = {"CNAME": b"example.org", "assets/photo.jpg": b"photo", "edited.txt": b"theirs"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    Folder(tmp_path).replace_files(SECOND)
    assert contents(tmp_path) == SECOND | theirs


@pytest.mark.parametrize("name", ["index.html", "assets", ".teeter-site"])
def test_a_file_in_the_way_is_named_and_nothing_is_written(tmp_path, name):
    (tmp_path / name).write_bytes(b"theirs")
    with pytest.raises(SiteError, match=f"{name} is in the way"):
        Folder(tmp_path).replace_files(FIRST)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {name: b"theirs"}


def test_an_edited_file_is_not_overwritten(tmp_path):
    Folder(tmp_path).replace_files(FIRST)
    (tmp_path / "index.html").write_bytes(b"edited")
    with pytest.raises(SiteError, match=r"index\.html"):
        Folder(tmp_path).replace_files(SECOND)
    assert contents(tmp_path) == FIRST | {"index.html": b"edited"}


def test_nothing_is_written_or_deleted_through_a_link(tmp_path):
    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere"
    Folder(out).replace_files(FIRST)
    (out / "assets").rename(elsewhere)
    (out / "assets").symlink_to(elsewhere)
    with pytest.raises(SiteError, match="assets is in the way"):
        Folder(out).replace_files(SECOND)
    Folder(out).replace_files({"index.html": b"alone"})
    assert contents(elsewhere) == {"old.js": b"old"}


@pytest.mark.parametrize("writes", range(4))
def test_a_run_that_was_cut_can_be_repeated(tmp_path, monkeypatch, writes):
    Folder(tmp_path).replace_files(FIRST)
    replace, left = Path.replace, iter(range(writes))

    def replace_until_full(self, target):
        if next(left, None) is None:
            raise OSError("The disk is full.")
        return replace(self, target)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="full"):
        patch.setattr(Path, "replace", replace_until_full)
        Folder(tmp_path).replace_files(SECOND)
    Folder(tmp_path).replace_files({"index.html": b"third"})
    assert contents(tmp_path) == {"index.html": b"third"}


@pytest.fixture
def page(tmp_path, monkeypatch):
    (folder := tmp_path / "page").mkdir()
    for name in ("index.html", "sw.js"):
        (folder / name).write_text("built")
    monkeypatch.setattr(writing, "PAGE", folder)
    return folder


def refusal(out):
    result = CliRunner().invoke(app, ["site", "--out", str(out)])
    assert result.exit_code == 2
    return result.stderr


def test_the_command_names_what_stops_it(page, tmp_path):
    assert "index.html is in the way" in refusal(page)
    assert "The folder cannot be written" in refusal(page / "index.html")
    (page / "index.html").unlink()
    assert "The page has not been built" in refusal(tmp_path / "out")
