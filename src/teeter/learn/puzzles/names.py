"""A puzzle's name, such as `tower-hard-7`, `stacko-2-7` or `daily-2026-12-25`, is all that it takes to make it."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

LEVELS = {"tower": ("easy", "medium", "hard"), "stacko": ("1", "2", "3"), "angles": ("1", "2", "3")}
# From Monday.
_WEEK = ("tower-easy", "stacko-2", "angles-2", "tower-medium", "stacko-3", "angles-3", "tower-hard")

_SEEDED = re.compile(r"([a-z]+)-([a-z0-9]+)-(0|[1-9][0-9]{0,8})")
_DAILY = re.compile(r"daily-([0-9]{4}-[0-9]{2}-[0-9]{2})")


class Name(NamedTuple):
    kind: str
    level: str
    seed: int

    def __str__(self) -> str:
        return f"{self.kind}-{self.level}-{self.seed}"


def read_name(written: str) -> Name | None:
    """None if no puzzle is called so. A day's name gives that of its puzzle."""
    if day := read_day(written):
        return daily_name(day)
    found = _SEEDED.fullmatch(written)
    return Name(found[1], found[2], int(found[3])) if found and found[2] in LEVELS.get(found[1], ()) else None


def read_day(written: str) -> date | None:
    """None unless this is the name of a day's puzzle."""
    if daily := _DAILY.fullmatch(written):
        with suppress(ValueError):
            return date.fromisoformat(daily[1])
    return None


def daily_name(day: date) -> Name:
    kind, level = _WEEK[day.weekday()].split("-")
    return Name(kind, level, 10_000 * day.year + 100 * day.month + day.day)
