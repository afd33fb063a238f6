"""Both games for research. Importing this registers `teeter/AnglesSolo-v0` with Gymnasium, if that is installed."""

from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from teeter.envs._encoding import encoding_for

if TYPE_CHECKING:
    from teeter.envs.batch import Batch

__all__ = ["Batch", "encoding_for", "pettingzoo_env"]


def pettingzoo_env(
    game: str, players: int | Sequence[str] = 2, *, render_mode: str | None = None, **options: object
) -> Any:
    """A PettingZoo `AECEnv` of `angles` or steady `stacko`, with the options of `teeter.new`. Raises BadArgument."""
    from teeter.envs._pettingzoo import make

    return make(game, players, render_mode, options)


def __getattr__(name: str) -> Any:
    if name == "Batch":  # It loads Numba, which takes a while.
        return import_module("teeter.envs.batch").Batch
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _register() -> None:
    import gymnasium

    if (name := "teeter/AnglesSolo-v0") not in gymnasium.registry:
        gymnasium.register(name, "teeter.envs._gymnasium:AnglesSolo")


with suppress(ImportError):
    _register()
