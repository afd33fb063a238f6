"""One version of an assignment, and its name.

The name spells out all that the version asks, so it can never come to mean something else. That holds even for a host
that was restored from a backup made before the version. The name ends in a signature by the class's key.
"""

import base64
import hmac
from dataclasses import astuple
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from teeter.learn.classes.work import Pairs, Work
from teeter.learn.course import LESSONS, Switches
from teeter.learn.course.task import TASKS

PATTERN = "^[A-Za-z0-9_-]{12}$"
# A name's bytes are those that the whole class shares, then the switches, then the signature.
SHARED_BYTES, BYTES = 4, 9
_SIGNED_BYTES = 6

# Names hold positions in these lists, so their order is part of the format.
_BOTH, _SIDES = (False, True), ("words", "picture")
_SWITCHES: list[Any] = list(product(_BOTH, _SIDES, _BOTH, _BOTH, TASKS))
_PAIRS: list[Any] = [None, *product(_BOTH, range(3, 7), _SIDES, ("spread", "pile"))]


class Version(NamedTuple):
    assignment: int
    work: Work


def packed(version: Version, key: str) -> bytes:
    work = version.work
    lessons = sum(1 << LESSONS.index(lesson) for lesson in work.lessons)
    pairs = _PAIRS.index(work.pairs and astuple(work.pairs))
    shared = bytes([version.assignment, lessons, 2 * (work.week or 0) + work.check, pairs])
    signed = shared + _SWITCHES.index(astuple(work.switches)).to_bytes(2)
    return signed + _signature(signed, key)


def name_of(packed_version: bytes) -> str:
    return base64.urlsafe_b64encode(packed_version).decode()


def is_signed(name: str, key: str) -> bool:
    data = base64.urlsafe_b64decode(name)
    return hmac.compare_digest(data[_SIGNED_BYTES:], _signature(data[:_SIGNED_BYTES], key))


@lru_cache(maxsize=1024)
def named(name: str) -> Version:
    """Raises ValueError or IndexError if the name spells no version."""
    data = base64.urlsafe_b64decode(name)
    assignment, lessons, flags, pairs = data[:SHARED_BYTES]
    work = Work(
        lessons=[lesson for bit, lesson in enumerate(LESSONS) if lessons >> bit & 1],
        switches=Switches(*_SWITCHES[int.from_bytes(data[SHARED_BYTES:_SIGNED_BYTES])]),
        check=bool(flags % 2),
        pairs=Pairs(*_PAIRS[pairs]) if pairs else None,
        week=flags // 2 or None,
    )
    return Version(assignment, work)


def _signature(signed: bytes, key: str) -> bytes:
    return hmac.digest(key.encode(), b"version" + signed, "sha256")[: BYTES - _SIGNED_BYTES]
