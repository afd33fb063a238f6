"""A sample of what `./run bench puzzles` checks of a thousand puzzles, and how a go at one is judged."""

import os
import subprocess
import sys
import zlib
from functools import cache
from itertools import pairwise

import pytest

import teeter
from benchmarks.puzzles import is_exact, names, replays, solver_proves, success, wins_within
from teeter.learn import puzzles
from teeter.learn.puzzles import Name, attempt, read_name, towers, way_on
from tests.library.samples import vectors

make = cache(puzzles.make)
DAYS = {
    "2026-12-21": ("tower-easy-20261221", 1238526580),
    "2026-12-22": ("stacko-2-20261222", 2559650693),
    "2026-12-23": ("angles-2-20261223", 1818863275),
    "2026-12-24": ("tower-medium-20261224", 2514960950),
    "2026-12-25": ("stacko-3-20261225", 1269264963),
    "2026-12-26": ("angles-3-20261226", 2273024839),
    "2026-12-27": ("tower-hard-20261227", 887461893),
}


def sample(*kinds):
    return [make(name) for name in names(0, share=0.08) if name.kind in kinds]


def mark(day):
    puzzle = make(read_name(f"daily-{day}"))
    return str(puzzle.name), zlib.crc32(f"{puzzle.game.record()['setup']} {puzzle.game.moves}".encode())


def needs(game, seat):
    return next(n for n in range(4) if wins_within(game, seat, n))


def test_puzzles_differ_and_their_solutions_replay():
    made = sample("tower", "stacko", "angles")
    assert len({str(puzzle.game) for puzzle in made}) == len(made) == 80
    assert [puzzle.name for puzzle in made if not replays(puzzle)] == []


def test_each_win_is_proved_and_takes_exactly_n():
    for puzzle in sample("stacko", "angles"):
        assert solver_proves(puzzle) and is_exact(puzzle), puzzle.name


def test_harder_towers_are_finished_less_often_by_chance():
    graded = [[puzzle for puzzle in sample("tower") if puzzle.name.level == level] for level in puzzles.LEVELS["tower"]]
    easy, medium, hard = (success(group, "random", 5, 1) for group in graded)
    assert easy > 0.1 > medium >= hard
    assert max(puzzle.tries for puzzle in graded[1]) < min(puzzle.tries for puzzle in graded[2])


def test_the_last_card_takes_one_try():
    assert towers.tries(teeter.load(vectors("angles")[-1]["record"]).at(23)) == 1


def test_the_daily_puzzles_never_change():
    assert {day: mark(day) for day in DAYS} == DAYS


def test_a_daily_puzzle_is_the_same_in_another_process_on_one_core():
    program = """
import os
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from teeter.learn.puzzles import make, read_name
print(make(read_name("daily-2026-12-27")).game.record())
"""
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == str(make(read_name("daily-2026-12-27")).game.record())


@pytest.mark.parametrize(
    "written", ["", "tower-1-7", "stacko-4-7", "tower-easy-07", "tower-easy-1234567890", "daily-2026-02-30", "go-1-1"]
)
def test_other_names_are_no_puzzles(written):
    assert read_name(written) is None


@pytest.mark.parametrize("name", [Name(kind, level, 1) for kind in ("stacko", "angles") for level in "123"], ids=str)
def test_every_move_is_judged_as_minimax_does_and_the_defender_resists_longest(name):
    puzzle = make(name)
    seat = puzzle.seat

    def right_moves(game, moves):
        left, right = puzzle.goal - len(moves) - 1, []
        for move in game.legal_moves():
            status, games = attempt(puzzle, [*moves, move])
            assert (status != "wrong") == wins_within(game.play(move), seat, left)
            if status == "wrong":
                continue
            right.append(move)
            for before, after in pairwise(games):
                assert needs(after, seat) == max(needs(before.play(reply), seat) for reply in before.legal_moves())
            assert (status == "solved") == (games[-1].winners == [seat])
            if status == "playing" and len(right) == 1:
                assert right_moves(games[-1], [*moves, move])
        return right

    first = right_moves(puzzle.game, [])
    assert 1 <= len({move.partition("-")[0] for move in first}) <= 2

    wrong = next(move for move in puzzle.game.legal_moves() if move not in first)
    keep, line = way_on(puzzle, [wrong])
    assert (keep, len(line), attempt(puzzle, line).status) == (0, puzzle.goal, "solved")


def test_from_a_stuck_tower_the_solution_keeps_what_it_can():
    puzzle = make(Name("tower", "medium", 1))
    moves = list(puzzle.solution[:2])
    while (step := attempt(puzzle, moves)).status == "playing":
        moves.append(step.games[-1].legal_moves()[-1])
    assert step.status == "stuck"
    keep, line = way_on(puzzle, moves)
    assert 2 <= keep < len(moves)
    assert attempt(puzzle, moves[:keep] + line).status == "solved"


def test_a_miss_ends_a_go():
    puzzle = make(Name("tower", "medium", 1))
    placed = puzzle.solution[0]
    miss = f"{puzzle.solution[-1][:2]}{placed[2:]}={placed[:2]}"
    assert attempt(puzzle, [miss]).status == "stuck"
    assert way_on(puzzle, [miss]) == (0, list(puzzle.solution))
    with pytest.raises(teeter.IllegalMove, match="game-over"):
        attempt(puzzle, [miss, placed])
