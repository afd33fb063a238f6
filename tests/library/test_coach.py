"""The coach's claims, checked against the rules."""

import pytest

import teeter
from teeter.bots.coach import Advice, advise, estimate, is_mistake, settle, turning_point
from teeter.bots.coach.angles import reason as angles_reason
from teeter.bots.coach.stacko import reason as stacko_reason
from teeter.bots.uniform import safe
from teeter.stacko.hands import Turn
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


def test_hindsight_proves_nothing_from_a_miss():
    game = teeter.new("angles", seed=1)
    card = game.view(0).board()["hands"][0]["cards"][0]
    other = next(move for move in game.legal_moves() if not move.startswith(card))
    game = game.play(f"{card}{other[2:]}={other[:2]}")
    assert not settle(game.view(None), [Advice((0.4, 0.6), False, "?"), Advice((1.0, 0.0), True, "?")])[0].proved


def judged(chances, agreed=()):
    """Reviews a game that seat 0 gave up, from made-up chances. The coach agreed with the moves in `agreed`."""
    game = teeter.new("stacko", len(chances[0]), 1, match="off")
    for _ in chances[1:]:
        game = game.play(safe(game.legal_moves())[0])
    view = game.resign(0).view(None)
    line = [Advice(each, False, game.moves[ply] if ply + 1 in agreed else "?") for ply, each in enumerate(chances)]
    turning = turning_point(view, line)
    return turning and (turning.ply, turning.seat, is_mistake(view, line, turning))


@pytest.mark.parametrize(
    ("losers", "agreed", "expected"),
    [
        pytest.param([0.5, 0.3, 0.3, 0.9, 0.9, 0.1], (), (5, 0, True), id="a slip"),
        pytest.param([0.9, 0.1, 0.8, 0.1], (), (3, 0, True), id="not the slip that was made good"),
        pytest.param([0.7, 0.5, 0.5, 0.01], (3,), (3, 0, False), id="the coach's own move"),
        pytest.param([0.4, 0.4, 0.01, 0.01], (), (2, 0, False), id="the winner's good move"),
        pytest.param([0.1, 0.1, 0.4, 0.3, 0.2], (), (2, 1, False), id="a rise"),
        pytest.param([0.5, 0.4, 0.3, 0.2, 0.1], (), None, id="a slow fall"),
    ],
)
def test_the_deciding_move_is_where_the_graph_jumps(losers, agreed, expected):
    assert judged([(chance, 1 - chance) for chance in losers], agreed) == expected


def test_with_three_players_a_jump_between_the_winners_is_named_unless_the_loser_has_one():
    start = [(0.6, 0.6, 0.8), (0.6, 0.6, 0.8), (0.55, 0.99, 0.46)]
    assert judged(start) == (2, 1, False)
    assert judged([*start, (0.3, 0.99, 0.71)]) == (3, 0, False)


@pytest.mark.parametrize("coach", [advise, estimate])
@pytest.mark.parametrize("players", [1, 2, 3])
def test_a_hint_by_hand_keeps_to_a_drawn_block_and_a_falling_tower(coach, players):
    game = dealt(players).play("1a-a")
    free = coach(game.view(None))
    assert coach(game.view(None, Turn(drawn=free.best[:2]))) == free
    for place in {"1b", "1c", "2a", "2b"} - {free.best[:2]}:
        view = game.view(None, Turn(drawn=place))
        advice = coach(view)
        assert advice.best in safe(view.legal_moves())
        assert (advice.reason.key, advice.proved) == ("stacko-drawn-holds" if place == "1b" else "stacko-drawn", False)
        falling = coach(game.view(None, Turn(toppled=place)))
        assert (falling.best, falling.reason.key) == (f"{place}!", "stacko-falling")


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
