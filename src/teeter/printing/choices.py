"""What may be asked for. Light enough for the command line and the routes to import at once."""

from teeter.core.arguments import choice
from teeter.core.errors import BadArgument
from teeter.texts import LANGUAGES

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # Millimetres, as every length in this package.
SEEDS = range(10**18)
FRESH_SEEDS = range(1, 10**6)  # Short enough to copy from a sheet.

CUBE = 20.0
KIT_CUBES = 10, 35  # A smaller net cannot be folded, and a larger one does not fit a sheet.
BLOCK_CUBES = 5, 100


def language(lang: str) -> str:
    """`pt-BR` reads as `pt`. Raises BadArgument."""
    return choice("lang", lang.replace("_", "-").partition("-")[0], LANGUAGES)


def cube_within(cube: float, limits: tuple[int, int], thing: str) -> float:
    low, high = limits
    if not low <= cube <= high:
        raise BadArgument(f"print-{thing}-cube", value=f"{cube:g}", low=low, high=high)
    return cube
