"""Arrays for code that also runs uncompiled: NumPy's where there is Numba, and nested lists elsewhere.

Such code writes `rows[row][column]`, which suits both. It must not write through a slice, as a list's slice is a copy.
"""

from operator import mul
from typing import TYPE_CHECKING, Any

from teeter.jit.compiling import COMPILED, compiled_as

__all__ = ["array", "as_list", "clear", "copy", "dot", "empty", "int8", "int64", "nonzero_columns", "uint64"]

if TYPE_CHECKING or COMPILED:
    from numpy import array, empty, int8, int64, uint64
else:
    int8 = int64 = uint64 = int

    def array(values, _kind):
        return list(values)

    def empty(shape, kind=float):
        length, *inner = shape if isinstance(shape, tuple) else (shape,)
        if len(inner) == 1:
            return [[kind()] * inner[0] for _ in range(length)]
        return [empty(tuple(inner), kind) for _ in range(length)] if inner else [kind()] * length


def as_list(values: Any) -> list[Any]:
    """An array's entries as Python's own numbers."""
    return values.tolist() if COMPILED else values  # type: ignore[no-any-return]


def _clear(row: Any, start: int, stop: int) -> None:
    for column in range(start, stop):
        row[column] = 0


@compiled_as(_clear)
def clear(row: Any, start: int, stop: int) -> None:
    row[start:stop] = [type(row[0])()] * (stop - start)


def _copy(target: Any, source: Any, length: int) -> None:
    for column in range(length):
        target[column] = source[column]


@compiled_as(_copy)
def copy(target: Any, source: Any, length: int) -> None:
    target[:length] = source[:length]


def _dot(first: Any, second: Any) -> float:
    total = 0.0
    for column in range(len(second)):
        total += first[column] * second[column]
    return total


@compiled_as(_dot)
def dot(first: Any, second: Any) -> float:
    """The sum of products, over the length of `second`."""
    return sum(map(mul, first, second))  # type: ignore[no-any-return]


@compiled_as(lambda _row, length: range(length))
def nonzero_columns(row: Any, length: int) -> Any:
    """The columns under `length`. Python leaves out those that hold zero. Compiled code is faster if it does not."""
    return [column for column in range(length) if row[column]]
