"""A release's match files can be resumed today."""

import json
import shutil
from pathlib import Path

import pytest

from tests.released import pins
from tests.released.data import assert_kept, read

WARNINGS = {"fixed": None, "searching": "medium of another release", "own": "an unrecorded version of tests"}


@pytest.fixture(autouse=True)
def root(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])


@pytest.mark.parametrize("name", pins.MATCHES)
def test_a_match_keeps_its_scores_goes_on_and_warns_of_bots_that_can_change(release, tmp_path, capsys, name):
    out = Path(shutil.copy(release / f"match-{name}.jsonl", tmp_path))
    released = out.read_text()
    assert_kept(dict(read(release, "scores"))[name], pins.match(name, out))
    capsys.readouterr()
    assert pins.match(name, out, "--games", "4")["games"] == 4
    assert out.read_text().startswith(released)
    warnings = [line for line in capsys.readouterr().err.splitlines() if line.startswith("Warning")]
    assert [WARNINGS[name] in line for line in warnings] == [True] * bool(WARNINGS[name])


def test_the_fixed_levels_play_the_same_match(release, tmp_path):
    pins.match("fixed", tmp_path / "out")
    assert [json.loads(line) for line in (tmp_path / "out").read_text().splitlines()] == read(release, "match-fixed")
