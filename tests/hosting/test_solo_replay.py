import json

from typer.testing import CliRunner

import teeter
from teeter.cli import app


def replayed(game):
    return CliRunner().invoke(app, ["replay", "-"], input=json.dumps(game.record())).stdout


def test_stacko_alone_gives_the_height():
    game = teeter.new("stacko", players=1, seed=1, mode="hands", match="off", levels=4).play("1b-a").play("1a!")
    assert replayed(game) == "Stacko, 2 moves: over, at a height of 5 levels.\n"


def test_angles_alone_gives_the_score():
    game = teeter.new("angles", players=1, seed=1)
    while not game.over:
        game = game.play(game.legal_moves()[0])
    blocks = len(game.moves)
    assert replayed(game) == f"Angles, {blocks} moves: over, with a score of {blocks} out of 24.\n"
