import json
from collections import Counter

import pytest
from typer.testing import CliRunner

import teeter
from teeter.cli import app


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*flags, bots="random,easy,random", games=4, jobs=1, command="league"):
    arguments = [command, "stacko", "--bots", bots, "--games", games, "--jobs", jobs, "--seed", 5, *flags]
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_every_pair_plays_each_deal_from_both_seats_and_the_table_counts_the_records(tmp_path):
    summary = json.loads(run("--out", "out", "--json").stdout)
    records = [json.loads(line) for line in (tmp_path / "out").read_text().splitlines()]
    assert summary["games"] == len(records) == 12
    assert list(Counter(tuple(record["players"]) for record in records).values()) == [2] * 6
    for first, second in zip(records[::2], records[1::2], strict=True):
        assert (first["setup"], first["players"]) == (second["setup"], second["players"][::-1])
    assert len({str(record["setup"]) for record in records}) == 6

    games = map(teeter.load, records)
    beaten = Counter((game.players[game.winners[0]], game.players[1 - game.winners[0]]) for game in games)
    rows = summary["bots"]
    assert beaten == Counter({(row["bot"], other): wins for row in rows for other, wins in row["against"].items()})
    assert [row["wins"] for row in rows] == sorted((sum(row["against"].values()) for row in rows), reverse=True)
    assert all(row["low"] < row["elo"] < row["high"] and row["score"] == row["wins"] / 8 for row in rows)


def test_a_league_cut_short_or_extended_on_two_processes_gives_the_same(tmp_path):
    out = tmp_path / "out"
    whole = run("--out", out).stdout, out.read_text()
    for size in range(0, len(whole[1]), 1500):
        out.write_text(whole[1][:size])
        assert (run("--out", out).stdout, out.read_text()) == whole
    out.unlink()
    run("--out", out, games=2)
    assert (run("--out", out, jobs=2).stdout, out.read_text()) == whole
    assert "give --games 4 or more" in run("--out", out, games=2).stderr


def test_only_two_bots_play_the_same_games_in_a_league_and_a_match():
    run("--out", "two", bots="easy,random", command="match")
    assert "holds 4 of 4 games" in run("--out", "two", bots="easy,random").stderr
    run("--out", "three", command="match")
    assert "a match and a league cannot share a file" in run("--out", "three").stderr


def test_a_bot_that_loses_every_game_is_rated_and_named_in_full(tmp_path):
    (tmp_path / "mine.py").write_text("def always_fails_at_its_first_move(view): return 1 / 0")
    name = "mine:always_fails_at_its_first_move"
    lines = run(bots=f"{name},easy,random").stdout.splitlines()
    assert lines[4].split()[:2] + lines[4].split()[-4:] == ["3", name, "0.0%", "0", "0", "-"]
    assert lines[-2:] == [
        f"{name} lost every game, so its true rating may be far lower.",
        f"Forfeits by {name} (raised): 8",
    ]


@pytest.mark.parametrize(
    ("changes", "cause"), [({"bots": "easy"}, "two or more"), ({"games": 3}, "even"), ({"bots": "easy,you"}, "you")]
)
def test_bad_arguments_are_named(changes, cause):
    result = run(**changes)
    assert (result.exit_code, cause in result.stderr) == (2, True)
