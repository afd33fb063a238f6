"""The solver's way of compiling, with a cache that also follows the bots' compiled files."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from teeter.bots.solver.angles import compiling

_F = TypeVar("_F", bound=Callable[..., Any])
_SOURCES = [Path(__file__).with_name(name) for name in ("playout.py", "tree.py")]
_CHECKSUM = zlib.crc32(b"".join(source.read_bytes() for source in _SOURCES))


def compiled(function: _F) -> _F:
    function.__qualname__ += f"_{_CHECKSUM:08x}"
    return compiling.compiled(function)
