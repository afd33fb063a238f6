"""A batch plays the same games as the library does."""

import copy
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest

import teeter
from teeter.envs import Batch
from teeter.envs._encoding import encoding_for, returns
from teeter.stacko.blocks import FULL_SET

GAMES = ["angles", "stacko"]


def run(batch, steps):
    """Everything that some random steps return, as bytes."""
    return [b"".join(array.tobytes() for array in batch.step(batch.random_actions())) for _ in range(steps)]


def beside_the_library(batch, steps, choose):
    """Checks every array at every step. Returns the positions met, and the games that ended."""
    games = [teeter.load(batch.game(index).record()) for index in range(len(batch))]
    encoding, step, met, ended = encoding_for(games[0]), batch.current, [], []
    assert not step.rewards.any() and not step.done.any()
    for _ in range(steps):
        assert step.seats.tolist() == [game.to_move for game in games]
        assert np.array_equal(step.masks, [encoding.mask(game) for game in games])
        assert np.array_equal(step.observations, [encoding.observe(game, game.to_move) for game in games])
        met += games
        actions = choose(games, encoding)
        step = batch.step(actions)
        for index, before in enumerate(games):
            after = games[index] = before.play(encoding.move(actions[index]))
            assert step.done[index] == after.over
            assert step.rewards[index].tolist() == pytest.approx(np.subtract(returns(after), returns(before)))
            if after.over:
                assert batch.last_game(index) == after
                ended.append(after)
                games[index] = teeter.load(batch.game(index).record())
                assert games[index].moves == []
    assert [batch.game(index) for index in range(len(batch))] == games
    return met, ended


@pytest.mark.parametrize(("players", "hand", "stuck"), list(product([1, 2, 3, 4], ["spread", "pile"], ["pass", "out"])))
def test_angles_is_the_librarys(players, hand, stuck):
    batch = Batch("angles", 12, seed=players, players=players, hand=hand, stuck=stuck, side="picture", reading="path")
    met, ended = beside_the_library(batch, 45, lambda *_: batch.random_actions())
    assert len(ended) >= 12
    assert ended[0].options == {"hand": hand, "stuck": stuck, "side": "picture", "reading": "path"}
    passes = {passed.why for game in met for passed in game._position.passes}
    assert ("to-bottom" in passes) == (hand == "pile")
    assert ("out" in passes) == (stuck == "out" and players > 1)


@pytest.mark.parametrize(
    ("floors", "players", "hand", "stuck"),
    [(3, 1, "spread", "pass"), (3, 2, "pile", "out"), (4, 3, "pile", "pass"), (5, 4, "spread", "out")],
)
def test_short_angles_is_the_librarys(floors, players, hand, stuck):
    batch = Batch("angles", 12, seed=floors, players=players, hand=hand, stuck=stuck, floors=floors)
    _, ended = beside_the_library(batch, 30, lambda *_: batch.random_actions())
    assert {game.options["floors"] for game in ended} == {str(floors)}


@pytest.mark.parametrize(
    ("players", "match", "levels"),
    [
        *product([2, 3], ["standard", "symbols", "off"], [2, 4, 15]),
        *((players, "standard", players + 4) for players in range(4, 11)),
        (2, "off", 16),
        (10, "off", 18),
    ],
)
def test_stacko_is_the_librarys(players, match, levels):
    batch, rng = Batch("stacko", 8, seed=levels, players=players, match=match, levels=levels), np.random.default_rng(0)

    def safely(games, encoding):
        moves = [game.legal_moves() for game in games]
        return [encoding.action(rng.choice([move for move in legal if move[-1] != "!"] or legal)) for legal in moves]

    _, ended = beside_the_library(batch, 110, safely)
    assert len(ended) >= 8
    assert {len(game.record()["setup"]["tower"]) for game in ended} == {levels}
    batch.reset()
    beside_the_library(batch, 15, lambda *_: batch.random_actions())


@pytest.mark.parametrize("levels", [2, 3, 18])
def test_the_longest_stacko_game_fits(levels):
    def thriftily(games, encoding):
        return [
            encoding.action(min(game.legal_moves(), key=lambda move: ("!" in move, "b-" in move))) for game in games
        ]

    _, ended = beside_the_library(Batch("stacko", 2, seed=0, match="off", levels=levels), 6 * levels, thriftily)
    assert len(ended[0].moves) == 6 * levels - 9  # Both sides of all levels but the two highest, and the fall.


def test_an_exact_tie_stands():
    batch = Batch("angles", 1, seed=0, players=1)
    encoding = encoding_for(batch.game(0))
    for move in ["NE@b2.1", "EU@b2.2", "DW@c4.3", "SW@b4.4"]:
        step = batch.step([encoding.action(move)])
    assert np.array_equal(step.masks[0], encoding.mask(batch.game(0)))


def test_piles_leak_nothing():
    batch = Batch("angles", 1500, seed=1, players=1, hand="pile")
    step, shown, piles = batch.current, {}, set()
    for index in range(len(batch)):
        game = batch.game(index)
        public = repr(game.view(0).board())
        arrays = step.observations[index].tobytes() + step.masks[index].tobytes()
        assert shown.setdefault(public, arrays) == arrays
        piles.add(repr(game.record()["setup"]))
    assert len(piles) == len(batch) > 5 * len(shown)


def test_deals_are_fair():
    batch = Batch("stacko", 3000, seed=2, levels=2)
    towers = [" ".join(batch.game(index).record()["setup"]["tower"]).split() for index in range(len(batch))]
    assert all(Counter(tower) <= Counter(FULL_SET) for tower in towers)
    for place in range(6):
        counts = Counter(tower[place] for tower in towers)
        expected = {face: len(towers) * times / len(FULL_SET) for face, times in Counter(FULL_SET).items()}
        # Chi-squared with 28 degrees of freedom passes 65 once in 10,000 times.
        assert sum((counts[face] - mean) ** 2 / mean for face, mean in expected.items()) < 65


