import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import teeter
from teeter.cli import app


def run(out, *flags, game="stacko", bots="easy,random", games=6):
    arguments = ["match", game, "--bots", bots, "--games", games, "--jobs", 1, "--out", out, "--json", *flags]
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.fixture
def whole(out):
    """The summary and the file of a match that was never stopped."""
    return run(out, "--seed", 5).stdout, out.read_text()


def test_a_file_cut_anywhere_is_finished_to_the_same_bytes(out, whole):
    summary, text = whole
    first = text.index("\n")
    for size in (0, 1, 2, first - 1, first, first + 1, first + 2, *range(50, len(text), 311), len(text)):
        out.write_text(text[:size])
        assert (run(out, "--seed", 5).stdout, out.read_text()) == whole, size
    assert json.loads(summary)["games"] == 6


def test_the_seed_comes_from_the_file_and_more_games_can_follow(out, whole):
    out.unlink()
    run(out, "--seed", 5, games=3)
    assert (run(out).stdout, out.read_text()) == whole


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("cut", [0, 9])
def test_a_file_saved_on_windows_goes_on_in_its_own_form(out, whole, encoding, cut):
    saved = "\r\n" + whole[1].replace("\n", "\r\n")
    start = "".join(saved.splitlines(keepends=True)[:4]).encode(encoding)
    out.write_bytes(start[: len(start) - cut])
    assert (run(out).stdout, out.read_bytes()) == (whole[0], saved.encode(encoding))


@pytest.mark.parametrize(
    ("flags", "changes", "cause"),
    [
        (["--seed", 6], {}, "seed was 5, not 6"),
        ([], {"game": "angles"}, "stacko, not angles"),
        ([], {"bots": "random,easy"}, "bots were easy,random"),
        (["--option", "match=off"], {}, "match was standard, not off"),
        (["--option", "levels=9"], {}, "deal"),
        ([], {"games": 5}, "--games 6 or more"),
    ],
)
def test_another_match_is_refused(out, whole, flags, changes, cause):
    result = run(out, *flags, **changes)
    assert (result.exit_code, out.read_text()) == (2, whole[1])
    assert cause in result.stderr and out.name in result.stderr


@pytest.mark.parametrize(
    "spoil",
    [
        lambda lines: [*lines[:2], "my notes"],
        lambda lines: [lines[0], "{}\n", lines[1]],
        lambda lines: [lines[0], lines[2]],
        lambda lines: [lines[0][:50] + "\n", lines[1]],
        lambda lines: [json.dumps(json.loads(lines[0]), indent=1), "\n"],
        lambda lines: [json.dumps(json.loads(lines[0]) | {"moves": []})],
    ],
)
def test_anything_else_is_refused(out, whole, spoil):
    out.write_text(text := "".join(spoil(whole[1].splitlines(keepends=True))))
    result = run(out, "--seed", 5)
    assert (result.exit_code, out.read_text(), out.name in result.stderr) == (2, text, True)


@pytest.mark.parametrize(("first", "then"), [(3, 6), (6, 3), (3, 4)])
def test_a_match_with_another_top_floor_is_refused(tmp_path, first, then):
    out = tmp_path / "short.jsonl"
    assert run(out, "--option", f"floors={first}", game="angles").exit_code == 0
    assert f"floors was {first}, not {then}" in run(out, "--option", f"floors={then}", game="angles").stderr


def warnings(result):
    assert result.exit_code == 0
    return [line for line in result.stderr.splitlines() if line.startswith("Warning")]


def test_a_changed_bot_of_ones_own_is_warned_of_even_with_nothing_left_to_play(out, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source, bots = tmp_path / "mine.py", "mine:bot,easy"
    source.write_bytes(b"def bot(view):\n    return view.legal_moves()[0]\n")
    run(out, bots=bots, games=1)
    source.write_bytes(source.read_bytes().replace(b"\n", b"\r\n"))
    assert warnings(run(out, bots=bots, games=2)) == []
    source.write_text("def bot(view): return view.legal_moves()[-1]")
    for games in (2, 3, 4):
        [warning] = warnings(run(out, bots=bots, games=games))
        assert "2 of the games" in warning and "another version of mine:bot" in warning
    source.unlink()
    assert warnings(run(out, bots=bots, games=4)) == []


def test_a_searching_level_is_warned_of_when_its_source_changes(out, tmp_path, monkeypatch):
    flags, bots = ("--option", "levels=3"), "medium,easy"
    run(out, *flags, bots=bots, games=1)
    copy = shutil.copytree(Path(teeter.bots.__file__).parent, tmp_path / "bots", ignore=lambda *_: ["__pycache__"])
    monkeypatch.setattr(teeter.bots, "__file__", str(copy / "__init__.py"))
    assert warnings(run(out, *flags, bots=bots, games=2)) == []
    (copy / "stacko/search/tree.py").write_text("")
    [warning] = warnings(run(out, *flags, bots=bots, games=3))
    assert "2 of the games" in warning and "medium of another release" in warning
