"""Every error answer has one shape: a `reason` that programs can rely on, and a `message` for people."""

import json
import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from teeter.core import BadArgument, BadMove, BadRecord, IllegalMove, TeeterError
from teeter.core.errors import BadMotion
from teeter.play import Denied
from teeter.server.database import cause_of

log = logging.getLogger("uvicorn.error")

# The rules' own refusals, such as `too-high`, come on top of these, all with 422.
STATUS = {
    "bad-json": 400,
    "bad-token": 403,
    "not-your-seat": 403,
    "not-host": 403,
    "no-hints": 403,
    "not-found": 404,
    "no-such-table": 404,
    "no-such-code": 404,
    "no-such-class": 404,
    "no-such-game": 404,
    "no-such-ply": 404,
    "no-such-puzzle": 404,
    "wrong-method": 405,
    "stale-version": 409,
    "record-hidden": 409,
    "no-takeback": 409,
    "not-over": 409,
    "leased": 409,
    "no-bot-to-move": 409,
    "table-full": 409,
    "class-full": 409,
    "too-many-attempts": 409,
    "seat-taken": 409,
    "present": 409,
    "stand-in": 409,
    "out-of-time": 409,
    "too-large": 413,
    "not-json": 415,
    "bad-request": 422,
    "too-deep": 422,
    "bad-setup": 422,
    "bad-record": 422,
    "bad-move": 422,
    "bad-motion": 422,
    "not-hands": 422,
    "not-coached": 422,
    "not-picked": 422,
    "no-such-seat": 422,
    "game-over": 422,
    "too-many-requests": 429,
    "server-error": 500,
    "store-unavailable": 503,
    "search-lost": 503,
    "no-page": 503,
}


class Refused(Exception):
    """A request that the server will not carry out. `reason` is a key of STATUS."""

    def __init__(self, reason: str, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.reason = reason
        self.headers = headers


def stale_version(now: int, asked: int) -> Refused:
    return Refused("stale-version", f"The table is at version {now}, not {asked}.")


def search_lost() -> Refused:
    return Refused("search-lost", "The search was cut off. Ask again.", {"Retry-After": "2"})


def answer_errors(app: FastAPI) -> None:
    # The handler for Exception is the only one after which the traceback is still logged: that one is our own fault.
    for kind in (Refused, Denied, TeeterError, RequestValidationError, HTTPException, SQLAlchemyError, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(_request: Request, error: Exception) -> Response:
    match error:
        case Refused():
            return _problem(error.reason, str(error), error.headers)
        case Denied():
            return _problem(error.reason, str(error))
        case IllegalMove():
            return _response(422, {"reason": error.reason, "message": str(error), **error.detail})
        case BadMove():
            return _problem("bad-move", str(error))
        case BadMotion():
            return _problem("bad-motion", str(error))
        case BadArgument():
            return _problem("bad-setup", str(error))
        case BadRecord():
            return _problem("bad-record", str(error))
        case RequestValidationError():
            return _problem("bad-request", _first_fault(error))
        case HTTPException(status_code=405):
            return _problem("wrong-method", "This address does not take that method.", error.headers)
        case HTTPException(status_code=404):
            return _problem("not-found", "There is nothing at this address.")
        case HTTPException():
            return _response(error.status_code, {"reason": "bad-request", "message": error.detail}, error.headers)
        case SQLAlchemyError():
            log.warning("The database failed: %s.", cause_of(error))
            message = "The server cannot use its database just now. It is safe to send the request again."
            return _problem("store-unavailable", message, {"Retry-After": "2"})
    return _problem("server-error", "The server ran into a fault of its own.")


def _first_fault(error: RequestValidationError) -> str:
    fault = error.errors()[0]
    place = ".".join(str(part)[:40] for part in fault["loc"][1:]) or fault["loc"][0]
    return f"{place}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}."


def _problem(reason: str, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return _response(STATUS[reason], {"reason": reason, "message": message}, headers)


def _response(status: int, body: dict[str, Any], headers: Mapping[str, str] | None = None) -> Response:
    # json.dumps escapes to ASCII, so a message may quote any text at all.
    return Response(json.dumps(body), status, headers, media_type="application/json")
