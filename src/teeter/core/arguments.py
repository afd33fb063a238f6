"""Checks on what callers and records hand to either game."""

import math
import random
import unicodedata
from collections.abc import Mapping, Sequence
from numbers import Integral, Real

from teeter.core.errors import BadArgument, quote
from teeter.core.names import player_name

_LONGEST_WORD = 200
# Word processors turn hyphens into dashes, and text copied from a page carries invisible marks.
_TYPED = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------", "\u200b\u2060\ufeff")


def squeeze(word: object) -> str:
    """A move, card or face as typed, in capitals and without spaces; empty if it cannot be one."""
    if not isinstance(word, str):
        return ""
    word = "".join(word.split())
    if len(word) > _LONGEST_WORD:
        return ""
    return unicodedata.normalize("NFKC", word).translate(_TYPED).upper()


def choice(what: str, value: object, choices: Sequence[str]) -> str:
    """The one of `choices` that `value` spells, in any letter case."""
    if isinstance(value, str) and (word := value.strip().lower()) in choices:
        return word
    raise BadArgument("not-a-choice", what=what, value=quote(value), choices=", ".join(choices))


def whole(what: str, value: object, allowed: range) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and int(value) in allowed:
        return int(value)
    raise BadArgument("out-of-range", what=what, value=quote(value), low=allowed[0], high=allowed[-1])


def positive(what: str, value: object, most: float = math.inf) -> float:
    if not (isinstance(value, Real) and not isinstance(value, bool) and float(value) > 0):
        raise BadArgument("not-positive", what=what, value=quote(value))
    if float(value) > most:
        raise BadArgument("too-great", what=what, value=quote(value), high=most)
    return float(value)


def seat_names(players: object, allowed: range) -> tuple[str, ...]:
    """The players' names, given those or their number."""
    if not isinstance(players, list | tuple):
        return tuple(f"P{seat + 1}" for seat in range(whole("players", players, allowed)))
    if len(players) not in allowed:
        raise BadArgument("player-count", value=len(players), low=allowed[0], high=allowed[-1])
    return tuple(map(player_name, players))


def fill_options(given: Mapping[str, object], known: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Each known option's value. The first of its choices is the default."""
    return {name: choice(name, given.get(name, known[name][0]), known[name]) for name in known}


def seeded(seed: object) -> random.Random:
    """A generator that repeats for a seed, and is unpredictable for None."""
    if seed is None:
        return random.Random()
    if not isinstance(seed, Integral):
        raise BadArgument("bad-seed", value=quote(seed))
    return random.Random(int(seed))
