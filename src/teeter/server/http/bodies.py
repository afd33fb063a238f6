"""Holds request bodies to the limits of size and nesting, before FastAPI sees them."""

import json
from collections.abc import Callable, Coroutine
from typing import Any, NoReturn

from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from teeter.core.limits import NESTING, RECORD_BYTES
from teeter.service.errors import Refused

MB = 1024 * 1024
REQUEST_BYTES = MB
# Room for the seats beside a record of the largest size.
_ENVELOPE_BYTES = 4096
# Past this size, parsing would hold up the event loop.
_QUICK_BYTES = 16 * 1024


async def read_body(request: Request, limit: int, too_large: str) -> bytes:
    declared = request.headers.get("Content-Length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise Refused("too-large", too_large)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise Refused("too-large", too_large)
    except ClientDisconnect:
        raise Refused("bad-request", "The request broke off.") from None
    return bytes(body)


def _larger_than(limit: int) -> str:
    return f"The request is larger than the limit of {limit // MB} MB."


class JsonRoute(APIRoute):
    """A route whose body, if it has one, is JSON within the limits."""

    limit = REQUEST_BYTES

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def check_and_handle(request: Request) -> Response:
            body = await read_body(request, self.limit, _larger_than(self.limit))
            if not body or request.method == "GET":
                return await handle(_ParsedRequest(request, b"", None))
            # A page on another site can send any other type without the browser asking us first.
            if request.headers.get("Content-Type", "").partition(";")[0].strip().lower() != "application/json":
                raise Refused("not-json", "Send the body with `Content-Type: application/json`.")
            value = _parse(body) if len(body) <= _QUICK_BYTES else await run_in_threadpool(_parse, body)
            return await handle(_ParsedRequest(request, body, value))

        return check_and_handle


class RecordRoute(JsonRoute):
    """A route whose body may be as large as a record, if it holds one."""

    limit = RECORD_BYTES + _ENVELOPE_BYTES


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
    if _deeper_than(value, NESTING + has_record):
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
