"""Writes files into a folder that may hold other people's files, and those of an earlier run."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from teeter.core.errors import printable
from teeter.site.page import Files, digest

# It lists the digest and name of each file that was written. A file that differs from its line is somebody else's.
_LIST = ".teeter-site"
_HEADING = "The files that `teeter site` wrote here. It changes no others."


class SiteError(Exception):
    """The site cannot be written. The message says why."""


class Folder:
    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()  # A folder that cannot be written fails before any slow work.
        self._path = path.resolve()
        self._written: set[str] = set()
        if os.path.lexists(listed := self._path / _LIST):
            heading, *lines = listed.read_text(encoding="utf-8", errors="replace").split("\n")
            if heading != _HEADING:
                raise self._in_the_way(_LIST)
            self._written = set(lines)

    def check(self, names: Iterable[str]) -> None:
        """Raises SiteError if writing one of these would replace a file that is not ours."""
        for name in names:
            file = self._path / name
            if file.parent.resolve() != file.parent or file.parent.is_file():
                raise self._in_the_way(file.parent.name)
            if os.path.lexists(file) and not self._is_ours(name):
                raise self._in_the_way(name)

    def replace_files(self, files: Files) -> None:
        """Writes the files in order, then deletes the rest of an earlier run's. A run that is cut can be repeated."""
        self.check(files)
        lines = {_line(name, content) for name, content in files.items()}
        self._write_list(self._written | lines)
        for name, content in files.items():
            self._write(name, content)
        for name in {line.partition(" ")[2] for line in self._written} - files.keys():
            if self._is_ours(name):
                (self._path / name).unlink()
        self._write_list(lines)

    def _is_ours(self, name: str) -> bool:
        file = self._path / name
        inside = file.is_file() and file.resolve() == file and file.is_relative_to(self._path)
        return inside and _line(name, file.read_bytes()) in self._written

    def _write_list(self, lines: set[str]) -> None:
        self._write(_LIST, "\n".join([_HEADING, *sorted(lines)]).encode())
        self._written = lines

    def _write(self, name: str, content: bytes) -> None:
        """The file is whole or unchanged, whenever this stops."""
        (self._path / name).parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_LIST, dir=self._path) as temporary:
            (new := Path(temporary, "new")).write_bytes(content)
            new.replace(self._path / name)

    def _in_the_way(self, name: str) -> SiteError:
        return SiteError(
            f"{printable(str(self._path / name))} is in the way: Teeter did not write it, or it has been changed "
            "since. Move it, or choose another folder."
        )


def _line(name: str, content: bytes) -> str:
    return f"{digest(content)} {name}"
