"""The page at /docs. FastAPI's own has an inline script and absolute links: no good under our policy or a sub-path."""

from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

ASSETS = "/docs/assets"

_PAGE = """<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Teeter's routes</title>
    <link rel="icon" href="docs/assets/favicon.png">
    <link rel="stylesheet" href="docs/assets/swagger-ui.css">
  </head>
  <body>
    <div id="routes"></div>
    <script src="docs/assets/swagger-ui-bundle.js"></script>
    <script type="module" src="docs/start.js"></script>
  </body>
</html>
"""

# "Try it out" asks the address that the page came from. Without `validatorUrl`, a badge comes from another site.
_SCRIPT = """const spec = await (await fetch("openapi.json")).json();
spec.servers = [{ url: new URL(".", location.href).href.slice(0, -1) }];
SwaggerUIBundle({ spec, dom_id: "#routes", deepLinking: true, validatorUrl: null });
"""

api_page_routes = [
    Route("/docs", lambda _: HTMLResponse(_PAGE)),
    Route("/docs/", lambda _: RedirectResponse("../docs")),
    Route("/docs/start.js", lambda _: Response(_SCRIPT, media_type="text/javascript")),
]
