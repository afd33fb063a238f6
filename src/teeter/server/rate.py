"""Limits how often one address may ask for work that needs no token."""

import math
import time
from collections.abc import Callable

from teeter.server.problems import Refused


class RateLimit:
    """Allows a burst, then a steady rate. Use it from the event loop only."""

    def __init__(self, burst: int = 1200, per_second: float = 20, clock: Callable[[], float] = time.monotonic) -> None:
        self._interval = 1 / per_second
        self._slack = (burst - 1) * self._interval
        self._clock = clock
        # When each address will have its whole burst again. Least recently seen first.
        self._rested_at: dict[str, float] = {}

    def admit(self, address: str) -> None:
        now = self._clock()
        self._forget_rested(now)
        rested_at = max(self._rested_at.get(address, now), now)
        if (wait := math.ceil(rested_at - self._slack - now)) > 0:
            message = f"Too many requests from this address: try again in {wait} s."
            raise Refused("too-many-requests", message, headers={"Retry-After": str(wait)})
        self._rested_at.pop(address, None)
        self._rested_at[address] = rested_at + self._interval

    def _forget_rested(self, now: float) -> None:
        while (oldest := next(iter(self._rested_at), None)) is not None and self._rested_at[oldest] <= now:
            del self._rested_at[oldest]
