import json
import runpy
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner

import teeter
from teeter.cli import app
from tests.library.samples import play_out

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize("game", ["stacko", "angles"])
def test_own_bot_plays_a_match(monkeypatch, game):
    monkeypatch.chdir(EXAMPLES)
    result = CliRunner().invoke(app, f"match {game} --bots own_bot:Lowest,random --games 4 --seed 1 --jobs 1 --json")
    summary = json.loads(result.stdout)
    assert (summary["games"], summary["bots"][0]["bot"], summary["forfeits"]) == (4, "own_bot:Lowest", [])


def test_the_tutorial_shows_the_whole_search_bot():
    source = (EXAMPLES / "search_bot.py").read_text(encoding="utf-8")
    assert f"```python\n{source}```" in (EXAMPLES.parent / "docs/programmers/tutorial.md").read_text(encoding="utf-8")
    assert len(source.splitlines()) <= 40
    assert "._" not in source


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), [("stacko", {}), ("angles", {}), ("angles", {"hand": "pile"})])
def test_the_search_bot_plays_every_kind_of_game(game, options):
    search = runpy.run_path(EXAMPLES / "search_bot.py")["Search"](seed=0, playouts=20)
    end = play_out(teeter.new(game, 2, 0, **options), teeter.bot("easy", seed=0))
    game = end.at(len(end.moves) - 6)
    while not game.over:
        game = game.play(search.choose(game.view(game.to_move)))


@pytest.mark.slow
def test_the_search_bot_beats_easy(monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    line = "match stacko --option levels=6 --bots search_bot:Search,easy --games 20 --seed 1 --jobs 1 --json"
    search, easy = json.loads(CliRunner().invoke(app, line).stdout)["bots"]
    assert search["wins"] > easy["wins"]


def table_bot(*arguments):
    command = [sys.executable, "-S", EXAMPLES / "table_bot.py", *arguments]  # -S: with no installed package.
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(("game", "options", "by"), [("stacko", {"levels": 4}, "link"), ("angles", {}, "code")])
def test_table_bot_plays_a_game_to_its_end(server, game, options, by):
    with httpx.Client(base_url=f"{server.url}/api/", trust_env=False, timeout=60) as http:
        seats = [{"open": True}, {"bot": "random"}]
        table = http.post("tables", json={"game": game, "options": options, "seats": seats}).json()["id"]
        code = http.get(f"tables/{table}").json()["code"]
        way = [f"{server.url}/#/table/{table}"] if by == "link" else [server.url, code.lower()]
        played = table_bot(*way)
        view = http.get(f"tables/{table}").json()
    assert (view["over"], view["end"], view["seats"][0]["name"]) == (True, None, "Table bot"), played.stderr
    assert played.stdout == ("I won.\n" if 0 in view["winners"] else "I lost.\n")
    late = table_bot(*way)
    assert (late.returncode, len(late.stderr.splitlines())) == (1, 1)
