"""Large uploads: only a few are taken at once, and another process reads them, since parsing JSON holds the GIL."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from teeter.core.worker import Worker, WorkerLost
from teeter.server.compiling.kernel import on_this_kernel
from teeter.service.errors import Refused

_T = TypeVar("_T")

LARGE_BYTES = 64 * 1024
AT_ONCE = 8
RETRY_SECONDS = 3
IDLE_SECONDS = 60.0


class Uploads:
    """For the event loop only. The process is not a search's, so that an upload and a bot never wait for each other."""

    def __init__(self) -> None:
        self._worker = Worker()
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="uploads")
        self._taken = 0
        self._idle_at: float | None = None

    @contextmanager
    def place(self) -> Iterator[None]:
        if self._taken >= AT_ONCE:
            message = f"The server takes {AT_ONCE} large uploads at once: try again in {RETRY_SECONDS} s."
            raise Refused("too-many-uploads", message, RETRY_SECONDS)
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1
            self._idle_at = time.monotonic() + IDLE_SECONDS

    async def run(self, function: Callable[..., _T], *arguments: object) -> _T:
        """Runs a pure function in the process, for a caller that has a place."""
        try:
            call = self._thread.submit(self._worker.call, on_this_kernel(function), *arguments)
            return await asyncio.wrap_future(call)
        except WorkerLost:
            raise Refused("search-lost", "Reading the upload was cut off. Send it again.", RETRY_SECONDS) from None

    def stop_if_idle(self) -> None:
        """Gives the process's memory back."""
        if not self._taken and self._idle_at is not None and time.monotonic() >= self._idle_at:
            self._idle_at = None
            self._thread.submit(self._worker.stop)

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._worker.stop()
