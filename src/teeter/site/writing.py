"""Writes the whole app as static files."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from teeter.site.book import DAYS, PER_LEVEL, make_book
from teeter.site.folder import Folder, SiteError
from teeter.site.page import INDEX, PAGE, SERVICE_WORKER, added_files, asset_name, built_files
from teeter.site.prints import make_prints


def write_site(
    out: Path,
    days: int = DAYS,
    per_level: int = PER_LEVEL,
    on_progress: Callable[[str, int, int], None] = lambda step, done, total: None,
) -> None:
    """The puzzle book starts today. Raises SiteError, or OSError if the folder cannot be written."""
    files = built_files(PAGE)
    if not {INDEX, SERVICE_WORKER} <= files.keys():
        raise SiteError("The page has not been built. In a checkout, ./run builds it.")
    folder = Folder(out)
    folder.check(files)

    def add_asset(name: str, content: bytes) -> str:
        files[address := asset_name(name, content)] = content
        return address

    prints = make_prints(partial(on_progress, "Files to print"))
    book = make_book(date.today(), days, per_level, partial(on_progress, "Puzzles"))
    settings = {
        "server": False,
        "book": add_asset("puzzles.json", book),
        "prints": {name: add_asset(name, content) for name, content in prints.items()},
    }
    added = added_files(files, settings)
    # The index and the service worker go last, so that a folder which is being served never names a missing file.
    folder.replace_files({name: content for name, content in files.items() if name not in added} | added)
