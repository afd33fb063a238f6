"""PettingZoo and Gymnasium."""

import copy
import pickle
import subprocess
import sys
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import teeter
from teeter.envs import encoding_for, pettingzoo_env

SOLO = "teeter/AnglesSolo-v0"
ANGLES = [{"hand": hand, "stuck": stuck} for hand in ("spread", "pile") for stuck in ("pass", "out")]
STACKO = [{}, {"match": "symbols", "levels": 2}, {"match": "off", "levels": 18}]
TABLES = [("angles", players, options) for players in range(1, 5) for options in ANGLES]
TABLES += [("stacko", players, STACKO[players % 3]) for players in range(2, 11)] + [("stacko", 2, {})]


def pick(mask):
    return np.flatnonzero(mask)[mask.sum() // 3]


def finish(env, steps=1000):
    """Plays on in a fixed way, and returns all that was seen."""
    seen = []
    if isinstance(env, gymnasium.Env):
        while len(seen) < steps and (mask := env.unwrapped.action_masks()).any():
            observation, *rest, info = env.step(pick(mask))
            seen.append((observation.tobytes(), *rest, info["action_mask"].tobytes()))
        return seen
    for agent in env.agent_iter(steps):
        observation, reward, over, _, _ = env.last()
        seen.append((agent, observation["observation"].tobytes(), observation["action_mask"].tobytes(), reward))
        env.step(None if over else pick(observation["action_mask"]))
    return seen


def two_games(env):
    first = finish(env)
    env.reset()
    return first, finish(env)


# The last mask of a game is empty, as in PettingZoo's own board games.
@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_pettingzoo_conformance(name, players, options):
    make = partial(pettingzoo_env, name, players, **options)
    api_test(make())
    seed_test(make)


@pytest.mark.parametrize("name", ["angles", "stacko"])
def test_rendering(name, capsys):
    render_test(partial(pettingzoo_env, name))
    assert "P1 to move" in capsys.readouterr().out
    env = pettingzoo_env(name, render_mode="rgb_array")
    env.reset(seed=0)
    first = env.render()
    env.step(int(env.observe(env.agent_selection)["action_mask"].argmax()))
    assert env.render().shape == first.shape
    finish(env)
    assert env.render().shape == first.shape
    assert (env.render() != first).any()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", ANGLES)
def test_gymnasium_conformance(options):
    check_env(gymnasium.make(SOLO, **options).unwrapped)


@pytest.mark.parametrize(("name", "players"), [("stacko", 2), ("stacko", 5), ("angles", 3), ("angles", 1)])
def test_pettingzoo_follows_the_game(name, players):
    env, bot, twice = pettingzoo_env(name, players), teeter.bot("random", seed=1), False
    env.reset(seed=4)
    game, totals = teeter.new(name, players, seed=4), [0.0] * players
    encoding = encoding_for(game)
    for agent in env.agent_iter():
        seat, (observation, reward, over, _, _) = int(agent[7:]), env.last()
        totals[seat] += reward
        assert over == game.over
        assert (observation["observation"] == encoding.observe(game, seat)).all()
        if over:
            env.step(None)
            continue
        assert [env.observe(other)["action_mask"].any() for other in env.agents] == [a == agent for a in env.agents]
        assert seat == game.to_move
        game = game.play(bot.choose(game))
        twice |= game.to_move == seat
        env.step(encoding.action(game.moves[-1]))
    assert env.unwrapped.game == game
    if players == 1:
        assert totals == [len(game.moves)]
    else:
        assert sum(totals) == pytest.approx(0)
        assert [totals[seat] for seat in game.winners] == [1 / len(game.winners)] * len(game.winners)
    assert twice or players > 2


def test_an_illegal_action_forfeits_and_one_out_of_range_raises():
    env = pettingzoo_env("stacko", 3)
    env.reset(seed=0)
    with pytest.raises(teeter.BadArgument, match="from 0 to 1919"):
        env.step(1920)
    env.step(1919)
    assert env.last(observe=False) == (None, -1, True, False, {"illegal": "no-block"})
    assert [reward for *_, reward in finish(env)] == [-1, 0.5, 0.5]
    assert env.unwrapped.game.end == {"seat": 0, "reason": "forfeit"}

    solo = gymnasium.make(SOLO)
    _, info = solo.reset(seed=0)
    with pytest.raises(teeter.BadArgument, match="from 0 to 991"):
        solo.step(-1)
    _, *result, info = solo.step(info["action_mask"].argmin())
    assert (result, info["illegal"], info["action_mask"].any()) == ([0, True, False], "falls", False)
    with pytest.raises(teeter.IllegalMove, match="game-over"):
        solo.step(0)


def test_bad_arguments_are_named():
    with pytest.raises(teeter.BadArgument, match="Use the mode “steady”"):
        pettingzoo_env("stacko", mode="hands")
    with pytest.raises(teeter.BadArgument, match="no option 'seed'"):
        pettingzoo_env("stacko", seed=1)
    with pytest.raises(teeter.BadArgument, match="render_mode"):
        pettingzoo_env("stacko", render_mode="3d")
    with pytest.raises(teeter.BadArgument, match="no option 'players'"):
        gymnasium.make(SOLO, players=2)
    with pytest.raises(AttributeError, match="before reset"):
        pettingzoo_env("stacko").last()


def makers():
    yield partial(pettingzoo_env, "stacko", 4, match="symbols", levels=12)
    yield partial(pettingzoo_env, "angles", 3, hand="pile", stuck="out")
    yield lambda: gymnasium.wrappers.TimeLimit(gymnasium.make(SOLO, hand="pile"), 30)


@pytest.mark.parametrize("make", list(makers()))
def test_a_seed_keeps_the_options_and_fixes_later_deals(make):
    env, other = make(), make()
    options = env.unwrapped.game.options
    other.reset()
    env.reset(seed=5), other.reset(seed=5)
    first, second = two_games(env)
    assert (first, second) == two_games(other)
    assert first != second
    assert env.unwrapped.game.options == options


def test_copies_go_on_identically_here_and_in_another_process():
    envs = [make() for make in makers()]
    for env in envs:
        env.reset()
        finish(env, 2)
    stored, copies = pickle.dumps(envs), copy.deepcopy(envs)
    expected = list(map(two_games, envs))
    assert list(map(two_games, copies)) == expected
    script = """
import pickle, runpy, sys
envs = pickle.load(sys.stdin.buffer)
sys.stdout.buffer.write(pickle.dumps(list(map(runpy.run_path(sys.argv[1])["two_games"], envs))))
"""
    done = subprocess.run([sys.executable, "-c", script, Path(__file__)], input=stored, capture_output=True, check=True)
    assert pickle.loads(done.stdout[done.stdout.index(b"\x80") :]) == expected


def test_gymnasium_imports_the_module_named_in_the_id():
    script = f"import gymnasium; print(gymnasium.make('teeter.envs:{SOLO}').action_space)"
    said = subprocess.run([sys.executable, "-W", "error", "-c", script], capture_output=True, text=True, check=True)
    assert said.stdout == "Discrete(992)\n"
