"""Makes the static site's ready files, since only a server can make a PDF when it is asked for."""

from collections.abc import Callable
from functools import partial
from itertools import product

from teeter.printing.choices import CUBE, PAPERS
from teeter.printing.kit import kit
from teeter.printing.stl import block_stl
from teeter.printing.worksheet import worksheet
from teeter.site.page import Files
from teeter.texts import LANGUAGES

_WORKSHEET_SEED = 1


def make_prints(on_progress: Callable[[int, int], None]) -> Files:
    """The files, under the names by which `web/src/screens/paper/ReadyFiles.tsx` asks for them."""
    makers = {"angles-block.stl": partial(block_stl, CUBE)}
    for lang, paper in product(LANGUAGES, PAPERS):
        makers[f"angles-kit-{lang}-{paper}.pdf"] = partial(kit, lang, paper, CUBE)
        makers[f"angles-worksheet-{lang}-{paper}.pdf"] = partial(worksheet, _WORKSHEET_SEED, lang, paper)
    prints = {}
    for name, make in makers.items():
        prints[name] = make()
        on_progress(len(prints), len(makers))
    return prints
