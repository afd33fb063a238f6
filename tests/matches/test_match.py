import json

import pytest
from scipy.stats import binomtest
from typer.testing import CliRunner

import teeter
from teeter.cli import app
from teeter.matches.match import Match


def run(*arguments):
    return CliRunner().invoke(app, ["match", *map(str, arguments)])


def test_each_deal_is_played_from_every_seat():
    match = Match("stacko", ("easy", "random", "random"), seed=1)
    games = [match.deal(number) for number in range(4)]
    assert [game.players[0] for game in games] == ["easy", "random 1", "random 2", "easy"]
    setups = [game.record()["setup"] for game in games]
    assert setups[0] == setups[1] == setups[2] != setups[3]


@pytest.mark.parametrize("game", [["stacko"], ["angles", "--option", "hand=pile"]])
def test_a_seed_gives_the_same_records_on_any_number_of_processes(tmp_path, game):
    outputs = []
    for jobs in (1, 2):
        out = tmp_path / f"{jobs}.jsonl"
        result = run(*game, "--bots", "easy,random", "--games", 21, "--seed", 5, "--jobs", jobs, "--out", out, "--json")
        outputs.append((result.stdout, out.read_text()))
    assert outputs[0] == outputs[1]

    summary, games = json.loads(outputs[0][0]), [teeter.load(json.loads(line)) for line in outputs[0][1].splitlines()]
    wins = sum(game.players[game.winners[0]] == "easy" for game in games)
    interval = binomtest(wins, 21).proportion_ci(method="wilson")
    easy = summary["bots"][0]
    assert (len(games), easy["wins"], summary["bots"][1]["wins"]) == (21, wins, 21 - wins)
    assert (easy["low"], easy["high"]) == pytest.approx(tuple(interval), abs=1e-4)
    assert summary["first_seat"]["wins"] == sum(game.winners == [0] for game in games)


def test_alone_the_score_is_the_blocks_placed():
    result = run("angles", "--bots", "random", "--games", 100, "--seed", 1, "--jobs", 1, "--json")
    assert json.loads(result.stdout)["blocks"]["mean"] == pytest.approx(17.2, abs=0.4)


def test_the_scores_in_words():
    lines = run("stacko", "--bots", "Easy, easy", "--games", 2, "--seed", 1, "--jobs", 1).stdout.splitlines()
    assert lines[0] == "Stacko, seed 1, games: 2"
    assert [line.split()[:2] for line in lines[2:]] == [["easy", "1"], ["easy", "2"], ["first", "seat"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess", "--bots", "easy,easy"], "chess"),
        (["stacko", "--bots", "easy,genius"], "genius"),
        (["stacko", "--bots", "easy"], "players"),
        (["stacko", "--bots", "easy,easy", "--option", "mode=hands"], "hands"),
        (["stacko", "--bots", "easy,easy", "--option", "seed=1"], "NAME=VALUE"),
        (["stacko", "--bots", "easy,easy", "--out", "no/such/folder.jsonl"], "folder.jsonl"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    result = run(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_file_of_records_is_never_overwritten(tmp_path):
    out = tmp_path / "kept.jsonl"
    out.write_text("precious")
    assert run("stacko", "--bots", "easy,easy", "--out", out).exit_code == 2
    assert out.read_text() == "precious"
