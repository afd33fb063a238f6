"""A go at a puzzle. It is told by the player's own moves alone, since the defender always answers alike."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from teeter.angles.geometry import CARDS
from teeter.core import Game, IllegalMove
from teeter.core.errors import Reason
from teeter.learn.puzzles import towers
from teeter.learn.puzzles.forced_wins import StoredWins, WinSearch
from teeter.learn.puzzles.making import Puzzle

Status = Literal["playing", "solved", "wrong", "stuck"]


class Attempt(NamedTuple):
    status: Status
    games: list[Game]  # After the last move, and after each reply to it. Before any move, the puzzle as set.


class Way(NamedTuple):
    keep: int  # How many of the player's moves it goes on from.
    moves: list[str]  # The player's own, from there to the end.


def attempt(puzzle: Puzzle, moves: Sequence[str]) -> Attempt:
    """Raises IllegalMove or BadMove. After a wrong move the game counts as over."""
    return _steps(puzzle, tuple(moves))[-1]


def way_on(puzzle: Puzzle, moves: Sequence[str]) -> Way:
    """A solution that keeps as many of the player's moves as it can."""
    steps = _steps(puzzle, tuple(moves))
    if puzzle.name.kind != "tower":
        keep = len(moves) - (steps[-1].status == "wrong")
        game = steps[keep].games[-1]
        end = _search(puzzle).play_out(game, puzzle.goal - keep)
        line = list(zip(end.moves, end.movers, strict=True))[len(game.moves) :]
        return Way(keep, [move for move, seat in line if seat == puzzle.seat])
    for keep in range(len(moves), 0, -1):
        if tuple(moves[:keep]) == puzzle.solution[:keep]:
            return Way(keep, list(puzzle.solution[keep:]))
        game = steps[keep].games[-1]
        if (rest := towers.finish_as(game, puzzle.solution) if puzzle.lines else towers.finish(game)) is not None:
            return Way(keep, rest)
    return Way(0, list(puzzle.solution))


# Each request repeats the moves of the one before it, so with the cache only the new move is played.
@lru_cache(64)
def _steps(puzzle: Puzzle, moves: tuple[str, ...]) -> tuple[Attempt, ...]:
    if not moves:
        return (Attempt("playing", [puzzle.game]),)
    steps = _steps(puzzle, moves[:-1])
    game = steps[-1].games[-1].play(moves[-1])
    if steps[-1].status != "playing":
        raise IllegalMove(game.moves[-1], Reason.GAME_OVER)
    return *steps, _built(game) if puzzle.name.kind == "tower" else _answered(game, puzzle, len(moves))


def _search(puzzle: Puzzle) -> WinSearch | StoredWins:
    return StoredWins(puzzle.game, puzzle.lines) if puzzle.lines else WinSearch(puzzle.game)


def _missed(game: Game) -> bool:
    return game.name == "angles" and "=" in game.moves[-1]


def _built(game: Game) -> Attempt:
    if _missed(game):
        return Attempt("stuck", [game])
    return Attempt("solved" if len(game.moves) == len(CARDS) else "stuck" if game.over else "playing", [game])


def _answered(game: Game, puzzle: Puzzle, made: int) -> Attempt:
    games, left, search = [game], puzzle.goal - made, _search(puzzle)
    if _missed(game) or not search.wins(game, left):
        return Attempt("wrong", games)
    while games[-1].to_move not in (None, puzzle.seat):
        games.append(games[-1].play(search.defence(games[-1], left)))
    return Attempt("solved" if games[-1].over else "playing", games)
