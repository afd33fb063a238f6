"""Waits for long work on behalf of a request, for as long as its client is there."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from fastapi import Request

from teeter.service.errors import Refused

_T = TypeVar("_T")


async def while_connected(request: Request, work: Awaitable[_T]) -> _T:
    """The work's result. If the client goes first, the work is cancelled. The request's body must have been read."""
    working, leaving = asyncio.ensure_future(work), asyncio.create_task(_until_gone(request))
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise Refused("bad-request", "The request broke off.")
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
