"""The kernel's way of compiling, with a cache that also follows the solver's own files."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from teeter.angles.kernel import compiling

_F = TypeVar("_F", bound=Callable[..., Any])
_CHECKSUM = zlib.crc32(b"".join(source.read_bytes() for source in sorted(Path(__file__).parent.glob("*.py"))))


def compiled(function: _F) -> _F:
    function.__qualname__ += f"_{_CHECKSUM:08x}"
    return compiling.compiled(function)
