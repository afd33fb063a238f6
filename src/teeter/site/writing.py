"""Writes the whole app as static files."""

import shutil
from pathlib import Path

from teeter.site.page import PAGE, added_files


def write_site(out: Path) -> None:
    shutil.copytree(PAGE, out, ignore=shutil.ignore_patterns("*.gz", ".*"), dirs_exist_ok=True)
    for name, content in added_files(PAGE, {"server": False}).items():
        (out / name).write_bytes(content)
