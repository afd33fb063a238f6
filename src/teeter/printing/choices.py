"""The paper sizes, languages, seeds and cube sizes that can be printed. Importing this does not load ReportLab."""

from teeter.core.arguments import choice
from teeter.core.errors import BadArgument
from teeter.texts import LANGUAGES

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # Every length in this package is in millimetres.
SEEDS = range(10**18)
FRESH_SEEDS = range(1, 10**6)  # Random seeds are short, so that they are easy to copy from a sheet.

CUBE = 20.0
KIT_CUBES = 10, 35  # A smaller net cannot be folded, and a larger one does not fit a sheet.
BLOCK_CUBES = 5, 100


def language(lang: str) -> str:
    """Returns the language without its region, so `pt-BR` gives `pt`. Raises BadArgument."""
    return choice("lang", lang.replace("_", "-").partition("-")[0], LANGUAGES)


def cube_within(cube: float, limits: tuple[int, int], thing: str) -> float:
    low, high = limits
    if not low <= cube <= high:
        raise BadArgument(f"print-{thing}-cube", value=f"{cube:g}", low=low, high=high)
    return cube
