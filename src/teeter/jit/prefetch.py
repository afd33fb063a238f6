"""Asking for memory before it is needed. A large batch outgrows the caches, and waiting would double a Stacko step."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]  # Numba's own.
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from teeter.jit.compiling import inlined

_LINE = 64  # Bytes.


@intrinsic
def _prefetch_line(_: Any, address: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pointer = builder.inttoptr(arguments[0], cgutils.voidptr_t)
        hints = [cgutils.int32_t(hint) for hint in (1, 3, 1)]  # To be written, to be kept close, and data.
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, *(hint.type for hint in hints)])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")  # type: ignore[no-untyped-call]
        builder.call(function, [pointer, *hints])
        return context.get_dummy_value()

    return types.void(address), build


@inlined
def prefetch(array: NDArray[Any], row: int, entries: int) -> None:
    """Asks for the first entries of a row. It is only a hint, so the row need not exist."""
    start = array.ctypes.data + row * array.strides[0]
    for offset in range(0, entries * array.itemsize + _LINE - 1, _LINE):
        _prefetch_line(start + offset)  # type: ignore[call-arg]
