"""The built page, and the files that Python adds to it."""

import hashlib
import html
import json
from pathlib import Path, PurePosixPath

from teeter.core import Json
from teeter.site.python import python_zip

PAGE = Path(__file__).parents[1] / "server" / "page"
_SETTINGS = '<meta name="teeter" content="{}" />'


def asset_name(name: str, content: bytes) -> str:
    """The name holds a digest of the content, so that no cache can mix the files of two releases."""
    path = PurePosixPath(name)
    return f"assets/{path.stem}-{hashlib.sha256(content).hexdigest()[:10]}{path.suffix}"


def added_files(page: Path, settings: Json) -> dict[str, bytes]:
    """Teeter's Python, and an `index.html` that holds these settings. `web/src/host/settings.ts` reads them."""
    python = python_zip()
    name = asset_name("teeter.zip", python)
    written = _SETTINGS.format(html.escape(json.dumps(settings | {"python": name})))
    index = (page / "index.html").read_text(encoding="utf-8").replace(_SETTINGS.format(""), written)
    return {name: python, "index.html": index.encode()}
