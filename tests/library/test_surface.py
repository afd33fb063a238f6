"""Whatever is public must be kept for good, so a name becomes public only by being added here."""

import pytest

import teeter
import teeter.envs

SHARED = {"name", "players", "options", "moves", "movers", "end", "to_move", "over", "winners", "legal_moves", "key"}
OWN = {"angles": {"filled", "cubes"}, "stacko": {"levels", "demand", "safe_moves"}}


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_the_modules():
    errors = {"BadArgument", "BadMove", "BadRecord", "IllegalMove", "TeeterError"}
    kinds = {"AnglesGame", "AnglesView", "StackoGame", "StackoView"}
    assert (
        set(teeter.__all__) == {"Game", "View", "bot", "load", "new", "solve", "Solution", "Analysis"} | kinds | errors
    )
    assert set(teeter.envs.__all__) == {"Batch", "encoding_for", "pettingzoo_env"}


@pytest.mark.parametrize(("name", "options"), [("angles", {}), ("stacko", {}), ("stacko", {"mode": "hands"})])
def test_games_views_and_bots(name, options):
    game = teeter.new(name, **options)
    assert public(game) == SHARED | OWN[name] | {"hidden", "play", "resign", "renamed", "at", "view", "record"}
    assert public(game.view(0)) == SHARED | OWN[name] | {"seat", "board", "sample"}
    assert public(teeter.bot("easy")) == {"choose", "analyse"}
