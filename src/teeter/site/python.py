"""Packs the Python that runs in the page into one zip file."""

import io
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_LIBRARIES = ("cachetools", "typing_extensions")
_NOT_IN_THE_PAGE = {"cli", "envs", "matches", "printing", "server", "site"}


def python_zip() -> bytes:
    """The same sources always give the same bytes, so that an unchanged release is not downloaded again."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for module in ("teeter", *_LIBRARIES):
            spec = find_spec(module)
            assert spec and spec.origin
            home = Path(spec.origin).parent
            files = sorted(home.rglob("*")) if spec.submodule_search_locations else [Path(spec.origin)]
            for file in files:
                if file.suffix in (".py", ".json") and file.relative_to(home).parts[0] not in _NOT_IN_THE_PAGE:
                    name = file.relative_to(home.parent if spec.submodule_search_locations else home).as_posix()
                    archive.writestr(ZipInfo(name), file.read_bytes(), ZIP_DEFLATED)
        for library in _LIBRARIES:
            if notice := metadata.distribution(library).read_text("licenses/LICENSE"):
                archive.writestr(ZipInfo(f"licenses/{library}.txt"), notice, ZIP_DEFLATED)
    return packed.getvalue()
