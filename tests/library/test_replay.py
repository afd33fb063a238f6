import json

import pytest
import typer
from typer.testing import CliRunner

from teeter.cli.replay import replay
from tests.library.samples import vectors

app = typer.Typer()
app.command()(replay)
GOOD = vectors("stacko")[0]["record"]


def run(*arguments, given=None):
    return CliRunner().invoke(app, arguments, input=given, catch_exceptions=False)


@pytest.mark.parametrize("game", ["angles", "stacko"])
def test_one_verdict_a_line(game, tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text("\r\n".join(json.dumps(vector["record"]) for vector in vectors(game)), encoding="utf-16")
    result = run(str(path), "--json")
    assert list(map(json.loads, result.stdout.splitlines())) == [vector["expect"] for vector in vectors(game)]
    assert result.exit_code == 1


def test_a_verdict_in_words():
    result = run("-", given=json.dumps(GOOD | {"players": ["[red]Ada", "Bo"]}))
    assert result.stdout == "Stacko, 20 moves: [red]Ada to move, with 13 moves to choose from.\n"
    assert result.exit_code == 0


def test_an_unreadable_record_stops_the_run():
    result = run("-", "--json", given=json.dumps(GOOD) + "\n{}\n")
    assert json.loads(result.stdout)["ok"]
    assert result.stderr == "standard input, line 2, field “format”: The record lacks this field.\n"
    assert result.exit_code == 2


def test_a_files_name_cannot_drive_the_terminal():
    result = run("\x1b[2J.json")
    assert (result.exit_code, result.stderr) == (2, "\\x1b[2J.json: There is no such file.\n")
