"""Serves the built page."""

import re
from functools import lru_cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from teeter.service.errors import Refused
from teeter.site.page import added_files, built_files

# Not `mimetypes`: on Windows it asks the registry, which often calls a script text/plain, and browsers refuse that.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".map": "application/json",
    ".md": "text/plain",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}

# Plain names alone: no part starts with a dot, so nothing outside the folder can be named.
_PLAIN_PATH = re.compile(r"(?:[\w-][\w.-]{0,99}/){0,4}[\w-][\w.-]{0,99}", re.ASCII)


def page_routes(folder: Path) -> list[Route]:
    """No route catches every path, so that a wrong method on one of the API's is still told apart."""

    def top_file(request: Request) -> Response:
        return _serve(folder, request.path_params.get("name", "index.html"), request.headers)

    def asset(request: Request) -> Response:
        return _serve(folder, f"assets/{request.path_params['name']}", request.headers)

    return [Route("/", top_file), Route("/{name}", top_file), Route("/assets/{name:path}", asset)]


def _serve(folder: Path, name: str, asked: Headers) -> Response:
    file, index = folder / name, folder / "index.html"
    added = _added_files(folder, index.stat().st_mtime_ns) if index.is_file() else {}
    if name not in added and not (_PLAIN_PATH.fullmatch(name) and file.is_file()):
        if name == "index.html":
            raise Refused("no-page", "The page has not been built. In a checkout, ./run builds it.")
        raise Refused("not-found", "There is nothing at this address.")
    media_type = MEDIA_TYPES.get(file.suffix, "application/octet-stream")
    headers = {
        # An asset's name holds a hash of its content, so it never goes stale.
        "Cache-Control": "public, max-age=31536000, immutable" if name.startswith("assets/") else "no-cache",
        "Vary": "Accept-Encoding",
    }
    if name in added:
        return Response(added[name], media_type=media_type, headers=headers)
    compressed = file.with_name(f"{file.name}.gz")
    if _accepts_gzip(asked.get("Accept-Encoding", "")) and compressed.is_file():
        return FileResponse(compressed, media_type=media_type, headers={**headers, "Content-Encoding": "gzip"})
    return FileResponse(file, media_type=media_type, headers=headers)


@lru_cache(maxsize=1)
def _added_files(folder: Path, _built_at: int) -> dict[str, bytes]:
    return added_files(built_files(folder), {"server": True})


def _accepts_gzip(header: str) -> bool:
    offers = header.lower().replace(" ", "").split(",")
    return any(re.fullmatch(r"gzip(;q=(1|0\.0*[1-9]).*)?", offer) for offer in offers)
