import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner

from teeter.cli import app

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize("game", ["stacko", "angles"])
def test_own_bot_plays_a_match(monkeypatch, game):
    monkeypatch.chdir(EXAMPLES)
    result = CliRunner().invoke(app, f"match {game} --bots own_bot:Lowest,random --games 4 --seed 1 --jobs 1 --json")
    summary = json.loads(result.stdout)
    assert (summary["games"], summary["bots"][0]["bot"], summary["forfeits"]) == (4, "own_bot:Lowest", [])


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
