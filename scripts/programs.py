"""Finds the programs that the tests start, other than Chromium. Shared by ./run and the tests."""

import os
import re
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

# Packages keep PostgreSQL's server off PATH: Debian's, Red Hat's and Homebrew's places.
_POSTGRES_PLACES = (
    "usr/lib/postgresql/*/bin/initdb",
    "usr/pgsql-*/bin/initdb",
    "opt/homebrew/opt/postgresql*/bin/initdb",
    "usr/local/opt/postgresql*/bin/initdb",
)


def postgres_folder() -> Path | None:
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = [initdb.parent for place in _POSTGRES_PLACES for initdb in Path("/").glob(place)]
    return max(found, key=lambda folder: [int(number) for number in re.findall(r"\d+", str(folder))], default=None)


def _first_of(*names: str) -> Path | None:
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin"])
    return next((Path(found) for name in names if (found := shutil.which(name, path=path))), None)


def _libreoffice_calc() -> Path | None:
    """Every part of LibreOffice brings `soffice`, so it is there even where Calc is not."""
    soffice = _first_of("soffice")
    return soffice if soffice and soffice.resolve().with_name("libsclo.so").exists() else None


# By the name of Debian's package. The first three have the same names in Homebrew.
FINDERS: dict[str, Callable[[], Path | None]] = {
    "postgresql": postgres_folder,
    "caddy": partial(_first_of, "caddy"),
    "openssl": partial(_first_of, "openssl"),
}
if sys.platform == "linux":
    FINDERS |= {
        "firefox-esr": partial(_first_of, "firefox-esr", "firefox"),
        "libreoffice-calc-nogui": _libreoffice_calc,
        "webkit2gtk-driver": partial(_first_of, "WebKitWebDriver"),
        "xvfb": partial(_first_of, "Xvfb"),
    }


def missing() -> list[str]:
    return [package for package, find in FINDERS.items() if find() is None]


def advice(packages: list[str]) -> str:
    install = "sudo apt-get install" if sys.platform == "linux" else "brew install"
    return f"The tests need {' and '.join(packages)}: run `{install} {' '.join(packages)}`, or the like on your system."
