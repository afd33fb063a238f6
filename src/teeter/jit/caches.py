"""Numba's cache on disk: what it holds, who may write to it, and what can be deleted."""

import re
import sqlite3
import sys
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import UserWideCacheLocator
from numba.extending import is_jitted
from numba.misc.appdirs import AppDirs

from teeter.jit.compiling import dependencies

_PACKAGE = Path(__file__).parents[1]
# An index, a data file or a half-written one of either, such as `moves.find_placements_0e6db535-21.py311.1.nbc`.
_CACHE_FILE = re.compile(r"(?P<module>\w+)\.\w+_(?P<checksum>[0-9a-f]{8})-\d+\.py\w+(\.\d+)?\.nb[ic](\.tmp\.\w+)?")
_LONGEST_WAIT_SECONDS = 3600


def compiled_functions(package: str) -> list[Any]:
    """The compiled functions that a package defines, in those of its modules that have been imported."""
    return [
        value
        for name, module in sorted(sys.modules.copy().items())
        if f"{name}.".startswith(f"{package}.")
        for value in vars(module).copy().values()
        if is_jitted(value) and value.__module__ == name
    ]


def cache_folder(function: Any) -> Path | None:
    """None if no folder can be written."""
    folder = function.stats.cache_path
    return Path(folder) if folder else None


def is_cached(function: Any) -> bool:
    """Whether the cache holds the function, for this version of Numba and this processor. It loads no code."""
    if (folder := cache_folder(function)) is None:
        return False
    # Numba has no public way to ask.
    index, processor = function._cache._cache_file._load_index(), function.targetctx.codegen().magic_tuple()
    return any(key[1] == processor and (folder / file).exists() for key, file in index.items())


@contextmanager
def sole_writer(lock_file: Path) -> Iterator[None]:
    """Waits until no other process is in this block for the same file."""
    # SQLite's lock works on every system, and ends with its process.
    with closing(sqlite3.connect(lock_file, timeout=_LONGEST_WAIT_SECONDS)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def prune(package: Path = _PACKAGE) -> None:
    """Deletes what was compiled from earlier versions of this installation's sources."""
    checksum = cache(_checksum)
    for sources in [package, *(path for path in package.rglob("*/") if path.name != "__pycache__")]:
        for folder in _cache_folders(sources):
            for file in folder.glob("*.nb[ic]*"):
                name = _CACHE_FILE.fullmatch(file.name)
                with suppress(OSError):  # The folder is read-only, or another process was quicker.
                    if name and name["checksum"] != checksum(sources / f"{name['module']}.py"):
                        file.unlink()


def _checksum(source: Path) -> str | None:
    """What `compiled` puts in the names of this file's functions."""
    if not source.exists():
        return None
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in sorted(dependencies(source)))):08x}"


def _cache_folders(sources: Path) -> list[Path]:
    """Where Numba may cache a folder's functions. Each name holds a hash of its path, so no other program shares it."""
    name = UserWideCacheLocator.get_suitable_cache_subpath(sources / "__init__.py")  # type: ignore[no-untyped-call]
    roots = AppDirs("numba", appauthor=False).user_cache_dir, numba.config.CACHE_DIR  # type: ignore[attr-defined, no-untyped-call]
    return [sources / "__pycache__", *(Path(root, name) for root in roots if root)]