def test_random_actions_are_even_and_change_no_deal():
    batch, quiet = Batch("angles", 400, seed=3, players=1), Batch("angles", 400, seed=3, players=1)
    counts = Counter(np.concatenate([batch.random_actions() for _ in range(88)]).tolist())
    assert sorted(counts) == np.flatnonzero(batch.current.masks[0]).tolist()
    assert 140 < min(counts.values()) <= max(counts.values()) < 260
    batch.reset(), quiet.reset()
    assert batch.game(7) == quiet.game(7)


@pytest.mark.parametrize(("game", "size"), [("angles", 131), ("stacko", 8003)])
def test_threads_change_nothing(game, size):
    batches = [Batch(game, size, seed=4, players=3, threads=threads) for threads in (1, 2, 7)]
    for _ in range(22):
        first, *others = [run(batch, 1) for batch in batches]
        assert others == [first, first]
    assert batches[0].last_game(size - 1) == batches[2].last_game(size - 1) is not None


def test_batches_run_in_threads_of_their_own():
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: run(Batch("angles", 64, seed=5, threads=2), 6), range(3))
    assert others == [first, first]


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_repeats(game):
    batch = Batch(game, 5, seed=6)
    assert batch.game(4) == Batch(game, 9, seed=6).game(4) != batch.game(3)
    assert batch.game(0) not in (Batch(game, 5, seed=7).game(0), Batch(game, 5).game(0))
    first = run(batch, 30)
    batch.reset(seed=6)
    assert batch.last_game(0) is None
    assert run(batch, 30) == first


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
@pytest.mark.parametrize(("game", "options"), [("angles", {"hand": "pile"}), ("stacko", {"levels": 6})])
def test_a_copy_goes_on_alike_and_apart(game, options, duplicate):
    batch = Batch(game, 6, seed=8, players=3, **options)
    run(batch, 7)
    twin = duplicate(batch)
    assert run(twin, 25) == run(batch, 25)
    assert twin.last_game(0) == batch.last_game(0)


def test_a_pickle_goes_on_in_another_process():
    batches = [Batch(game, 6, seed=9) for game in GAMES]
    for batch in batches:
        run(batch, 5)
    script = """
import pickle, sys
batches = pickle.load(sys.stdin.buffer)
for batch in batches * 25:
    batch.step(batch.random_actions())
pickle.dump(batches, sys.stdout.buffer)
"""
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(batches), capture_output=True, check=True)
    for batch, twin in zip(batches, pickle.loads(done.stdout), strict=True):
        assert run(batch, 28)[25:] == run(twin, 3)


def test_arrays_are_reused_and_read_only():
    batch = Batch("stacko", 3, seed=0)
    for before, after in zip(batch.current, batch.step(batch.random_actions().astype(">u2")), strict=True):
        assert np.shares_memory(before, after)
        with pytest.raises(ValueError, match="read-only"):
            after[0] = 0


@pytest.mark.parametrize("game", GAMES)
def test_every_action_outside_the_mask_is_refused_and_changes_nothing(game):
    batch = Batch(game, 4, seed=10)
    run(batch, 3)
    actions = batch.random_actions()
    twin = copy.copy(batch)
    for action in np.flatnonzero(batch.current.masks[2] == 0):
        actions[2] = action
        with pytest.raises(teeter.IllegalMove, match=rf"^Game 2, action {action}: \S+ is refused") as caught:
            batch.step(actions)
    assert pickle.loads(pickle.dumps(caught.value)).detail["game"] == 2
    assert caught.value.message("pl").startswith("Gra 2, akcja")
    assert run(batch, 20) == run(twin, 20)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, -1], "Game 1: an action must be from 0 to 1919, not -1"),
        ([0, 1920], "Game 1: .* not 1920"),
        ([0, 2**16], "Game 1: .* not 65536"),
        (np.array([0, 2**64 - 1], np.uint64), "Game 1: .* not 18446744073709551615"),
        ([0], r"shape \(2,\), one for each game, not \(1,\)"),
        ([[0], [0]], r"not \(2, 1\)"),
        (None, r"not \(\)"),
        ([0, [0]], r"an array of shape \(2,\), not \[0, \[0\]\]"),
        ([0.0, 0.0], "whole numbers, not float64"),
        ([False, False], "whole numbers, not bool"),
        (["1a-a", "1a-a"], "whole numbers, not str"),
    ],
)
def test_bad_actions_are_named_and_change_nothing(actions, message):
    batch = Batch("stacko", 2, seed=0, match="off")
    with pytest.raises(teeter.BadArgument, match=message):
        batch.step(actions)
    assert run(batch, 3) == run(Batch("stacko", 2, seed=0, match="off"), 3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"size": 0}, "size"),
        ({"size": 10**12}, "from 1 to 250000"),
        ({"size": 2.0}, "size"),
        ({"game": "chess"}, "chess"),
        ({"players": 1}, "players"),
        ({"mode": "hands"}, "steady"),
        ({"levels": 16}, "levels"),
        ({"hand": "pile"}, "no option 'hand'"),
        ({"seed": "one"}, "seed"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(teeter.BadArgument, match=message):
        Batch(**{"game": "stacko", "size": 2} | arguments)


def test_a_game_needs_an_index_in_the_batch():
    batch = Batch("stacko", 2)
    for method in (batch.game, batch.last_game):
        with pytest.raises(teeter.BadArgument, match="from 0 to 1"):
            method(2)
