"""Depth-first proof-number search for two players, compiled: the part that is the same in both games.

Each move has two numbers for the player who makes it: about how much work it takes to prove that it wins, and to prove
that it loses. 0 means proved. The search always works on the line that seems closest to a proof. Its path is kept in
arrays, so that it can pause and continue.

A game's search calls `choose` in a loop. It then calls `refute` if the chosen move is not legal. Otherwise, unless
`recall` knows the result, it plays the move, lists the replies with `estimate`, and calls `enter`.
"""

from typing import NamedTuple

import numpy as np

from teeter.jit.compiling import Ints, inlined
from teeter.jit.prefetch import prefetch

# A move. CHECK and ADDRESS are the two hashes of the position that it leads to.
WIN, LOSS, CHECK, ADDRESS, MOVE, WORK = range(6)
# A frame of the path. Its WIN and LOSS are the limits at which the search leaves it.
COUNT, CHOSEN, AGAIN, ENTERED = range(2, 6)
# `Path.progress`. VALUE is 1 once the root is proved a win, and -1 for a loss.
DEPTH, STEPS, VALUE = range(3)

INFINITE = 1 << 52
_NUMBER_BITS, _MANTISSA_BITS = 28, 23  # In the table, a number is rounded down to a mantissa and an exponent.
_NUMBER = (1 << _NUMBER_BITS) - 1
_PROMISED = 1  # The WIN of a move that wins if it is legal. Guesses start at 2.
_STYLE_BITS = 2
_BUCKET = 4
# So near the root, a thread avoids the moves that another is in, and looks for their results after a long stay below.
_SHARED_DEPTH = 6
_BUSY_FACTOR = 4
_STALE_STEPS = 20
_BUSY_SLOTS = 4096


class Table(NamedTuple):
    """What threads share. It needs no lock: an entry that two of them wrote at once matches no position."""

    # An entry's second word holds the work done, the style and the two numbers. Its first is that word XOR the CHECK.
    entries: Ints
    busy: Ints  # The CHECKs of the positions near the root that some thread is in.


class Path(NamedTuple):
    table: Table
    style: int  # Searches that estimate in different ways share only what they have proved.
    frames: Ints
    moves: Ints
    progress: Ints
    patience: float  # The search stays with a move until its WIN is this many times that of the next best.


