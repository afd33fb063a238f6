"""Tells one version of a bot from another, by a digest of its source."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from teeter import bots

FIXED_LEVELS = ("random", "easy")  # These play the same moves in every release.


def digest(files: Iterable[Path]) -> str:
    found = hashlib.sha256()
    for file in files:
        with suppress(OSError):
            found.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return found.hexdigest()[:12]


def of_searching_levels(game: str) -> str:
    """The package's version number would not do, since it stays the same while a checkout changes."""
    folder = Path(bots.__file__).parent
    return digest(sorted([*folder.glob("*.py"), *(folder / game).rglob("*.py")], key=Path.as_posix))
