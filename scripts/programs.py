"""Finds the programs that the hosting tests start. Shared by ./run and the tests."""

import os
import re
import shutil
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


def nginx() -> Path | None:
    found = shutil.which("nginx", path=os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin"]))
    return Path(found) if found else None


# By the name of the package, which is the same for apt-get and Homebrew.
FINDERS = {"postgresql": postgres_folder, "nginx": nginx}


def missing() -> list[str]:
    return [package for package, find in FINDERS.items() if find() is None]


def advice(packages: list[str]) -> str:
    names = " ".join(packages)
    return f"The tests need {' and '.join(packages)}: run `sudo apt-get install {names}` or `brew install {names}`."
