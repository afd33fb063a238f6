"""Turns every error into a Problem with an HTTP status."""

import logging
from collections.abc import Mapping

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from teeter.core import TeeterError
from teeter.server.db.engine import cause_of
from teeter.service.errors import Refused, problem_of
from teeter.service.messages import to_json

log = logging.getLogger("uvicorn.error")

# Every other reason has the status 422: the request was understood, but is malformed or against the rules.
_REASONS = {
    400: "bad-json bad-host",
    403: "bad-token bad-origin not-your-seat not-host no-hints needs-card",
    404: "not-found no-such-table no-such-code no-such-class no-such-game no-such-ply no-such-puzzle "
    "no-such-card no-such-pupil",
    405: "wrong-method",
    408: "too-slow",
    409: "stale-version record-hidden no-takeback not-over leased no-bot-to-move table-full class-full "
    "too-many-attempts too-many-assignments too-many-switches seat-taken present stand-in out-of-time",
    413: "too-large",
    415: "not-json",
    429: "too-many-requests too-many-uploads",
    500: "server-error",
    503: "store-unavailable search-lost no-page",
}
_STATUS = {reason: status for status, reasons in _REASONS.items() for reason in reasons.split()}


def answer_errors(app: FastAPI) -> None:
    # Only after the handler for Exception is the traceback still logged, since that one is our own fault.
    for kind in (Refused, TeeterError, RequestValidationError, HTTPException, SQLAlchemyError, Exception):
        app.add_exception_handler(kind, _answer)


def refusal(error: Refused | TeeterError, headers: Mapping[str, str] | None = None) -> Response:
    if isinstance(error, Refused) and error.retry_after:
        headers = {"Retry-After": str(error.retry_after)}
    problem = problem_of(error)
    return Response(to_json(problem), _STATUS.get(problem["reason"], 422), headers, media_type="application/json")


async def _answer(_request: Request, error: Exception) -> Response:
    match error:
        case Refused() | TeeterError():
            return refusal(error)
        case RequestValidationError():  # A number in the address that is none, or a missing body.
            fault = error.errors()[0]
            return refusal(Refused("bad-request", f"{fault['loc'][:2][-1]}: {fault['msg'].rstrip('.')}."))
        case HTTPException(status_code=405):
            return refusal(Refused("wrong-method", "This address does not take that method."), error.headers)
        case HTTPException(status_code=404):
            return refusal(Refused("not-found", "There is nothing at this address."))
        case HTTPException():
            response = refusal(Refused("bad-request", error.detail), error.headers)
            response.status_code = error.status_code
            return response
        case SQLAlchemyError():
            log.warning("The database failed: %s.", cause_of(error))
            message = "The server cannot use its database just now. It is safe to send the request again."
            return refusal(Refused("store-unavailable", message, retry_after=2))
    return refusal(Refused("server-error", "The server ran into a fault of its own."))
