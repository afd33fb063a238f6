"""What the modules of routes share."""

from typing import Annotated, Any

from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from teeter.server import models
from teeter.server.rate import address_of
from teeter.server.services import Services


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


class _Bearer(HTTPBearer):
    """Gives the bare token, so that a move pays for one dependency and not two."""

    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else None


_token = _Bearer(scheme_name="HTTPBearer", auto_error=False, description="The token from creating or joining.")


async def within_rate(request: Request) -> None:
    services_of(request).rate.admit(address_of(request))


def json_answer(text: str, status: int = 200) -> Response:
    """For JSON that is already written, since writing a large answer here would hold up the event loop."""
    return Response(text, status, {"Cache-Control": "no-store"}, media_type="application/json")


async def never_cached(response: Response) -> None:
    response.headers["Cache-Control"] = "no-store"


TableId = Annotated[str, Path(alias="id")]
Token = Annotated[str | None, Depends(_token)]

PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": models.Problem, "description": "Refused"},
    503: {"model": models.Problem, "description": "The database is out of reach"},
}
