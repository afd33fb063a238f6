"""The level `medium`, and the estimates that come from its search."""

import random
from itertools import product

import pytest

import teeter
from teeter.angles.geometry import CARDS
from teeter.bots import medium
from teeter.bots.coach import estimate
from teeter.bots.uniform import safe
from tests.library.samples import forces_win, play_out
from tests.library.test_loading import run

ANGLES = [
    ("angles", players, {"hand": hand, "stuck": stuck})
    for players, hand, stuck in product([1, 2, 3, 4], ["spread", "pile"], ["pass", "out"])
]
STACKO = [("stacko", *case) for case in [(2, {}), (3, {"match": "symbols"}), (10, {"match": "off", "levels": 6})]]
BY_HAND = [("stacko", players, {"mode": "hands", "levels": 5}) for players in (1, 2)]


@pytest.mark.parametrize(("name", "players", "options"), ANGLES + STACKO + BY_HAND, ids=str)
def test_every_estimate_is_a_legal_move_with_a_reason_and_no_proof(name, players, options):
    game = teeter.new(name, players, 1, **options)
    while not game.over:
        advice = estimate(game.view(None))
        assert advice.best in game.legal_moves()
        assert advice.reason and not advice.proved
        assert all(0 <= chance <= 1 for chance in advice.chances)
        if players > 1:
            assert sum(advice.chances) == pytest.approx(1 if name == "angles" else players - 1)
        elif name == "angles":
            assert len(game.moves) < advice.outlook.blocks <= advice.outlook.most == len(CARDS)
            assert not advice.outlook.proved
        if options.get("mode") != "hands":
            assert advice.best in (safe(game.legal_moves()) or game.legal_moves())
        game = game.play(advice.best)


@pytest.mark.parametrize("players", [1, 2, 4])
def test_the_hidden_order_changes_nothing(players):
    game = teeter.new("angles", players, 7, hand="pile")
    record = game.record()
    piles = record["setup"]["hands"]
    record["setup"]["hands"] = [pile[:1] + piles[seat - 1][:0:-1] for seat, pile in enumerate(piles)]
    other = teeter.load(record)
    assert other != game and other.view(0).board() == game.view(0).board()
    assert medium.assess(game.view(0), random.Random(0)) == medium.assess(other.view(0), random.Random(0))


@pytest.mark.parametrize("name", ["angles", "stacko"])
def test_it_finds_the_win_near_the_end(name):
    ends = [play_out(teeter.new(name, seed=seed), teeter.bot("random", seed)) for seed in range(12)]
    games = [end.at(len(end.moves) - 2) for end in ends]
    won = [game for game in games if forces_win(game, game.to_move)]
    assert won
    for game in won:
        assert forces_win(game.play(teeter.bot("medium", 0).choose(game)), game.to_move)


@pytest.mark.parametrize("name", ["angles", "stacko"])
def test_it_beats_easy_but_not_always(name):
    wins = 0
    for seed in range(60):
        bots = [teeter.bot("easy", seed)]
        bots.insert(seed % 2, teeter.bot("medium", seed))
        wins += play_out(teeter.new(name, seed=seed // 2), *bots).winners == [seed % 2]
    assert 39 <= wins <= 54


def test_without_numba_and_numpy_it_plays_and_estimates_the_same():
    code = """
import teeter
from teeter.bots.coach import estimate
for name, options in ("stacko", {}), ("angles", {}), ("angles", {"hand": "pile", "stuck": "out"}):
    game, bot = teeter.new(name, seed=1, **options), teeter.bot("medium", 1)
    while not game.over:
        before, game = game, game.play(bot.choose(game))
    print(game.moves, estimate(before.at(9).view(0)))
"""
    assert run("import sys; sys.modules.update(numba=None, numpy=None)" + code) == run(code)


def test_the_coach_and_an_estimate_in_stacko_load_neither_numba_nor_numpy():
    code = """
import sys, teeter, teeter.service.coach
from teeter.bots.coach import estimate
estimate(teeter.new("stacko").view(0))
print({"numba", "numpy"} & sys.modules.keys())
"""
    assert run(code) == "set()"
