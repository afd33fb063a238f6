import json
import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest
from typer.testing import CliRunner

import teeter
from teeter.cli import app
from teeter.matches.match import Match
from tests.released import missing_bot
from tests.servers import wait_until

BOTS = """
import os, pickle, random, subprocess, sys, time
from pathlib import Path
print("loading")

class Fresh:
    def __init__(self, seed=0):
        self.rng, self.seen = random.Random(seed), -1
    def choose(self, view):
        assert len(view.moves) > self.seen, "used for a second game"
        self.seen = len(view.moves)
        return self.rng.choice(view.legal_moves())

instance = Fresh()
def factory(seed): return Fresh(seed)
def function(view): return print("thinking") or random.choice(view.legal_moves())
def unordered(view): return set(view.legal_moves()).pop()
class Mute: pass
number = 3

class SlowStart(Fresh):
    def __init__(self):
        super().__init__()
        time.sleep(2.2)

def spoiler(view):
    count = Path("count")
    count.write_text(count.read_text() + "x" if count.exists() else "")
    return [
        lambda: 1 / 0, lambda: 1 / 0, lambda: sys.exit(3), lambda: os._exit(1), lambda: print("hello"),
        lambda: time.sleep(600), lambda: None, lambda: "pass", lambda: "15a-a",
    ][len(count.read_text())]()

def spy(view):
    import gc, teeter.angles.rules, teeter.core.history, teeter.matches.match
    secrets = teeter.core.history.BaseGame, teeter.angles.rules.Position, teeter.matches.match.Match
    assert not [found for found in gc.get_objects() if issubclass(type(found), secrets)]
    assert "987654321" not in repr([sys.argv, os.environ])
    return view.legal_moves()[0]

def stuck(view):
    subprocess.Popen(["sleep", "600"])
    Path(f"stuck-{os.getpid()}").touch()
    return sum(range(10**15))  # Never lets another thread run.
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "Mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)


def run(game, bots, *flags):
    return CliRunner().invoke(app, ["match", game, "--bots", bots, "--json", *map(str, flags)])


def test_every_kind_of_bot_is_fresh_and_seeded_in_each_game(tmp_path):
    bots = "Mine:Fresh,Mine:instance,Mine:factory,Mine.py:function"
    for jobs in (1, 2):
        result = run("stacko", bots, "--games", 8, "--seed", 1, "--jobs", jobs, "--out", jobs)
        assert json.loads(result.stdout)["forfeits"] == []
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_each_fault_forfeits_one_game_and_is_told_once(tmp_path):
    result = run("stacko", "Mine:spoiler,easy", "--games", 9, "--jobs", 1, "--move-seconds", 2, "--out", "out")
    summary = json.loads(result.stdout)
    causes = {"raised": 2, "exited": 1, "crashed": 1, "timeout": 1, "no-move": 3, "illegal": 1}
    assert {row["cause"]: row["games"] for row in summary["forfeits"]} == causes
    assert [row["wins"] for row in summary["bots"]] == [0, 9]
    assert len(result.stderr.splitlines()) == len(causes)
    assert "game 1: it raised ZeroDivisionError: division by zero (Mine.py, line" in result.stderr
    games = [teeter.load(json.loads(line)) for line in (tmp_path / "out").read_text().splitlines()]
    assert [game.end for game in games] == [{"seat": number % 2, "reason": "forfeit"} for number in range(9)]
    assert run("stacko", "Mine:spoiler,easy", "--games", 9, "--out", "out").stdout == result.stdout


def test_a_bot_that_keeps_moves_in_a_set_repeats(tmp_path, monkeypatch):
    for hashing in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", hashing)
        run("stacko", "Mine:unordered,easy", "--games", 2, "--seed", 1, "--jobs", 1, "--out", hashing)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_a_file_is_loaded_though_a_module_has_its_name(tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/random.py").write_text("def choice(view): return view.legal_moves()[0]")
    assert json.loads(run("stacko", "bots/random.py:choice,easy", "--games", 1).stdout)["forfeits"] == []


def test_starting_is_not_a_move():
    assert json.loads(run("stacko", "Mine:SlowStart,easy", "--games", 1, "--move-seconds", 2).stdout)["forfeits"] == []


def test_a_bots_process_holds_nothing_hidden():
    result = run("angles", "Mine:spy", "--games", 1, "--option", "hand=pile", "--seed", 987654321)
    assert json.loads(result.stdout)["forfeits"] == []


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("nowhere:Bot", "No module named 'nowhere'"),
        ("elsewhere/Mine.py:Fresh", "no file elsewhere/Mine.py"),
        ("Mine:fresh", "no attribute 'fresh'"),
        ("Mine:Mute", "no method `choose`"),
        ("Mine:number", "no class, function or object"),
        ("Mine:", "module:Name"),
    ],
)
def test_a_bad_path_is_one_sentence(tmp_path, path, cause):
    result = run("stacko", f"{path},easy", "--out", "out")
    [line] = result.stderr.splitlines()
    assert (result.exit_code, cause in line, (tmp_path / "out").exists()) == (2, True, False)


def test_long_paths_make_names_that_fit_and_differ():
    players = Match("stacko", tuple(f"{start}.{'x' * 50}:Bot" for start in "abcdefghij"), 1).deal(0).players
    assert (len(set(players)), max(map(len, players)), players[0][-7:]) == (10, 40, "x:Bot 1")


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_leaves_no_process_and_says_how_to_resume(tmp_path, jobs):
    flags = f"match stacko --bots Mine:stuck,easy --jobs {jobs} --move-seconds 600 --out out"
    with subprocess.Popen([sys.executable, "-m", "teeter", *flags.split()], stdout=-1, stderr=-1, text=True) as match:
        try:
            wait_until(lambda: len([*tmp_path.glob("stuck-*")]) == jobs, "the bots", 120)
            family = psutil.Process(match.pid).children(recursive=True)
            os.kill(match.pid, signal.SIGINT)
            output, errors = match.communicate(timeout=60)
        finally:
            match.kill()
    assert (match.returncode, output) == (130, "")
    assert "again to resume from out" in errors and "Traceback" not in errors
    wait_until(lambda: not any(map(alive, family)), "every process to end")


def test_a_miss_forfeits_and_is_not_played(tmp_path):
    shutil.copy(missing_bot.__file__, tmp_path)
    result = run("angles", "missing_bot:miss_first,random", "--games", 2, "--jobs", 1, "--out", "out")
    assert json.loads(result.stdout)["forfeits"] == [{"bot": "missing_bot:miss_first", "cause": "illegal", "games": 2}]
    assert "is a miss" in result.stderr
    assert [len(json.loads(line)["moves"]) for line in (tmp_path / "out").read_text().splitlines()] == [0, 1]
