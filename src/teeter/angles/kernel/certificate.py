"""Proves that a tied tower stands, from a basis that floating point found on the true contacts.

Floating point proposes the pushes, 20 binary digits at a time. What they leave unbalanced, the residual, is kept
exactly, in whole numbers. This is iterative refinement. A poor proposal can only make the proof fail.

If the tower fell, Farkas' lemma would give a motion that shows it. By Cramer's rule there is one in whole numbers, and
Hadamard's inequality bounds them by 2**6 for each equation, since no push's column is longer than that. The weights do
at least 1 unit of work in this motion, which pushes cannot cancel. So pushes that leave a small enough residual prove
that the tower stands.
"""

from teeter.angles.kernel.contacts import FIELD
from teeter.angles.kernel.simplex import SLACK
from teeter.angles.kernel.tables import HALF_CONTACT
from teeter.jit.arrays import dot, empty, int64
from teeter.jit.compiling import Floats, Ints, compilable, compiled

_BITS_PER_STEP = 20
_BASE = 1 << _BITS_PER_STEP
_BITS_PER_EQUATION = 6
_LARGEST_RESIDUAL = _BASE >> 7  # There are under 2**7 equations, so one more step covers the residuals' sum.
# A push's later digits add up to less than 2 in its first, so a push that starts above this stays positive.
_SMALLEST_PUSH = 4 / _BASE


@compiled
def proves_standing(rows: Floats, basis: Ints, blocks: int, contacts: Ints) -> bool:
    """True only if the tower stands. False says nothing."""
    size = 3 * blocks
    residual, after = empty(1 + size, int64), empty(1 + size, int64)  # Numbered as a row's columns.
    for column in range(1 + size):
        residual[column] = 1 if column % 3 == 1 else 0
    for step in range(_BITS_PER_EQUATION * size // _BITS_PER_STEP + 2):
        for column in range(1 + size):
            after[column] = residual[column] * _BASE
        for row in range(size):
            if basis[row] == SLACK or rows[row][0] < _SMALLEST_PUSH:
                continue
            share = dot(rows[row], residual)
            if not (abs(share) < 1 if step else _SMALLEST_PUSH / 2 <= share < _BASE):
                return False
            _subtract_push(after, contacts[basis[row] >> 2], basis[row] & 3, round(share * _BASE))
        for column in range(1 + size):
            if abs(after[column]) > _LARGEST_RESIDUAL:
                return False
        residual, after = after, residual
    return True


@compilable
def _subtract_push(residual: Ints, contact: Ints, corner: int, push: int) -> None:
    east, north = HALF_CONTACT if corner & 1 else -HALF_CONTACT, HALF_CONTACT if corner & 2 else -HALF_CONTACT
    for side in 0, 3:
        if contact[side] != FIELD:
            at = 1 + 3 * contact[side]
            residual[at] -= push
            residual[at + 1] -= push * (contact[side + 1] + east)
            residual[at + 2] -= push * (contact[side + 2] + north)
        push = -push
