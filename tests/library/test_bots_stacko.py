import random

import numba
import numpy as np
import pytest

from teeter.stacko import kernel
from teeter.stacko.blocks import CODES
from teeter.stacko.notation import parse
from teeter.stacko.rules import Position

legal = numba.njit(lambda state, moves, toppling: kernel.legal(state, moves, toppling))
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
