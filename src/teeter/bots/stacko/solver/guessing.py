"""Guesses at how hard a Stacko state is to prove. They decide only the order of the search, and never a result.

They look at a *bag*: one word that counts the spare blocks in reach, in two bits for each face. A tower with four of
one face overflows it, which spoils only the guesses.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from teeter.jit.bits import bit_count, lowest
from teeter.jit.compiling import Floats, Ints, inlined
from teeter.stacko.blocks import CODES, COLOURS

_COUNTS = 64
_MANY_REPLIES = 20


class Style(NamedTuple):
    """The work of a proof is guessed as a product of powers of some counts. These are the exponents."""

    choices: float  # Of the player to move. The more there are, the harder a loss is to prove.
    replies: float  # The fewest choices that this player can leave. The more there are, the harder a win is.
    resistance: float  # Few replies also make a loss harder to prove.
    scarcest: float  # The spare blocks of the scarcest colour.
    spare: float  # All the spare blocks. They dwindle with each move, so this sets how deep the search likes to go.
    patience: float  # As in a `Path`.


# The work that one position takes varies hugely with the style, so searches that work together take different ones.
# The second follows only the most forcing lines, which is best at the first move. The first is better after that.
STYLES = (
    Style(2, 1, 0, 0, 0, 1.5),
    Style(8, 7, 1.2, -3, -0.8, 1.6),
    Style(3.5, 3, 0.1, -1.5, -0.6, 1.3),
    Style(2, 2, 0.3, -0.5, 0, 1.5),
)
FORCING = 1


class Guide(NamedTuple):
    allowed: Ints  # By demand: a bag with one of each face that it allows.
    factors: Floats  # For each exponent of the style, and each count.


def new_guide(style: Style, allowed: Iterable[set[int]]) -> Guide:
    counts = np.arange(_COUNTS)
    replies = np.minimum(counts, _MANY_REPLIES) + 0.5
    factors = [
        200 * (counts + 0.001) ** style.choices,
        200 * replies**style.replies,
        (replies / 4) ** -style.resistance,
        ((counts + 1) / 5) ** style.scarcest,
        np.exp(style.spare * (counts - 20) / 10),
    ]
    return Guide(np.array([sum(map(bag_of, faces)) for faces in allowed], np.int64), np.array(factors))


@inlined
def bag_of(face: int) -> int:
    return 1 << 2 * face >> 2


_EVERY = sum(map(bag_of, CODES.values()))
_COLOURS = tuple(sum(bag_of(code) for face, code in CODES.items() if face[0] == colour) for colour in COLOURS)


@inlined
def _among(bag: int, faces: int) -> int:
    return min(bit_count(bag & faces) + 2 * bit_count(bag >> 1 & faces), _COUNTS - 1)


@inlined
def guess(guide: Guide, transitions: Ints, demand: int, bag: int) -> tuple[int, float, float]:
    """For the player to move: about how many blocks they can take, and the work to prove their loss and their win."""
    choices, replies = _among(bag, guide.allowed[demand]), _fewest_replies(guide, transitions, demand, bag)
    scarcest = _COUNTS
    for faces in _COLOURS:
        scarcest = min(scarcest, _among(bag, faces))
    factors = guide.factors
    size = factors[3, scarcest] * factors[4, _among(bag, _EVERY)]
    return choices, size * factors[0, choices] * factors[2, replies], size * factors[1, replies]


@inlined
def _fewest_replies(guide: Guide, transitions: Ints, demand: int, bag: int) -> int:
    fewest, faces = _MANY_REPLIES, (bag | bag >> 1) & guide.allowed[demand]
    while faces:
        bit = lowest(faces)
        faces &= faces - 1
        for transition in transitions[demand, bit // 2 + 1]:
            if transition < 0:
                break
            if not transition & 1:
                fewest = min(fewest, _among(bag - (1 << bit), guide.allowed[transition >> 1]))
    return fewest
