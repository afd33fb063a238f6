"""The built page, and the files that Python adds to it."""

import base64
import hashlib
import html
import json
from pathlib import Path, PurePosixPath

from teeter.core import Json
from teeter.site.python import python_zip

PAGE = Path(__file__).parents[1] / "server" / "page"
INDEX, SERVICE_WORKER = "index.html", "sw.js"
_SETTINGS = '<meta name="teeter" content="{}" />'

Files = dict[str, bytes]


def content_policy(images: str = "", sockets: str = "") -> str:
    """What the page may load: its own files, and these further sources, each with a space before it."""
    return (
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; "
        f"font-src 'self'; img-src 'self'{images}; manifest-src 'self'; connect-src 'self'{sockets}; base-uri 'none'; "
        "form-action 'self'"
    )


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def asset_name(name: str, content: bytes) -> str:
    """The name holds a digest of the content, so that no cache can mix the files of two releases."""
    path = PurePosixPath(name)
    return f"assets/{path.stem}-{digest(content)[:10]}{path.suffix}"


def built_files(page: Path) -> Files:
    """The files of the built page, without their compressed copies."""
    files = (file for file in sorted(page.rglob("*")) if file.is_file() and not file.name.startswith("."))
    return {file.relative_to(page).as_posix(): file.read_bytes() for file in files if file.suffix != ".gz"}


def added_files(files: Files, settings: Json) -> Files:
    """What makes `files` a release: Teeter's Python, the index with these settings, and the service worker's list.

    `web/src/host/settings.ts` reads the settings.
    """
    python = python_zip()
    python_name = asset_name("teeter.zip", python)
    entries = [_entry(name, content) for name, content in (files | {python_name: python}).items()]
    release = digest(json.dumps([entries, settings]).encode())[:10]

    tags = _SETTINGS.format(html.escape(json.dumps(settings | {"python": python_name, "release": release})))
    if not settings["server"]:
        tags += f'\n    <meta http-equiv="Content-Security-Policy" content="{content_policy()}" />'
    index = files[INDEX].replace(_SETTINGS.format("").encode(), tags.encode())

    kept = [entry for entry in entries if entry["url"] not in (INDEX, SERVICE_WORKER)]
    # The index comes first, so that a host which still has the old one fails an update before much is downloaded.
    listed = json.dumps({"name": release, "files": [_entry(INDEX, index), *kept]})
    worker = f"const RELEASE = {listed};\n".encode() + files[SERVICE_WORKER]
    return {python_name: python, INDEX: index, SERVICE_WORKER: worker}


def _entry(name: str, content: bytes) -> Json:
    """One file in Workbox's list. An asset needs no revision, as its name changes with its content."""
    sha256 = hashlib.sha256(content)
    revision = None if name.startswith("assets/") else sha256.hexdigest()[:10]
    return {"url": name, "revision": revision, "integrity": f"sha256-{base64.b64encode(sha256.digest()).decode()}"}
