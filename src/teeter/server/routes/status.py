"""The routes about the server itself."""

from typing import Annotated

from fastapi import Request
from typing_extensions import TypedDict

from teeter.core.shapes import Field
from teeter.server.addresses import Addresses, is_at_home, split_authority
from teeter.server.compiling.compiler import Progress
from teeter.server.routes.common import router, state_of

routes = router()


class Health(TypedDict):
    ok: bool


class ServerInfo(TypedDict):
    loopback_only: Annotated[bool, Field("No other device can connect.")]
    addresses: Annotated[list[str], Field("Base URLs by which other devices connect, the likeliest first.")]


class Compiling(TypedDict):
    games: Annotated[dict[str, Progress], Field("The games whose compiled code is not ready yet, by name.")]


@routes.head("/healthz", include_in_schema=False)
@routes.get("/healthz")
async def health(request: Request) -> Health:
    """Answers 200 while the server can play."""
    state = state_of(request)
    await state.writers.run(state.store.check_writable)
    return {"ok": True}


@routes.get("/api/server")
def describe_server(request: Request) -> ServerInfo:
    """Where other devices find this server. Its addresses on a private network are told only to that network."""
    own: Addresses = request.app.state.addresses
    may_know = own.public_url is not None or _comes_from_home(request)
    return {"loopback_only": own.loopback_only, "addresses": own.urls() if may_know else []}


@routes.get("/api/compiling")
async def compiling(request: Request) -> Compiling:
    """How far the server has got with its compiled code. Until a game's is ready, the searches of that game wait."""
    return {"games": state_of(request).compiler.progress()}


def _comes_from_home(request: Request) -> bool:
    if any(header in request.headers for header in ("forwarded", "x-forwarded-for", "x-real-ip")):
        return False
    asked = split_authority(request.headers.get("host", ""))
    return bool(asked and is_at_home(asked[0]) and request.client and is_at_home(request.client.host))
