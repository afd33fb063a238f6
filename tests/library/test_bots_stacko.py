import os
import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numba
import numpy as np
import pytest

import teeter
from benchmarks import uct_stacko
from teeter.bots.stacko.search import assess
from teeter.bots.stacko.search.halving import Budget, search
from teeter.bots.stacko.search.tree import Tree
from teeter.bots.uniform import safe
from teeter.stacko import kernel
from teeter.stacko.blocks import CODES
from teeter.stacko.notation import parse
from teeter.stacko.rules import Position
from tests.library.samples import play_out

legal = numba.njit(lambda state, moves, toppling: uct_stacko.legal(state, moves, toppling))
play = numba.njit(lambda state, move: kernel.play(state, move))


def any_tower(rng, match):
    """A record may hold any faces, so some towers have several Wilds, or only a few kinds of block."""
    kinds = rng.sample(list(CODES), rng.choice([2, 6, len(CODES)])) + ["W"] * rng.randrange(2)
    return Position.start(rng.choice([2, 2, 3, 4, 10]), match, rng.choices(kinds, k=3 * rng.randint(2, 18)))


@pytest.mark.parametrize("match", kernel.MATCHES)
def test_the_kernel_follows_the_rules(match):
    rng, buffer = random.Random(match), np.empty(kernel.ACTIONS, np.int64)
    for _ in range(100):
        position = any_tower(rng, match)
        state = kernel.state_of(position)
        while position.to_move is not None:
            moves = {kernel.text(state, move): move for move in buffer[: legal(state, buffer, True)].tolist()}
            assert sorted(moves) == position.legal_moves()
            standing = [kernel.text(state, move) for move in buffer[: legal(state, buffer, False)].tolist()]
            assert standing == [move for move in moves if "!" not in move]
            assert (state[kernel.SEAT], state[kernel.FALLEN]) == (position.to_move, 0)
            move = rng.choice(standing or list(moves))
            position = position.play(parse(move))
            play(state, moves[move])
            if position.to_move is not None:
                assert (state == kernel.state_of(position))[: kernel.PINS].all()
        assert (state[kernel.SEAT], state[kernel.FALLEN], legal(state, buffer, True)) == (position.last.seat, 1, 0)


@cache
def can_force(position, seat):
    """Whether the seat avoids the fall against all the others together, by plain minimax."""
    moves = safe(position.legal_moves())
    if not moves:
        return position.to_move != seat
    results = (can_force(position.play(parse(move))._replace(last=None), seat) for move in moves)
    return any(results) if position.to_move == seat else all(results)


def endings(players, match, count):
    """Positions three to six moves before the end of random games on low towers."""
    for seed in range(count):
        game = play_out(
            teeter.new("stacko", players=players, match=match, levels=3, seed=seed), teeter.bot("random", seed)
        )
        yield game.at(max(len(game.moves) - 3 - seed % 4, 0)).view(None)._position


@pytest.mark.parametrize(
    "budget", [Budget(3000, 0), Budget(1, 5000), Budget(200, 12, 2)], ids=["trees", "solver", "both"]
)
@pytest.mark.parametrize(
    ("players", "match"), [(2, "standard"), (2, "symbols"), (2, "off"), (3, "standard"), (4, "standard")]
)
def test_what_is_called_proved_agrees_with_minimax(players, match, budget):
    proved = []
    for position in endings(players, match, 20):
        seat, found = position.to_move, search(position, budget, random.Random(0))
        if found.proved:
            proved.append(found.chances[seat])
            assert found.chances[seat] == can_force(position, seat)
            assert not found.chances[seat] or can_force(position.play(parse(found.best)), seat)
        else:
            assert 0 < found.chances[seat] < 1
    assert 1 in proved
    assert players > 2 or 0 in proved


@pytest.mark.parametrize("players", [3, 4, 10])
def test_expert_takes_every_short_win_that_holds_against_all_the_others(players):
    won = 0
    for position in endings(players, "standard", 60):
        seat, found = position.to_move, search(position, Budget(50, 0, forcing_steps=100_000), random.Random(0))
        assert (found.proved and found.chances[seat] == 1) == can_force(position, seat)
        assert sum(found.chances) == pytest.approx(players - 1)
        if can_force(position, seat):
            assert can_force(position.play(parse(found.best)), seat)
            won += 1
    assert 10 < won < 60


@pytest.mark.parametrize("players", [3, 4])
def test_a_tree_does_not_count_on_whom_another_player_makes_lose(players):
    verdicts = 0
    for position in endings(players, "standard", 60):
        for seat in range(players):
            tree = Tree(kernel.state_of(position), seat, 0.25, random.Random(0))
            tree.grow(2000)
            if tree.loser is not None:
                assert (tree.loser != seat) == can_force(position, seat)
                verdicts += 1
    assert verdicts > 20


@pytest.mark.parametrize("match", kernel.MATCHES)
@pytest.mark.parametrize("players", [2, 3, 10])
def test_a_whole_game_gets_safe_moves_and_chances_that_leave_one_loser(players, match):
    game = teeter.new("stacko", players=players, match=match, levels=18 if match == "off" else 15, seed=players)
    rng = random.Random(0)
    while not game.over:
        found = assess(game.view(game.to_move), "hard", rng)
        assert found.best in (safe(game.legal_moves()) or game.legal_moves())
        assert len(found.chances) == players
        assert all(0 <= chance <= 1 for chance in found.chances)
        assert sum(found.chances) == pytest.approx(players - 1)
        game = game.play(found.best)
    assert found.proved
    assert [seat for seat in range(players) if found.chances[seat]] == game.winners


@pytest.mark.parametrize("players", [2, 4])
def test_a_seed_gives_one_answer_on_any_number_of_cores_and_threads(players, monkeypatch):
    position = teeter.new("stacko", players=players, seed=2).view(0)._position

    def answer(cores):
        monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores), raising=False)
        return search(position, Budget(40_000, 5000, 1), random.Random(1))

    alone = answer(1)
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(answer, [5, 5])) == [alone, alone]
    assert not alone.proved


@pytest.mark.parametrize(
    "choose",
    [lambda view, rng: assess(view, "hard", rng).best, lambda view, rng: uct_stacko.plain_uct(view, 2000, rng)],
    ids=["hard", "plain UCT"],
)
def test_a_small_search_beats_random(choose):
    wins = 0
    for seed in range(40):
        game, rng, other = teeter.new("stacko", seed=seed), random.Random(seed), teeter.bot("random", seed)
        while not game.over:
            game = game.play(choose(game.view(seed % 2), rng) if game.to_move == seed % 2 else other.choose(game))
        wins += game.winners == [seed % 2]
    assert wins >= 32
