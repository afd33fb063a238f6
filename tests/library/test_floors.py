"""The option `floors`: a short game of Angles."""

import random

import pytest

import teeter
from teeter.angles.geometry import numbers, placements
from teeter.bots.coach import advise, estimate
from tests.library.samples import play_out


def top_floor(move):
    return 1 + max(up for _, _, up in placements()[numbers()[move]].cubes)


@pytest.mark.parametrize("floors", [4, "4", " 4 "])
def test_it_shows_as_a_string(floors):
    game = teeter.new("angles", seed=0, floors=floors)
    record = game.record()
    assert game.options["floors"] == game.view(0).options["floors"] == record["options"]["floors"] == "4"
    assert teeter.load(record | {"options": {"floors": floors}}) == game != teeter.new("angles", seed=0)
    assert record["setup"] == teeter.new("angles", seed=0).record()["setup"]


@pytest.mark.parametrize("floors", [6, "6"])
def test_six_does_not_show(floors):
    record = teeter.new("angles", seed=0).record()
    assert "floors" not in record["options"]
    assert teeter.new("angles", seed=0, floors=floors).record() == record
    assert teeter.load(record | {"options": {"floors": floors}}).record() == record


@pytest.mark.parametrize("floors", [2, 7, "7", "many", True, 4.0, [4], 10**5000], ids=range(8))
def test_other_values_are_refused(floors):
    with pytest.raises(teeter.BadArgument, match="floors"):
        teeter.new("angles", floors=floors)
    with pytest.raises(teeter.BadRecord, match="floors"):
        teeter.load(teeter.new("angles").record() | {"options": {"floors": floors}})


@pytest.mark.parametrize("move", ["UN@a1.2", "EN@a1.4", "EU@a1.3", "EN@a1.3=EU"])
def test_a_cube_above_the_top_floor_is_outside(move):
    """That comes before `occupied` and `falls`."""
    with pytest.raises(teeter.IllegalMove) as raised:
        teeter.new("angles", 1, floors=3).play("UE@a1.1").play(move)
    assert raised.value.reason == "outside"


@pytest.mark.parametrize("floors", [3, 4, 5])
def test_the_moves_are_those_of_six_floors_that_stay_low(floors):
    rng = random.Random(floors)
    for seed in range(20):
        short, tall = teeter.new("angles", 1, seed, floors=floors), teeter.new("angles", 1, seed)
        while True:
            low = [move for move in tall.legal_moves() if top_floor(move) <= floors]
            view = short.view(0)
            assert short.legal_moves() == view.legal_moves() == low
            assert set(view.board()["hands"][0]["placeable"]) == {move[:2] for move in low}
            assert short.over == (not low)
            if short.over:
                break
            move = rng.choice(low)
            short, tall = short.play(move), tall.play(move)


@pytest.mark.parametrize("stuck", ["pass", "out"])
def test_a_sample_shows_the_same(stuck):
    for seed in range(12):
        end = play_out(teeter.new("angles", 3, seed, hand="pile", stuck=stuck, floors=3), teeter.bot("random", seed=0))
        for ply in range(len(end.moves) + 1):
            view = end.at(ply).view(None)
            again = view.sample(seed).view(None)
            assert (again.options, again.board(), again.to_move) == (view.options, view.board(), view.to_move)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(("players", "hand"), [(1, "spread"), (1, "pile"), (2, "spread"), (3, "pile")])
def test_bots_finish_it(level, players, hand):
    game = play_out(teeter.new("angles", players, 0, hand=hand, floors=3), teeter.bot(level, seed=0))
    assert max(map(top_floor, game.moves)) == 3


def test_expert_builds_a_perfect_tower_without_the_cards_that_it_missed():
    game = teeter.new("angles", 1, 0, floors=3)
    for card in ["EN", "ES", "NW", "WS", "UE", "NU"]:
        game = game.play(f"{card}@a1.1=NE")
    end = play_out(game, teeter.bot("expert", seed=0))
    assert len(end.view(0).board()["blocks"]) == 12


def test_the_coach_counts_a_full_box_as_perfect():
    game = teeter.new("angles", 1, 0, floors=3)
    advice = advise(game.view(0))
    assert (advice.chances, advice.outlook.most, advice.reason.key) == ((1.0,), 12, "angles-perfect")
    guessed = estimate(game.view(0)).outlook
    assert guessed.blocks <= guessed.most == 12
    assert advise(play_out(game, teeter.bot("expert", seed=0)).view(0)).chances == (1.0,)


def test_pictures_show_the_top_floor():
    short, tall = teeter.new("angles", floors=4), teeter.new("angles")
    assert "The top floor is floor 4" in str(short)
    assert "top floor" not in str(tall)
    assert "floor 4" in short._repr_svg_()
    assert "floor 5" not in short._repr_svg_()
