"""The Angles kernel's way of compiling, with a cache that also follows these bots and the Stacko kernel."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from teeter.angles.kernel import compiling
from teeter.stacko import kernel

_F = TypeVar("_F", bound=Callable[..., Any])
_SOURCES = [Path(kernel.__file__), *sorted(Path(__file__).parent.glob("*.py"))]
_CHECKSUM = zlib.crc32(b"".join(source.read_bytes() for source in _SOURCES))


def compiled(function: _F) -> _F:
    function.__qualname__ += f"_{_CHECKSUM:08x}"
    return compiling.compiled(function)
