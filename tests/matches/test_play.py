import json
import re
import shlex
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import teeter
from teeter.cli import app


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(arguments, *typed):
    return CliRunner().invoke(app, f"play {arguments}", input="".join(f"{line}\n" for line in typed))


def saved(file):
    return teeter.load(json.loads(file.read_text()))


@pytest.mark.parametrize(
    "arguments",
    [
        "stacko --option levels=4",
        "stacko --bots random,you,easy --option levels=5",
        "stacko --bots you,you --option levels=3",
        "angles --bots you --option floors=3",
        "angles --bots random --option floors=3 --option hand=pile",
    ],
)
def test_typing_each_suggestion_reaches_the_result_however_often_the_game_is_left(tmp_path, arguments):
    typed = []
    while "The game is over" not in (shown := play(f"{arguments} --seed 1 --out game", *typed).stdout):
        typed = re.findall(r"(?:such as|Type) (\S*\d\S*?)(?:, or| to)", shown)[-1:]
        assert typed and "refused" not in shown
    game = saved(tmp_path / "game")
    names = [game.players[seat] for seat in game.winners]
    result = f"The game is over. {'Winners' if len(names) > 1 else 'Winner'}: {', '.join(names)}."
    assert game.over and shown.strip().endswith(result if len(game.players) > 1 else "out of 12.")
    assert [file.name for file in tmp_path.iterdir()] == ["game"]


@pytest.mark.parametrize("name", ["stacko", "angles"])
def test_moves_lists_every_legal_move(tmp_path, name):
    listed = play(f"{name} --out game", "MOVES").stdout.partition("> MOVES\n")[2].partition(">")[0]
    assert sorted(listed.split()) == saved(tmp_path / "game").legal_moves()


def test_a_refused_move_is_explained_and_asked_again():
    shown = play("stacko --seed 1 --option levels=5", "pull\x1b[2J", "5a-a", "", "help", " 1A-a ", "resign").stdout
    assert "is not a move" in shown and "not below the highest full level" in shown and "\x1b" not in shown
    assert "You played 1a-a" in shown and "You resigned." in shown and shown.endswith("Winner: easy.\n")


def test_only_the_top_cards_of_piles_are_shown(tmp_path):
    shown = play("angles --seed 1 --option hand=pile --out game", "moves", "show").stdout.partition("floor 1\n")[2]
    piles = saved(tmp_path / "game").record()["setup"]["hands"]
    assert set(re.findall(r"\b[NESWUD]{2}\b", shown)) == {pile[0] for pile in piles}


@pytest.mark.parametrize("leave", [[], ["quit"]])
def test_a_game_left_without_a_file_is_saved_and_the_printed_command_goes_on(tmp_path, leave):
    (tmp_path / "stacko-1.json").write_text("precious")
    left = play("stacko --seed 1 --option levels=5 --bots random", "1a-a", *leave)
    moves = saved(tmp_path / "stacko-2.json").moves
    assert (left.exit_code, moves[0], (tmp_path / "stacko-1.json").read_text()) == (0, "1a-a", "precious")
    CliRunner().invoke(app, shlex.split(left.stdout.splitlines()[-1])[1:], input="resign\n")
    game = saved(tmp_path / "stacko-2.json")
    assert (game.moves, game.winners) == (moves, [1])


def test_ctrl_c_saves_the_game(tmp_path):
    command = [sys.executable, "-m", "teeter", "play", "stacko", "--seed", "1", "--option", "levels=5"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1, text=True) as process:
        print("1a-a", file=process.stdin, flush=True)
        next(line for line in process.stdout if "You played" in line)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "")
    assert saved(tmp_path / "stacko-1.json").moves[0] == "1a-a"


def test_your_own_bot_plays_and_can_forfeit(tmp_path):
    (tmp_path / "mine.py").write_text("def bot(view): return 1 / 0 if view.moves else '1a-a'")
    shown = play("stacko --bots mine:bot,you --seed 1 --option levels=5 --option match=off", "2a-b").stdout
    assert "mine:bot played 1a-a" in shown and "mine:bot forfeited: it raised ZeroDivisionError" in shown
    assert shown.endswith("Winner: You.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "chess"),
        ("stacko --bots genius", "genius"),
        ("stacko --bots nowhere:Bot", "nowhere"),
        ("stacko --option mode=hands", "hands"),
        ("stacko --out no/such/file", "no/such/file"),
        ("stacko --out notes", "left as it is"),
        ("stacko --out other", "saves as its seed"),
        ("stacko --out game --bots random", "the bots were You,easy"),
        ("stacko --out game --seed 2", "the seed was 1"),
    ],
)
def test_bad_arguments_are_named_and_no_file_changes(tmp_path, arguments, cause):
    play("stacko --seed 1 --out game")
    (tmp_path / "notes").write_text("precious")
    (tmp_path / "other").write_text(json.dumps(teeter.new("stacko").record()))
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    result = play(arguments, "resign")
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
