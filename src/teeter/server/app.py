"""Puts the application together."""

from pathlib import Path

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from teeter.server import routes
from teeter.server.bot_turns import BotTurns
from teeter.server.live import Hub
from teeter.server.problems import answer_errors
from teeter.server.rate import RateLimit
from teeter.server.static import PAGE, page_routes
from teeter.server.store import Store
from teeter.server.tables import Tables

DESCRIPTION = """
Play Stacko and Angles over HTTP. Create a table, read its view, and post one of its `legal` moves with its `version`.

To hear of changes, open a WebSocket to `/api/tables/{id}/live` and send `{"token": "..."}`, with `null` for a watcher.
Every message from the server is then a whole view, starting with the current one.
"""


def create_app(store: Store, page: Path = PAGE, rate: RateLimit | None = None) -> FastAPI:
    tables, hub = Tables(store), Hub()
    bots = BotTurns(tables, hub)
    app = FastAPIOffline(
        title="Teeter",
        description=DESCRIPTION,
        version="1",
        redoc_url=None,
        static_url="/docs/assets",
        # Swagger UI would otherwise show a badge from its makers' site.
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        lifespan=lambda _app: bots.running(),
    )
    app.state.services = routes.Services(tables, hub, bots, rate or RateLimit())
    answer_errors(app)
    for router in (routes.creation_routes, routes.table_routes, routes.other_routes):
        app.include_router(router)
    app.router.routes.extend(page_routes(page))
    return app
