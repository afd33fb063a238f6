"""What the files of routes share."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, TypeVar, cast

from fastapi import APIRouter, Body, Depends, Path, Query, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import WrapValidator
from starlette.requests import HTTPConnection

from teeter.server.http.bodies import JsonRoute
from teeter.server.http.rate import address_of
from teeter.server.state import ServerState
from teeter.service.errors import Problem
from teeter.service.messages import answer_text

_T = TypeVar("_T")

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused"},
    503: {"model": Problem, "description": "The database is out of reach"},
}


def router(prefix: str = "", route_class: type[APIRoute] = JsonRoute, **more: Any) -> APIRouter:
    return APIRouter(prefix=prefix, route_class=route_class, responses=_PROBLEMS, **more)


def state_of(connection: HTTPConnection) -> ServerState:
    state: ServerState = connection.app.state.teeter
    return state


def answer(result: object, status: int = 200) -> Response:
    return Response(answer_text(result), status, media_type="application/json")


async def reading(request: Request, verb: Callable[..., object], *arguments: object) -> Response:
    """Runs a verb that stores nothing, and writes its answer, off the event loop."""
    return await state_of(request).readers.run(lambda: answer(verb(*arguments)))


async def writing(request: Request, verb: Callable[..., object], *arguments: object, status: int = 200) -> Response:
    """Like `reading`, for a verb that stores. These have threads of their own, since they may all wait for one lock."""
    return await state_of(request).writers.run(lambda: answer(verb(*arguments), status))


def at_least(low: int, description: str) -> Any:
    """Describes a number in the query. The verb checks it."""
    return Query(description=description, json_schema_extra={"minimum": low})


async def _within_rate(request: Request) -> None:
    state_of(request).limits.requests.admit(address_of(request))


class _Bearer(HTTPBearer):
    """Gives the bare token, so that a move pays for one dependency and not two."""

    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        # A proxy that asks for a password needs `Authorization` for itself.
        if token := request.headers.get("Teeter-Token"):
            return token
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else None


_token = _Bearer(scheme_name="HTTPBearer", auto_error=False, description="The token from creating or joining.")


class _CalledDirectly(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        async def handle(request: Request) -> Response:
            given = request.path_params["id"], await _token(request), await request.json()
            return cast(Response, await self.endpoint(request, *given))

        return handle


class QuickRoute(JsonRoute, _CalledDirectly):
    """For a function of a request, an id, a token and a body. FastAPI takes longer to find those than a move takes."""


LIMITED_BY_ADDRESS = [Depends(_within_rate)]
Id = Annotated[str, Path(alias="id")]
Token = Annotated[str | None, Depends(_token)]
GameNumber = Annotated[int | None, at_least(1, "The number of an earlier game at this table.")]
# A body that the OpenAPI document describes with this type. It reaches the verb as it was sent, and the verb checks it.
Sent = Annotated[_T, WrapValidator(lambda body, _validate: body), Body()]
