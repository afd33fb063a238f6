"""Writes the whole app as static files."""

from pathlib import Path

from teeter.site.page import PAGE, added_files, built_files


def write_site(out: Path) -> None:
    files = built_files(PAGE)
    for name, content in (files | added_files(files, {"server": False})).items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
