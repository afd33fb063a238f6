"""How the kernel's functions are compiled and cached."""

import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_F = TypeVar("_F", bound=Callable[..., Any])


class Compiler(Protocol):
    def __call__(self, function: _F, /) -> _F: ...


def _checksum(sources: Iterable[Path]) -> str:
    return f"_{zlib.crc32(b''.join(source.read_bytes() for source in sorted(sources))):08x}"


# Numba drops a cached function only when its own file changes, although the cache also holds the
# functions and tables that it uses. So every cache's name carries a checksum of all those files.
_HERE = Path(__file__).parent
_CHECKSUM = _checksum([*_HERE.glob("*.py"), *_HERE.parent.glob("geometry.py")])


def compiled(function: _F, *, nogil: bool = True) -> _F:
    """Compiles on first use, with a cache beside the source or else in the user's cache folder."""
    function.__qualname__ += _CHECKSUM
    # Unless told, a function first called from a helper would inherit its lack of reference counting.
    options: dict[str, Any] = {"nogil": nogil, "_nrt": True}
    try:
        return cast(_F, numba.njit(function, cache=True, **options))
    except RuntimeError:  # Neither place can be written, so each process compiles for itself.
        return cast(_F, numba.njit(function, **options))


def following(sources: Iterable[Path], inner: Compiler = compiled) -> Compiler:
    """Like `inner`, with a cache that these files outdate too."""
    checksum = _checksum(sources)

    def compile_function(function: _F) -> _F:
        function.__qualname__ += checksum
        return inner(function)

    return compile_function


def compiled_with_gil(function: _F) -> _F:
    """For a function that calls back into Python."""
    return compiled(function, nogil=False)


def compilable(function: _F) -> _F:
    """Leaves a helper as Python, and lets compiled functions call a compiled copy of it.

    The helper cannot make arrays: it is built without the reference counting that they need,
    which would otherwise cost more than its own work.
    """
    return register_jitable(_nrt=False)(function)
