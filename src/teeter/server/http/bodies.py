"""Holds request bodies to the limits of size, speed and nesting, before FastAPI sees them."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from teeter.core.limits import NESTING, RECORD_BYTES
from teeter.server.http.uploads import LARGE_BYTES, Uploads
from teeter.service.errors import Refused

_T = TypeVar("_T")

MB = 1024 * 1024
REQUEST_BYTES = MB
# A body may pause for this long, and may fall this far behind the slowest rate.
STALL_SECONDS = 20.0
SLOWEST_BYTES_A_SECOND = 16 * 1024
# Room for the seats beside a record of the largest size.
_ENVELOPE_BYTES = 4096
# Past this size, parsing would hold up the event loop.
_QUICK_BYTES = 16 * 1024


async def read_file(request: Request, too_large: str, read: Callable[[bytes], _T]) -> _T:
    """What a pure function makes of a file that may be as large as a record. It and its result must pickle."""
    with ExitStack() as place:
        body = await _receive(request, RECORD_BYTES, too_large, place)
        if len(body) > LARGE_BYTES:
            return await _uploads(request).run(read, body)
    return await run_in_threadpool(read, body)


async def read_sent(request: Request, body: object, read: Callable[[object], _T]) -> _T:
    """Like `read_file`, for the body of a RecordRoute."""
    if isinstance(body, _Unparsed):
        return await _uploads(request).run(_parse_and_read, body.data, read)
    return await run_in_threadpool(read, body)


class JsonRoute(APIRoute):
    """A route whose body, if it has one, is JSON within the limits."""

    limit = REQUEST_BYTES
    takes_uploads = False

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def check_and_handle(request: Request) -> Response:
            with ExitStack() as place:
                too_large = _larger_than(self.limit)
                body = await _receive(request, self.limit, too_large, place if self.takes_uploads else None)
                if not body or request.method == "GET":
                    return await handle(_ParsedRequest(request, b"", None))
                # A page on another site can send any other type without the browser asking us first.
                if request.headers.get("Content-Type", "").partition(";")[0].strip().lower() != "application/json":
                    raise Refused("not-json", "Send the body with `Content-Type: application/json`.")
                return await handle(_ParsedRequest(request, body, await self._value_of(body)))

        return check_and_handle

    async def _value_of(self, body: bytes) -> object:
        if self.takes_uploads and len(body) > LARGE_BYTES:
            return _Unparsed(body)
        return _parse(body) if len(body) <= _QUICK_BYTES else await run_in_threadpool(_parse, body)


class RecordRoute(JsonRoute):
    """A route whose body may be as large as a record, if it holds one. It must open its body with `read_sent`."""

    limit = RECORD_BYTES + _ENVELOPE_BYTES
    takes_uploads = True


@dataclass(frozen=True)
class _Unparsed:
    data: bytes


def _uploads(request: Request) -> Uploads:
    uploads: Uploads = request.app.state.teeter.uploads
    return uploads


async def _receive(request: Request, limit: int, too_large: str, place: ExitStack | None) -> bytes:
    """With `place`, a body takes a place among the uploads as soon as it is known to be large, and leaves it there."""

    def admit(size: int) -> None:
        nonlocal place
        if size > limit:
            raise Refused("too-large", too_large)
        if place and size > LARGE_BYTES:
            place.enter_context(_uploads(request).place())
            place = None

    if (declared := request.headers.get("Content-Length", "")).isdecimal():
        admit(int(declared))
    body, now = bytearray(), asyncio.get_running_loop().time
    started = now()
    try:
        async with asyncio.timeout(STALL_SECONDS) as patience:
            async for chunk in request.stream():
                body += chunk
                admit(len(body))
                if len(body) > _QUICK_BYTES:
                    patience.reschedule(min(now(), started + len(body) / SLOWEST_BYTES_A_SECOND) + STALL_SECONDS)
    except ClientDisconnect:
        raise Refused("bad-request", "The request broke off.") from None
    except TimeoutError:
        raise Refused("too-slow", "The request's body stopped, or came too slowly. Send it again.") from None
    return bytes(body)


def _larger_than(limit: int) -> str:
    return f"The request is larger than the limit of {limit // MB} MB."


def _parse_and_read(body: bytes, read: Callable[[object], _T]) -> _T:
    return read(_parse(body))


class _ParsedRequest(Request):
    def __init__(self, request: Request, body: bytes, value: object) -> None:
        super().__init__(request.scope, request.receive)
        self._read, self._value = body, value

    async def body(self) -> bytes:
        return self._read

    async def json(self) -> object:
        return self._value


def _parse(body: bytes) -> object:
    too_deep = Refused("too-deep", f"The request is nested deeper than the limit of {NESTING}.")
    try:
        value = json.loads(body, parse_constant=_not_json)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise Refused("bad-json", f"The body is not JSON: see line {error.lineno}, column {error.colno}.") from None
    except ValueError:
        raise Refused("bad-json", "The body is not JSON: it holds a number or a byte that cannot be read.") from None
    has_record = isinstance(value, dict) and value.get("record") is not None
    if len(body) > REQUEST_BYTES and not has_record:
        raise Refused("too-large", _larger_than(REQUEST_BYTES))
    # A record's own depth is what counts, and it lies one level down.
    if body.count(b"{") + body.count(b"[") > NESTING and _deeper_than(value, NESTING + has_record):
        raise too_deep
    return value


def _not_json(constant: str) -> NoReturn:
    raise ValueError(constant)


def _deeper_than(value: object, limit: int) -> bool:
    layer = [value] if isinstance(value, dict | list) else []
    for _ in range(limit):
        contents = (item.values() if isinstance(item, dict) else item for item in layer)
        layer = [child for children in contents for child in children if isinstance(child, dict | list)]
    return bool(layer)
