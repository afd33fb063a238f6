"""Makes the puzzle book of the static site."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date, timedelta

from teeter.core import Json
from teeter.core.worker import WorkerPool
from teeter.learn.puzzles import Name
from teeter.learn.puzzles.book import Book, make_entry

DAYS = 400
PER_LEVEL = 50
# The lobby offers the past week, and a player's date may be a day behind the publisher's.
_EARLIER_DAYS = 8
# Fewer puzzles than this take less time to make than the workers take to start.
_FEWEST_FOR_WORKERS = 60
_MOST_WORKERS = 8


def make_book(
    first_day: date,
    days: int = DAYS,
    per_level: int = PER_LEVEL,
    on_progress: Callable[[int, int], None] | None = None,
) -> bytes:
    """The book as JSON. It also has the eight days before `first_day`. The same arguments give the same bytes.

    `on_progress` is told how many puzzles have been made, and how many there will be.
    """
    book = Book(first_day - timedelta(_EARLIER_DAYS), first_day + timedelta(days - 1), per_level, {})
    names, entries = book.names(), {}
    for name, made in zip(names, _entries(names), strict=True):
        entries[str(name)] = made
        if on_progress:
            on_progress(len(entries), len(names))
    return book._replace(entries=entries).to_json().encode()


def _entries(names: list[Name]) -> Iterator[Json]:
    if len(names) < _FEWEST_FOR_WORKERS:
        yield from map(make_entry, names)
        return
    with closing(WorkerPool(min(os.cpu_count() or 1, _MOST_WORKERS))) as pool:
        for future in [pool.submit(make_entry, name) for name in names]:
            yield future.result()
