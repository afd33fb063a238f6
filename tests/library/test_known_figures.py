from functools import cache
from itertools import product
from statistics import mean, median

import pytest

import teeter
from teeter.angles.geometry import CARDS, placements
from teeter.stacko.blocks import FULL_SET
from tests.library.samples import angles, play_out, vectors


def test_992_placements_of_24_cards():
    assert len(CARDS) == 24
    assert len({placement.body for placement in placements()}) == len(placements()) == 992


def test_176_moves_on_the_empty_field():
    moves = angles().legal_moves()
    assert len(moves) == 176
    assert set(CARDS) - {move[:2] for move in moves} == {"ND", "ED", "SD", "WD"}


def test_a_random_solo_game_places_17_blocks():
    bot = teeter.bot("random", seed=0)
    scores = [len(play_out(teeter.new("angles", 1, seed), bot).moves) for seed in range(400)]
    assert mean(scores) == pytest.approx(17.2, abs=0.2)
    assert mean(16 <= score <= 18 for score in scores) > 0.7


@pytest.mark.parametrize(("floors", "blocks"), [(3, 9), (4, 12)])
def test_a_random_short_game_places_three_blocks_for_each_floor(floors, blocks):
    bot = teeter.bot("random", seed=0)
    games = [play_out(teeter.new("angles", 1, seed, floors=floors), bot) for seed in range(200)]
    assert mean(len(game.moves) for game in games) == pytest.approx(blocks, abs=0.4)


def test_a_perfect_tower_needs_no_lift():
    game = teeter.load(vectors("angles")[-1]["record"])
    boards = [game.at(ply).view(0).board() for ply in range(1, 25)]
    assert len(boards[-1]["blocks"]) == 24
    assert not any(board["last"]["lift"] for board in boards)
    assert game.winners == [0]


def test_the_set_has_45_blocks():
    tower = teeter.new("stacko", seed=0).record()["setup"]["tower"]
    expected = [colour + mark for colour in "RYGB" for mark in "11223344DRS"] + ["W"]
    assert sorted(" ".join(tower).split()) == sorted(expected) == sorted(FULL_SET)


def spare_blocks(board):
    """How many blocks in reach could be taken safely, if colours did not count."""
    levels = board["levels"][: board["reach"]]
    return sum(bool(a and b) + bool(b and c) + bool(a and b and c) for a, b, c in levels)


def test_random_stacko_games():
    bot = teeter.bot("random", seed=0)
    games = [play_out(teeter.new("stacko", 2, seed), bot) for seed in range(1000)]
    boards = [game.at(len(game.moves) - 1).view(None).board() for game in games]
    assert 32 <= median(len(game.moves) for game in games) <= 35
    assert median(len(board["levels"]) for board in boards) in (26, 27)
    assert mean(spare_blocks(board) > 0 for board in boards) == pytest.approx(0.99, abs=0.01)


_WINS = {}


def mover_wins(game):
    """Plain search. The order of the levels in reach does not matter, nor do the spent ones."""
    board = game.view(None).board()
    sizes = [sum(map(bool, level)) for level in board["levels"]]
    key = spare_blocks(board), sizes[: board["reach"]].count(3), sizes[-1]
    if key not in _WINS:
        safe = [move for move in game.legal_moves() if not move.endswith("!")]
        _WINS[key] = any(not mover_wins(game.play(move)) for move in safe)
    return _WINS[key]


@pytest.mark.parametrize("levels", range(2, 19))
def test_zwicks_theorem(levels):
    """Zwick, "Jenga", SODA 2002."""
    game = teeter.new("stacko", 2, seed=0, match="off", levels=levels)
    assert mover_wins(game) == (levels == 2 or (levels >= 4 and levels % 3 in (1, 2)))


@pytest.mark.parametrize(("n", "count"), list(enumerate([2, 10, 42, 182, 790, 3432], 1)))
def test_flat_blocks_tile_a_4_by_2n_rectangle(n, count):
    """OEIS A084480."""
    flat = [sorted(p.cubes) for p in placements() if all(z == 0 for _, _, z in p.cubes)]
    shapes = {tuple((x - cubes[0][0], y - cubes[0][1]) for x, y, _ in cubes) for cubes in flat}

    @cache
    def tilings(free):
        if not free:
            return 1
        x, y = min(free)
        pieces = [{(x + dx, y + dy) for dx, dy in shape} for shape in shapes]
        return sum(tilings(free - piece) for piece in pieces if piece <= free)

    assert tilings(frozenset(product(range(2 * n), range(4)))) == count
