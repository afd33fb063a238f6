"""Small sets, held as the bits of one int64."""

from typing import Any

from numba.extending import intrinsic, overload

from teeter.jit.compiling import inlined


def bit_count(bits: int) -> int:
    return int(bits).bit_count()


@intrinsic
def _popcount(_: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@overload(bit_count)
def _compiled_bit_count(bits):  # type: ignore[no-untyped-def]  # Numba wants the two signatures alike.
    return lambda bits: _popcount(bits)  # type: ignore[call-arg]


@inlined
def lowest(bits: int) -> int:
    """The index of the lowest bit that is set."""
    return bit_count(~bits & bits - 1)
