"""`teeter.solve` and `bot.analyse`, and the promise that `expert` keeps a win once it has proved it."""

import pytest

import teeter
from teeter.angles.geometry import CARDS
from teeter.bots import search
from teeter.core.protocol import Analysis
from tests.library.samples import forces_win, vectors
from tests.library.test_solver_angles import late

PERFECT = teeter.load(vectors("angles")[-1]["record"])


def endings():
    for seed in range(6):
        yield late(2, 2 * seed, {}, 1 + seed % 3)
        yield teeter.new("stacko", seed=seed, levels=2)


def test_solve_agrees_with_minimax():
    values = set()
    for game in endings():
        found, seat = teeter.solve(game, seconds=600), game.to_move
        assert (found.value, found.proven) == ("win" if forces_win(game, seat) else "loss", True)
        assert found.value == "loss" or forces_win(game.play(found.best), seat)
        values.add(found.value)
    assert values == {"win", "loss"}


def test_solve_claims_nothing_when_time_runs_out():
    assert teeter.solve(teeter.new("angles", seed=0), 0.01) == teeter.Solution("unknown", None, False)


def test_solve_alone():
    game = PERFECT.at(21)
    found = teeter.solve(game, 600)
    assert (found.blocks, found.proven, found.best, len(found.line)) == (24, True, found.line[0], 3)
    for move in found.line:
        game = game.play(move)
    assert teeter.solve(game) == teeter.Solution(proven=True, blocks=24)


@pytest.mark.parametrize(
    ("game", "seconds", "words"),
    [
        (teeter.new("stacko", 3), 1, "has 3"),
        (teeter.new("stacko", mode="hands"), 1, "steady"),
        (teeter.new("stacko").view(0), 1, "sample"),
        (teeter.new("stacko").resign(0), 1, "is over"),
        *((teeter.new("stacko"), seconds, "above 0") for seconds in (0, -1, float("nan"), "5", True, None)),
    ],
)
def test_what_the_solver_refuses(game, seconds, words):
    with pytest.raises(teeter.BadArgument, match=words):
        teeter.solve(game, seconds)


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(("name", "players", "winners"), [("angles", 2, 1), ("angles", 3, 1), ("stacko", 3, 2)])
def test_an_analysis_has_the_bots_move_and_a_chance_for_each_seat(level, name, players, winners):
    view = teeter.new(name, players, 1).view(0)
    advice = teeter.bot(level, 5).analyse(view)
    assert advice.best == teeter.bot(level, 5).choose(view)
    assert (len(advice.chances), sum(advice.chances), advice.proved) == (players, pytest.approx(winners), False)


def test_an_analysis_alone_gives_a_share_of_the_perfect_score():
    assert teeter.bot("expert").analyse(PERFECT.at(20))[1:] == ((1.0,), True)


def test_more_effort_proves_more():
    game, bot = teeter.new("stacko", seed=2), teeter.bot("expert", 0)
    assert not bot.analyse(game, effort=0.0001).proved
    assert bot.analyse(game, effort=3)[1:] == ((1.0, 0.0), True)


@pytest.mark.parametrize(
    ("level", "effort", "words"), [("easy", 1, "does not judge"), ("hard", 0, "above 0"), ("hard", 101, "at most 100")]
)
def test_what_an_analysis_refuses(level, effort, words):
    with pytest.raises(teeter.BadArgument, match=words):
        teeter.bot(level).analyse(teeter.new("stacko"), effort)


@pytest.mark.parametrize(
    "games",
    [
        lambda: [teeter.new("stacko", seed=seed, levels=8) for seed in range(5)],
        lambda: [late(2, seed, {}, 6) for seed in range(0, 10, 2)],
        lambda: [late(2, seed, {"hand": "pile"}, left) for seed, left in [(152, 5), (232, 4), (258, 4)]],
    ],
    ids=["stacko", "angles", "piles"],
)
def test_expert_keeps_a_proved_win_even_if_its_later_searches_find_nothing(games, monkeypatch):
    def blind(view, *_):
        return Analysis(view.legal_moves()[0], (0.5, 0.5), False)

    kept = 0
    for seed, game in enumerate(games()):
        seat, advice = game.to_move, teeter.bot("expert", seed).analyse(game)
        if advice.proved and advice.chances[seat]:
            game = game.play(advice.best)
            with monkeypatch.context() as patch:
                patch.setattr(search, "assess", blind)
                while not game.over:
                    game = game.play(teeter.bot("expert" if game.to_move == seat else "medium", seed).choose(game))
            assert game.winners == [seat]
            kept += 1
    assert kept >= 2


def test_a_win_proved_with_one_deal_of_piles_proves_nothing_with_another():
    won = late(2, 724, {"hand": "pile"}, 4)
    advice = teeter.bot("expert", 0).analyse(won)
    assert (advice.proved, advice.chances[won.to_move]) == (True, 1)
    moves = [*won.moves, advice.best, won.play(advice.best).legal_moves()[0]]
    # The same moves with no pass between them, so the cards that are left have not been seen.
    cards = list(dict.fromkeys([*(move[:2] for move in moves), *CARDS]))
    other = teeter.load({**won.record(), "setup": {"hands": [cards[::2], cards[1::2]]}, "moves": moves})
    view = other.view(other.to_move)
    assert {teeter.solve(view.sample(seed), 600).value for seed in range(20)} == {"win", "loss"}
    assert not teeter.bot("expert", 0).analyse(view).proved
