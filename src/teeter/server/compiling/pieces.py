"""The pieces in which the server's code is compiled. Numba is imported only when one of them is looked at."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from teeter.angles.tower import KERNEL
from teeter.server.compiling.kernel import switch_to_compiled


@dataclass(frozen=True)
class Piece:
    """The compiled functions of one package. No function is in two pieces, so two can be compiled at once."""

    package: str
    # The modules whose `warm_up` compiles the functions.
    modules: tuple[str, ...]
    # The functions that the server has no use for.
    unused: tuple[str, ...] = ()
    # Called in the server once the piece is in the cache, if the server runs this code itself.
    load: Callable[[], None] | None = None

    def progress(self) -> tuple[int, int]:
        """How many functions the cache holds, and how many it should. Where nothing can be cached, both are 0."""
        from teeter.jit.caches import cache_folder, is_cached

        functions = list(filter(cache_folder, self._functions()))
        return sum(map(is_cached, functions)), len(functions)

    def compile(self) -> None:
        """Fills the cache. If another server is doing the same, this waits, and then finds the work done."""
        from teeter.jit.caches import cache_folder, sole_writer

        folder = next(filter(None, map(cache_folder, self._functions())))
        with sole_writer(folder / f"{self.package}.lock"):
            for module in self.modules:
                import_module(module).warm_up()

    def _functions(self) -> list[Any]:
        from teeter.jit.caches import compiled_functions

        for module in self.modules:
            import_module(module)
        return [function for function in compiled_functions(self.package) if function.__name__ not in self.unused]


def _searches(game: str) -> Piece:
    package = f"teeter.bots.{game}"
    return Piece(package, (f"{package}.search", f"{package}.solver"))


_KERNEL = Piece(KERNEL, (KERNEL,), unused=("legal_placements",), load=switch_to_compiled)

# Each game's pieces, of which the later ones use the earlier. Stacko comes first, since it takes only seconds.
PIECES: Mapping[str, Sequence[Piece]] = {"stacko": [_searches("stacko")], "angles": [_KERNEL, _searches("angles")]}
