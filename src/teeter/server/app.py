"""Puts the application together."""

from datetime import timedelta
from pathlib import Path

from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp

from teeter.server import api_page, routes
from teeter.server.class_routes import class_routes
from teeter.server.coach_routes import coach_routes
from teeter.server.guard import Guard
from teeter.server.lesson_routes import lesson_routes
from teeter.server.print_routes import print_routes
from teeter.server.problems import answer_errors
from teeter.server.puzzle_routes import puzzle_routes
from teeter.server.rate import RateLimit
from teeter.server.relay import Relay
from teeter.server.services import Services
from teeter.server.site import Site, site_routes
from teeter.server.static import PAGE, page_routes
from teeter.server.store import Store

DESCRIPTION = """
Play Stacko and Angles over HTTP. Create a table, read its view, and post one of its `legal` moves with its `version`.

To hear of changes, open a WebSocket to `/api/tables/{id}/live` and send `{"token": "..."}`, with `null` for a watcher.
The server then sends whole views, starting with the current one.
"""


def create_app(
    store: Store,
    page: Path = PAGE,
    rate: RateLimit | None = None,
    *,
    relay: Relay | None = None,
    retention: timedelta | None = None,
    site: Site | None = None,
) -> ASGIApp:
    site = site or Site()
    services = Services(store, relay or Relay(), retention, rate)
    app = FastAPIOffline(
        title="Teeter",
        description=DESCRIPTION,
        version="1",
        servers=[{"url": site.public_url.rstrip("/")}] if site.public_url else None,
        docs_url=None,
        redoc_url=None,
        static_url=api_page.ASSETS,
        # Such a redirect names an absolute path, and so would lead out of a proxy's sub-path.
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        lifespan=lambda _app: services.running(),
    )
    app.state.services = services
    app.state.site = site
    answer_errors(app)
    for router in (
        *routes.ROUTERS,
        coach_routes,
        lesson_routes,
        class_routes,
        puzzle_routes,
        print_routes,
        site_routes,
    ):
        app.include_router(router)
    app.router.routes.extend([*api_page.api_page_routes, *page_routes(page)])
    return Guard(app, site)
