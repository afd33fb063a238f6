"""Puts the application together."""

import json
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp

from teeter.server.addresses import Addresses
from teeter.server.http import api_page
from teeter.server.http.errors import answer_errors
from teeter.server.http.guard import Guard
from teeter.server.http.static import page_routes
from teeter.server.routes import ROUTERS, tables
from teeter.server.state import ServerState
from teeter.site.page import PAGE

DESCRIPTION = """
Play Stacko and Angles over HTTP. Create a table, read its view, and post one of its `legal` moves with its `version`.

To hear of changes, open a WebSocket to `/api/tables/{id}/live` and send `{"token": "..."}`, with `null` for a watcher.
The server then sends whole views, starting with the current one.
"""


def create_app(state: ServerState, own: Addresses, page: Path = PAGE) -> ASGIApp:
    app = documented_app(own.public_url, lifespan=lambda _app: state.running())
    app.state.teeter, app.state.addresses = state, own
    answer_errors(app)
    app.router.routes.extend([*api_page.api_page_routes, *page_routes(page)])
    return Guard(app, own)


def documented_app(public_url: str | None = None, **more: Any) -> FastAPI:
    """The routes that the OpenAPI document describes."""
    app = FastAPIOffline(
        title="Teeter",
        description=DESCRIPTION,
        version="1",
        servers=[{"url": public_url.rstrip("/")}] if public_url else None,
        docs_url=None,
        redoc_url=None,
        static_url=api_page.ASSETS,
        # Such a redirect names an absolute path, and so would lead out of a proxy's sub-path.
        redirect_slashes=False,
        # Traces would carry the ids that open games and classes.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        generate_unique_id_function=lambda route: route.name,
        **more,
    )
    # Moves are looked for first, and without the search through an included router.
    app.router.routes.extend(tables.move_routes.routes)
    for router in ROUTERS:
        app.include_router(router)
    return app


if __name__ == "__main__":  # Writes web/openapi.json, from which the page's types are generated.
    print(json.dumps(documented_app().openapi(), indent=2, ensure_ascii=False))