def new_table(bits: int) -> Table:
    """Room for 2**bits positions of 16 bytes."""
    return Table(np.zeros(((1 << bits) // _BUCKET, 2 * _BUCKET), np.int64), np.zeros(_BUSY_SLOTS, np.int64))


def new_path(table: Table, depth: int, width: int, style: int, patience: float) -> Path:
    """The game lists the root's moves in `moves[0]`, and calls `begin`."""
    frames, moves = np.zeros((depth, ENTERED + 1), np.int64), np.empty((depth, width, WORK + 1), np.int64)
    return Path(table, style, frames, moves, np.zeros(VALUE + 1, np.int64), patience)


@inlined
def begin(path: Path, count: int) -> None:
    frame = path.frames[0]
    frame[WIN], frame[LOSS], frame[COUNT] = INFINITE, INFINITE, count
    _read_table(path, 0)


@inlined
def estimate(path: Path, row: Ints, move: int, check: int, address: int, win: float, loss: float) -> None:
    """Fills in a move's row. Its numbers are guesses, and so are kept from 0 and INFINITE."""
    prefetch(path.table.entries, address & len(path.table.entries) - 1, 1)
    row[MOVE], row[CHECK], row[ADDRESS], row[WORK] = move, check, address, 0
    row[WIN], row[LOSS] = int(min(win + 2, INFINITE - 1)), int(min(loss + 2, INFINITE - 1))


@inlined
def chosen(path: Path, depth: int) -> int:
    return int(path.moves[depth, path.frames[depth, CHOSEN], MOVE])


@inlined
def choose(path: Path) -> int:
    """Leaves the frames that have passed their limits, and gives the depth of the move to try. -1 is the end.

    The root's chosen move is then one that wins, or the last to be refuted.
    """
    progress = path.progress
    progress[STEPS] += 1
    while True:
        depth = progress[DEPTH]
        frame, moves = path.frames[depth], path.moves[depth]
        win, loss, best, least, second = INFINITE, 0, 0, 2 * INFINITE, INFINITE
        for index in range(frame[COUNT]):
            number = moves[index, WIN]
            win, loss = min(win, number), loss + moves[index, LOSS]
            if depth < _SHARED_DEPTH and _PROMISED < number < frame[WIN] and _is_busy(path, moves[index, CHECK]):
                number = min(number * _BUSY_FACTOR, frame[WIN] - 1)
            if number < least:
                best, least, second = index, number, min(least, second)
            elif number < second:
                second = number
        loss = min(loss, INFINITE - 1) if win else INFINITE
        if loss:
            frame[CHOSEN] = best
        if win == _PROMISED or (win < frame[WIN] and loss < frame[LOSS]):
            below = path.frames[depth + 1]
            below[WIN] = min(frame[WIN], int(second * path.patience) + 1)
            below[LOSS] = INFINITE if frame[LOSS] == INFINITE else frame[LOSS] - loss + moves[best, LOSS]
            return int(depth)
        if not depth:
            progress[VALUE] = -1 if win else 1
            return -1
        _leave(path, depth, win, loss)


@inlined
def refute(path: Path, depth: int) -> None:
    _set(path.moves[depth, path.frames[depth, CHOSEN]], INFINITE, 0)


@inlined
def recall(path: Path, depth: int) -> bool:
    """Takes the chosen move's result from the table, if it is proved."""
    move = path.moves[depth, path.frames[depth, CHOSEN]]
    word = _look_up(path, move)
    if _is_proved(word):
        _set(move, _unpacked(word >> _NUMBER_BITS), _unpacked(word))
    return _is_proved(word)


@inlined
def enter(path: Path, depth: int, count: int, again: bool) -> None:
    """Goes down the chosen move. `again` says that its player is the one who has the `count` moves that follow."""
    frame = path.frames[depth + 1]
    frame[COUNT], frame[AGAIN], frame[ENTERED] = count, again, path.progress[STEPS]
    if not again:
        _set(frame, frame[LOSS], frame[WIN])
    path.progress[DEPTH] = depth + 1
    _read_table(path, depth + 1)
    if depth < _SHARED_DEPTH:
        check = path.moves[depth, path.frames[depth, CHOSEN], CHECK]
        path.table.busy[check & _BUSY_SLOTS - 1] = check


@inlined
def _leave(path: Path, depth: int, win: int, loss: int) -> None:
    frame, move = path.frames[depth], path.moves[depth - 1, path.frames[depth - 1, CHOSEN]]
    work = path.progress[STEPS] - frame[ENTERED]
    move[WORK] += work
    if frame[AGAIN]:
        _set(move, win, loss)
    else:
        _set(move, loss, win)
    _store(path, move, work)
    path.progress[DEPTH] = depth - 1
    if depth <= _SHARED_DEPTH:
        path.table.busy[move[CHECK] & _BUSY_SLOTS - 1] = 0
        if work > _STALE_STEPS:
            _read_table(path, depth - 1)


@inlined
def _is_busy(path: Path, check: int) -> bool:
    return bool(path.table.busy[check & _BUSY_SLOTS - 1] == check)


@inlined
def _set(row: Ints, win: int, loss: int) -> None:
    row[WIN], row[LOSS] = win, loss


@inlined
def _read_table(path: Path, depth: int) -> None:
    for index in range(path.frames[depth, COUNT]):
        move = path.moves[depth, index]
        word = _look_up(path, move) if move[WIN] and move[LOSS] else 0
        if word >> _NUMBER_BITS & _NUMBER:
            _set(move, _unpacked(word >> _NUMBER_BITS), _unpacked(word))
        elif word:
            move[WIN] = _PROMISED


@inlined
def _packed(number: int) -> int:
    exponent = 0
    while number >> exponent >> _MANTISSA_BITS:
        exponent += 3
    return exponent << _MANTISSA_BITS | number >> exponent


@inlined
def _unpacked(bits: int) -> int:
    return (bits & (1 << _MANTISSA_BITS) - 1) << ((bits & _NUMBER) >> _MANTISSA_BITS)


@inlined
def _is_proved(word: int) -> bool:
    return word != 0 and not (word & _NUMBER and word >> _NUMBER_BITS & _NUMBER)


@inlined
def _is_for(path: Path, word: int) -> bool:
    return _is_proved(word) or word >> 2 * _NUMBER_BITS & (1 << _STYLE_BITS) - 1 == path.style


@inlined
def _look_up(path: Path, move: Ints) -> int:
    bucket = path.table.entries[move[ADDRESS] & len(path.table.entries) - 1]
    for entry in range(0, 2 * _BUCKET, 2):
        word = bucket[entry + 1]
        if bucket[entry] ^ word == move[CHECK] and _is_for(path, word):
            return int(word)
    return 0


@inlined
def _store(path: Path, move: Ints, work: int) -> None:
    """Takes the position's own entry, or else the one of its bucket that took least work."""
    bucket = path.table.entries[move[ADDRESS] & len(path.table.entries) - 1]
    taken, effort, proved = 0, 0, not (move[WIN] and move[LOSS])
    for entry in range(0, 2 * _BUCKET, 2):
        word = bucket[entry + 1]
        if bucket[entry] ^ word == move[CHECK] and (proved or _is_for(path, word)):
            if _is_proved(word):
                return
            taken, effort = entry, word >> 2 * _NUMBER_BITS + _STYLE_BITS
            break
        if word < bucket[taken + 1]:
            taken = entry
    while work >> effort and effort < 31:
        effort += 1
    word = (effort << _STYLE_BITS | path.style) << _NUMBER_BITS | _packed(move[WIN])
    word = word << _NUMBER_BITS | _packed(move[LOSS])
    bucket[taken], bucket[taken + 1] = word ^ move[CHECK], word
