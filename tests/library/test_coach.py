"""The coach's claims, checked against the rules."""

import pytest

import teeter
from teeter.bots.coach import Advice, advise, settle, turning_point
from teeter.bots.coach.angles import reason as angles_reason
from teeter.bots.coach.stacko import reason as stacko_reason
from teeter.bots.uniform import safe
from tests.library.samples import forces_win, play_out, stacko, vectors
from tests.library.towers import dealt


def blocks(game):
    return {move.partition("-")[0] for move in safe(game.legal_moves())}


def held(game, seat):
    return set(game.view(seat).board()["hands"][seat]["placeable"])


def random_turns(name, games, **options):
    for seed in range(games):
        game, bot = teeter.new(name, 2 + seed % 2, seed, **options), teeter.bot("random", seed)
        while not game.over:
            move = bot.choose(game)
            yield game, move, (game := game.play(move))


@pytest.mark.parametrize("match", ["standard", "off"])
def test_every_reason_for_a_stacko_move_is_true(match):
    seen = set()
    for game, move, after in random_turns("stacko", 30, match=match, levels=7):
        key, params = stacko_reason(game.view(game.to_move), move)
        seen.add(key)
        assert (key == "all-topple") == after.over
        if key in ("stacko-stuck", "stacko-few"):
            assert (params["seat"], params.get("count", 0)) == (after.to_move, len(blocks(after)))
            assert after.to_move != game.to_move
        elif key == "stacko-again":
            assert (after.to_move, len(blocks(after))) == (game.to_move, params["count"])
        elif key in ("only-move", "stacko-plain"):
            assert len(blocks(game)) == params.get("count", 1)
        elif key == "stacko-spare":
            assert move.partition("-")[0][:-1] in {block[:-1] for block in blocks(after)}
    assert len(seen) >= 5


def test_the_reason_names_the_colour_that_holds_the_tower_up():
    game = stacko("Y1 Y1 Y1\nB2 B2 B2\nR3 R4 R3")
    assert stacko_reason(game.view(0), "1b-a") == ("stacko-stuck", {"colour": "R", "number": 4, "seat": 1})


def test_every_reason_for_an_angles_move_is_true():
    seen = set()
    for game, move, after in random_turns("angles", 30):
        seat = game.to_move
        key, params = angles_reason(game.view(seat), move)
        seen.add(key)
        assert (key == "ends-game") == after.over
        if key == "angles-shuts":
            assert len(held(game, params["seat"]) - held(after, params["seat"])) == params["count"]
        elif key == "angles-opens":
            assert len(held(after, seat) - held(game, seat)) == params["count"]
        elif key == "angles-scarce":
            assert sum(other[:2] == move[:2] for other in game.legal_moves()) == params["count"]
        elif key == "angles-keeps":
            assert len(held(after, seat)) == params["count"]
        elif key == "angles-narrows" and params["seat"] == after.to_move:
            assert len(after.legal_moves()) == params["after"] < params["before"]
    assert len(seen) >= 6


@pytest.mark.parametrize("seed", range(6))
def test_the_deciding_move_is_the_losers_last_slip(seed):
    game = play_out(teeter.new("stacko", seed=seed, levels=3), teeter.bot("random", seed))
    stages = [game.at(ply) for ply in range(len(game.moves))]
    view = game.view(None)
    line = settle(view, [*(advise(stage.view(None)) for stage in stages), advise(view)])
    loser = game.movers[-1]
    values = [*(forces_win(stage, loser) for stage in stages), False]
    assert [(advice.chances[loser], advice.proved) for advice in line] == [(value, True) for value in values]
    slips = [ply + 1 for ply in range(len(stages)) if values[ply] and not values[ply + 1]]
    turning = turning_point(view, line)
    assert (turning and turning.ply) == (slips[-1] if slips else None)
    if turning:
        assert forces_win(stages[turning.ply - 1].play(line[turning.ply - 1].best), loser)


def test_hindsight_proves_the_move_that_led_to_a_proved_win_but_not_past_a_pile():
    for hand, proved in (("spread", True), ("pile", False)):
        game = teeter.new("angles", seed=1, hand=hand)
        game = game.play(game.legal_moves()[0])
        line = settle(game.view(None), [Advice((0.4, 0.6), False, "?"), Advice((1.0, 0.0), True, "?")])
        assert (line[0].proved, line[0].best == game.moves[0]) == (proved, proved)


def test_nothing_is_proved_about_a_game_by_hand():
    game = dealt()
    advice = advise(game.view(0))
    assert not advice.proved
    assert advice.best in safe(game.legal_moves())


def test_alone_the_coach_knows_when_the_perfect_tower_is_lost():
    game = teeter.load(vectors("angles")[-1]["record"]).at(19)
    advice = advise(game.view(0))
    assert (advice.outlook[1:], advice.reason.key) == ((24, 24, True), "angles-perfect")
    ends = (play_out(game, teeter.bot("random", seed)) for seed in range(100))
    spoilt = next(end for end in ends if len(end.moves) < 23)
    outlook = advise(spoilt.at(len(spoilt.moves) - 1).view(0)).outlook
    assert len(spoilt.moves) <= outlook.blocks == outlook.most
