"""The Angles solver against plain searches over the public API."""

import random

import numpy as np
import pytest

import teeter
from benchmarks.exact import stands_incrementally
from teeter.angles import kernel
from teeter.angles.geometry import CARDS, numbers, placements
from teeter.angles.kernel import incremental
from teeter.bots import proving
from teeter.bots.angles.solver import solve
from teeter.bots.angles.solver.stack import is_legal, list_candidates, new_stack, playable, set_up
from teeter.bots.angles.solver.table import table_for
from teeter.jit import threads
from teeter.jit.compiling import compiled
from tests.library.samples import accepts, forces_win

EVERY_OPTION = pytest.mark.parametrize(
    "options",
    [
        {"hand": hand, "stuck": stuck, "floors": floors}
        for hand in ("spread", "pile")
        for stuck in ("pass", "out")
        for floors in (6, 3)
    ],
    ids=str,
)
LONG = 600


def late(players, seed, options, before_end):
    """Some moves before the end of a random game. Odd seeds have misses."""
    rng = random.Random(seed)
    game = teeter.new("angles", players, seed, **options)
    while not game.over:
        move = rng.choice(game.legal_moves())
        if seed % 2 and len(game.moves) in (2, 5):
            card, cell = move.split("@")
            move = next((miss for other in CARDS if accepts(game, miss := f"{card}@{cell}={other}")), move)
        game = game.play(move)
    return game.at(max(0, len(game.moves) - before_end))


def winner(game):
    return 0 if forces_win(game, 0) else 1


def blocks(game):
    return sum("=" not in move for move in game.moves)


def most_blocks(game, known):
    board = game.view(0).board()
    key = frozenset(game.moves), tuple(board["hands"][0]["cards"])
    if key not in known:
        known[key] = max((most_blocks(game.play(move), known) for move in game.legal_moves()), default=blocks(game))
    return known[key]


def played(game, line):
    for move in line:
        game = game.play(move)
    return game


@EVERY_OPTION
def test_two_players(options):
    values = set()
    for seed in range(30):
        game = late(2, seed, options, 1 + seed % 4)
        result = solve(game, LONG)
        assert result.value == ("win" if winner(game) == game.to_move else "loss")
        if result.value == "win":
            assert winner(game.play(result.best)) == game.to_move
        values.add(result.value)
    assert values == {"win", "loss"}


@EVERY_OPTION
def test_alone(options):
    for seed in range(12):
        game = late(1, seed, options, 1 + seed % 3)
        result = solve(game, LONG, seed)
        assert (result.blocks, result.proven) == (most_blocks(game, {}), True)
        end = played(game, result.line)
        assert end.over
        assert blocks(end) == result.blocks


def test_each_seed_builds_its_own_perfect_tower():
    game = teeter.new("angles", 1, 0)
    results = [solve(game, LONG, seed) for seed in (0, 1, 0)]
    assert results[0] == results[2]
    assert set(results[0].line) != set(results[1].line)
    for result in results:
        assert (result.blocks, result.proven, blocks(played(game, result.line))) == (24, True, 24)
    assert solve(played(game, results[0].line[:10]), LONG).blocks == 24


@pytest.mark.parametrize("floors", [3, 4, 5])
def test_a_short_perfect_tower_fills_its_floors(floors):
    game = teeter.new("angles", 1, 0, floors=floors)
    result = solve(game, LONG)
    assert (result.blocks, result.proven, blocks(played(game, result.line))) == (4 * floors, True, 4 * floors)


def test_claims_nothing_when_time_runs_out():
    assert solve(teeter.new("angles", 2, 0), 0.05) == teeter.Solution("unknown", None, False)
    game = teeter.new("angles", 1, 0, hand="pile")
    result = solve(game, 0.01)
    assert not result.proven
    assert blocks(played(game, result.line)) == result.blocks > 0


def test_incremental_balance_agrees_with_the_kernel():
    bases, rng = incremental.new_basis_cache(), random.Random(0)
    tie = [numbers()[move] for move in ("NE@b2.1", "EU@b2.2", "DW@c4.3", "SW@b4.4")]
    assert stands_incrementally(bases, np.array(tie))
    for game in range(20):
        tower = tie[: 4 * (game % 2)]
        while legal := kernel.legal(tower, 2**24 - 1):
            filled = sum(placements()[block].body for block in tower)
            free = [number for number, one in enumerate(placements()) if not one.body & filled]
            trials = [[*tower, block] for block in rng.choices(free, k=10)]
            tower.append(rng.choice(legal))
            for trial in [*trials, rng.sample(tower, len(tower) - 1), tower]:
                assert stands_incrementally(bases, np.array(trial, np.int64)) == (kernel.tipping(trial) == 0)


def test_a_search_that_remembers_falls_finds_the_kernels_legal_moves():
    """One stack goes through many games, so that each is judged with the falls of the others."""
    rng, start = random.Random(1), teeter.new("angles", 1, 0)
    stack = new_stack(start._position, table_for(0))
    for _ in range(150):
        game = start
        while not game.over:
            position = game._position
            set_up(stack, position)
            legal = game.legal_moves()
            assert sorted(every_legal_move(stack, len(position.tower))) == [numbers()[move] for move in legal]
            game = game.play(rng.choice(legal[:: 1 if len(game.moves) > 5 else 40]))
    assert stack.falls[:, 0, 0].any()


@compiled
def every_legal_move(stack, height):
    count = list_candidates(stack, height, playable(stack, height))
    return [move for move in stack.moves[height, :count] if is_legal(stack, height, move)]


def test_threads_that_share_a_crowded_table_change_no_value(monkeypatch):
    games = [late(2, 2 * seed, {}, 6) for seed in range(8)]
    values = [solve(game, None).value for game in games]
    for name, value in ("_FIRST_STEPS", 2), ("_LARGE_TABLE", 8), ("_SLICE", 50):
        monkeypatch.setattr(proving, name, value)
    monkeypatch.setattr(threads, "thread_count", lambda: 4)
    assert [solve(game, LONG).value for game in games] == values
    assert set(values) == {"win", "loss"}
