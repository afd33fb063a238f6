"""One suite for both games, under every option and player count."""

import contextlib
import json
import pickle
import random
from itertools import product
from xml.etree import ElementTree

import pytest

import teeter
from teeter.angles.geometry import move_names
from tests.library.samples import refusal

TABLES = [
    ("stacko", players, {"match": match, "levels": levels})
    for players, match, levels in product(range(2, 11), ("standard", "symbols", "off"), (3, 15))
] + [
    ("angles", players, {"hand": hand, "stuck": stuck, "side": side, "reading": reading})
    for players, hand, stuck, (side, reading) in product(
        range(1, 5), ("spread", "pile"), ("pass", "out"), [("words", "corner"), ("picture", "path")]
    )
]
ENDINGS = ["!", *(f"-{slot}{call}" for slot in "abc" for call in ("", "=R", "=Y", "=G", "=B"))]
EVERY_MOVE = {
    "stacko": [f"{level}{slot}{ending}" for level in range(1, 46) for slot in "abc" for ending in ENDINGS],
    "angles": move_names(),
}


@pytest.fixture(params=list(enumerate(TABLES)), ids=lambda p: "-".join(map(str, [*p[1][:2], *p[1][2].values()])))
def history(request):
    """Every stage of one game between the bots."""
    seed, (name, players, options) = request.param
    games = [teeter.new(name, players, seed, **options)]
    bots = [teeter.bot(level, seed) for level in ("random", "easy", "medium")]
    while not (game := games[-1]).over:
        games.append(game.play(bots[len(games) % len(bots)].choose(game.view(game.to_move))))
    return games


def facts(game):
    return game.to_move, game.legal_moves(), game.over, game.winners, game.moves, game.movers, game.options, game.end


def test_turns_and_views(history):
    last = history[-1]
    assert last.movers == [game.to_move for game in history[:-1]]
    assert (last.to_move, last.legal_moves()) == (None, [])
    assert last.winners
    assert refusal(last, last.moves[0]).reason == "game-over"
    for game in history[:-1]:
        assert game.legal_moves() == sorted(set(game.legal_moves())) != []
        assert game.winners == []
    for game in history:
        view = game.view(game.to_move)
        assert facts(view) == facts(game)
        assert json.loads(json.dumps(view.board())) == view.board()
    assert str(last).endswith(" won")
    assert ElementTree.fromstring(last._repr_svg_()).tag.endswith("svg")


def test_copies_are_the_same_game(history):
    assert len(set(history)) == len(history)
    for ply in (0, len(history) // 2, len(history) - 1):
        game = history[ply]
        saved = json.loads(json.dumps(game.record()))
        for copy in (teeter.load(saved), pickle.loads(pickle.dumps(game)), history[-1].at(ply)):
            assert copy == game
            assert hash(copy) == hash(game)
            assert facts(copy) == facts(game)
            assert copy.view(0).board() == game.view(0).board()
            assert copy.record() == saved


def test_exactly_the_legal_moves_are_accepted(history):
    game = random.Random(len(history)).choice(history[:-1])
    before, accepted = facts(game), []
    for move in EVERY_MOVE[game.name]:
        with contextlib.suppress(teeter.IllegalMove):
            accepted.append(game.play(move).moves[-1])
    assert sorted(accepted) == game.legal_moves()
    assert facts(game) == before


def test_resigning(history):
    game = history[-2]
    ended = game.resign(0, "forfeit")
    assert (ended.over, ended.to_move, ended.legal_moves()) == (True, None, [])
    assert ended.winners == list(range(1, len(game.players)))
    assert ended.record()["end"] == ended.end == {"seat": 0, "reason": "forfeit"}
    assert teeter.load(ended.record()) == ended != game == ended.at(len(ended.moves))
    assert facts(ended.view(None)) == facts(ended)
    assert refusal(ended, history[-1].moves[-1]).reason == "game-over"
    with pytest.raises(teeter.IllegalMove):
        ended.resign(0)
