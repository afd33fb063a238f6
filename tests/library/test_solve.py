import json

import pytest
import typer
from typer.testing import CliRunner

import teeter
from teeter.cli.solve import solve
from tests.library.samples import vectors

app = typer.Typer()
app.command()(solve)
WON, LOST = (teeter.new("stacko", ["[red]Ada", "Bo"], 1, match="off", levels=levels) for levels in (2, 3))
PERFECT = teeter.load(vectors("angles")[-1]["record"])


def run(games, *options):
    given = "\n".join(json.dumps(game if isinstance(game, dict) else game.record()) for game in games)
    return CliRunner().invoke(app, ["-", *options], input=given, catch_exceptions=False)


def answers(result):
    return list(map(json.loads, result.stdout.splitlines()))


def test_one_answer_a_record():
    result = run([WON, LOST, teeter.new("angles", seed=1)], "--json", "--seconds", "0.001")
    assert [(answer["value"], sorted(answer)) for answer in answers(result)] == [
        (value, ["best", "value"]) for value in ("win", "loss", "unknown")
    ]
    assert result.exit_code == 0


def test_answers_in_words():
    won, lost = (answer["best"] for answer in answers(run([WON, LOST], "--json")))
    assert run([WON, LOST, WON.resign(0)]).stdout.splitlines() == [
        f"Stacko, 0 moves: [red]Ada, to move, wins with {won}.",
        f"Stacko, 0 moves: [red]Ada, to move, loses against best play; try {lost}.",
        "Stacko, 0 moves: over, won by Bo.",
    ]


def test_finished_games():
    result = run([WON.resign(0), PERFECT], "--json")
    assert answers(result) == [
        {"value": "unknown", "best": None, "reason": "game-over", "winners": [1]},
        {"blocks": 24, "proven": True, "line": []},
    ]
    assert result.exit_code == 0


def test_angles_alone():
    game = PERFECT.at(22)
    [answer] = answers(run([game], "--json"))
    assert (answer["blocks"], answer["proven"]) == (24, True)
    assert run([game]).stdout == f"Angles, 22 moves: the best score is 24, with {' '.join(answer['line'])}.\n"
    for move in answer["line"]:
        game = game.play(move)
    assert len(game.moves) == 24


def test_angles_for_two():
    game, bot = teeter.new("angles", seed=1), teeter.bot("random", 1)
    while not game.over:
        game = game.play(bot.choose(game))
    late = game.at(len(game.moves) - 1)
    [answer] = answers(run([late], "--json"))
    assert answer["value"] == "win"
    assert answer["best"] in late.legal_moves()


@pytest.mark.parametrize(
    ("game", "reason", "words"),
    [
        (teeter.new("stacko", 3), "too-many-players", "this one has 3"),
        (teeter.new("angles", 4), "too-many-players", "this one has 4"),
        (teeter.new("stacko", mode="hands"), "hands", "physics decides"),
    ],
)
def test_a_game_that_is_not_for_the_solver_is_refused_and_the_run_goes_on(game, reason, words):
    result = run([game, WON], "--json")
    refused, solved = answers(result)
    assert (refused, solved["value"]) == ({"value": "unknown", "best": None, "reason": reason}, "win")
    assert result.stderr.startswith("standard input, line 1: ")
    assert words in result.stderr
    assert words in run([game]).stdout
    assert result.exit_code == 2


def test_a_refused_move_gets_its_verdict():
    result = run([WON.record() | {"moves": ["2a-a"]}, WON], "--json")
    refused, solved = answers(result)
    assert (refused, solved["value"]) == ({"ok": False, "ply": 1, "reason": "too-high"}, "win")
    assert result.exit_code == 1


def test_an_unreadable_record_stops_the_run():
    result = run([WON, {}, WON], "--json")
    assert len(answers(result)) == 1
    assert result.stderr == "standard input, line 2, field “format”: The record lacks this field.\n"
    assert result.exit_code == 2


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_bad_seconds(seconds):
    result = run([WON], "--seconds", seconds)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "seconds" in result.stderr
