"""Limits how often one address, or one token, may ask for something."""

import ipaddress
import math
import time
from collections.abc import Callable

from starlette.requests import HTTPConnection

from teeter.server.problems import Refused


def address_of(connection: HTTPConnection) -> str:
    host = connection.client.host if connection.client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    # One household has a whole /64, and may send from any address in it.
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))


class RateLimit:
    """Allows a burst, then a steady rate. Use it from the event loop only."""

    def __init__(self, burst: int = 1200, per_second: float = 20, clock: Callable[[], float] = time.monotonic) -> None:
        self._interval = 1 / per_second
        self._slack = (burst - 1) * self._interval
        self._clock = clock
        # When each asker will have their whole burst again. Least recently seen first.
        self._rested_at: dict[str, float] = {}

    def admit(self, address: str) -> None:
        if wait := self.take(address):
            raise too_many(wait, "requests from this address")

    def take(self, asker: str) -> int:
        """Counts one request and gives 0, or gives the seconds to wait."""
        now = self._clock()
        self._forget_rested(now)
        rested_at = max(self._rested_at.get(asker, now), now)
        if (wait := math.ceil(rested_at - self._slack - now)) > 0:
            return wait
        self._rested_at.pop(asker, None)
        self._rested_at[asker] = rested_at + self._interval
        return 0

    def refund(self, asker: str) -> None:
        if asker in self._rested_at:
            self._rested_at[asker] -= self._interval

    def _forget_rested(self, now: float) -> None:
        while (oldest := next(iter(self._rested_at), None)) is not None and self._rested_at[oldest] <= now:
            del self._rested_at[oldest]


def too_many(wait: int, what: str) -> Refused:
    return Refused("too-many-requests", f"Too many {what}: try again in {wait} s.", {"Retry-After": str(wait)})
