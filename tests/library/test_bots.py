from collections import Counter
from statistics import mean

import pytest

import teeter
from teeter.bots import LEVELS
from tests.library.samples import play_out, stacko


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["angles", "stacko"])
def test_a_seed_repeats_a_game(name, level):
    start = teeter.new(name, seed=3)
    if level in ("hard", "expert"):
        start = play_out(start, teeter.bot("random", 0))
        start = start.at(len(start.moves) - 8)
    first, again = (play_out(start, teeter.bot(level, 1)) for _ in range(2))
    assert first == again
    assert start.moves or first != play_out(start, teeter.bot(level, 2))


def test_random_picks_evenly_among_safe_moves():
    game, bot = stacko("R1 R1 R1\nR1 R1 R1\nR1 R1 R1", "1b-a"), teeter.bot("random", seed=0)
    counts = Counter(bot.choose(game) for _ in range(3000))
    assert set(counts) == {f"2{source}-{slot}" for source in "abc" for slot in "bc"}
    assert all(420 < count < 580 for count in counts.values())


@pytest.mark.parametrize("name", ["angles", "stacko"])
def test_easy_is_better_than_random_but_often_loses_to_it(name):
    wins = []
    for seed in range(300):
        bots = [teeter.bot("random", seed)]
        bots.insert(seed % 2, teeter.bot("easy", seed))
        wins.append(play_out(teeter.new(name, seed=seed), *bots).winners == [seed % 2])
    assert 0.5 < mean(wins) < 0.85


def test_a_bot_needs_a_game_that_is_not_over():
    for game in (teeter.new("stacko").resign(0), None):
        with pytest.raises(teeter.BadArgument):
            teeter.bot("easy").choose(game)
