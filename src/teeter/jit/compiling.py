"""Numba's decorators, with a disk cache that notices a change in any file that a function depends on.

Where Numba is missing, as under Pyodide, the decorators leave each function as plain Python.
"""

import re
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

try:
    import numba
    import numpy as np
    from numba.extending import overload, register_jitable
    from numpy.typing import NDArray
except ModuleNotFoundError:
    COMPILED = False
else:
    COMPILED = True

if TYPE_CHECKING or COMPILED:
    Ints = NDArray[np.int64]
    Floats = NDArray[np.float64]
else:
    Ints = Floats = list

_F = TypeVar("_F", bound=Callable[..., Any])
_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from teeter\.([\w.]+) import (\([^)]*|.*)", re.MULTILINE)
# A helper is called only from compiled code. The wrappers for other callers would take longer to compile than it does.
_HELPER: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_NUMERIC = re.compile(r"^(import numpy|from teeter\.jit)", re.MULTILINE)


def compiled(function: _F, *, nogil: bool = True) -> _F:
    """Compiles on first use, with a cache beside the source or else in the user's cache folder."""
    if not COMPILED:
        return function
    # Numba drops a cached function only when its own file changes, although the cache also holds the functions and
    # tables that it uses. The cache is named after the function, so a checksum in that name covers the other files.
    sources = sorted(dependencies(Path(function.__code__.co_filename)))
    function.__qualname__ += f"_{zlib.crc32(b''.join(source.read_bytes() for source in sources)):08x}"
    # Without `_nrt`, a function first called from a helper would inherit the helper's lack of reference counting.
    options: dict[str, Any] = {"nogil": nogil, "_nrt": True}
    try:
        return cast(_F, numba.njit(function, cache=True, **options))
    except RuntimeError:  # Neither place can be written, so each process compiles for itself.
        return cast(_F, numba.njit(function, **options))


def compiled_with_gil(function: _F) -> _F:
    """Like `compiled`, for a function that calls back into Python."""
    return compiled(function, nogil=False)


def compilable(function: _F) -> _F:
    """Leaves a helper as Python, and lets compiled functions call a compiled copy of it.

    The helper cannot make arrays. They need reference counting, which would cost more than the helper's own work.
    """
    return register_jitable(**_HELPER)(function) if COMPILED else function


def inlined(function: _F) -> _F:
    """Like `compilable`, without the cost of a call."""
    return register_jitable(**_HELPER, forceinline=True)(function) if COMPILED else function


def compiled_as(substitute: Callable[..., Any]) -> Callable[[_F], _F]:
    """Like `inlined`, but compiled callers get the substitute. It is for steps that Python does best in its own way."""

    def register(function: _F) -> _F:
        if COMPILED:
            options: Any = _HELPER | {"forceinline": True}
            overload(function, jit_options=options, strict=False)(lambda *_: substitute)
        return function

    return register


def dependencies(source: Path) -> set[Path]:
    """The file and the Teeter modules that it imports. Imports are followed through modules that use NumPy or `jit`."""
    found, waiting = {source}, [source]
    while waiting:
        new = _imports(waiting.pop()) - found
        found |= new
        waiting += new
    return found


@cache
def _imports(source: Path) -> set[Path]:
    text = source.read_text(encoding="utf-8")
    files = []
    for module, names in _IMPORT.findall(text) if _NUMERIC.search(text) else ():
        path = _PACKAGE.joinpath(*module.split("."))
        files += [path.with_suffix(".py"), *(path / f"{name}.py" for name in re.findall(r"\b[a-z_]\w*", names))]
    return set(filter(Path.is_file, files))
