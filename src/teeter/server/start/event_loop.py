"""Chooses the server's event loop.

On Windows, uvicorn picks asyncio's proactor loop. That loop closes the listening socket for good if a client resets its
connection while it is being accepted (https://github.com/python/cpython/issues/93821). The selector loop does not.
"""

import asyncio
import select
import selectors
import sys
import time
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey

# Python on Windows raises ValueError for a `select` of more than 512 sockets, and that would end the loop.
SOCKETS_PER_SELECT = 500
_PAUSE_SECONDS = 0.001

# The value of uvicorn's `loop` setting.
LOOP = f"{__name__}:selector_loop" if sys.platform == "win32" else "auto"


def selector_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(BatchSelector())


class BatchSelector(selectors.SelectSelector):
    """Watches any number of sockets. If they are too many for one `select`, it polls them in batches."""

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        if len(self.get_map()) <= SOCKETS_PER_SELECT:
            return super().select(timeout)
        keys, ready = list(self.get_map().values()), []
        for start in range(0, len(keys), SOCKETS_PER_SELECT):
            ready += _poll(keys[start : start + SOCKETS_PER_SELECT])
        if not ready and (timeout is None or timeout > 0):
            time.sleep(_PAUSE_SECONDS)  # The event loop then asks again.
        return ready


def _poll(keys: list[SelectorKey]) -> list[tuple[SelectorKey, int]]:
    readers, writers = ([key.fd for key in keys if key.events & event] for event in (EVENT_READ, EVENT_WRITE))
    # Windows reports a connection that could not be made in the third list.
    readable, writable, failed = map(set, select.select(readers, writers, writers, 0))
    writable |= failed
    return [
        (key, events)
        for key in keys
        if (events := EVENT_READ * (key.fd in readable) | EVENT_WRITE * (key.fd in writable))
    ]
