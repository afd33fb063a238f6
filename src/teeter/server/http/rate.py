"""Limits how often one address, or one token, may ask for something."""

import ipaddress
import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from starlette.requests import HTTPConnection

from teeter.service.errors import Refused, too_many

PRINT_BURST = 120
# A class of 35 behind one address, with five typos each and a lookup each under way.
WRONG_CODES_FROM_ONE_ADDRESS = 210
WRONG_CODES_OVERALL = 10 * WRONG_CODES_FROM_ONE_ADDRESS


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

    def __init__(
        self,
        burst: int,
        per_second: float,
        clock: Callable[[], float] = time.monotonic,
        what: str = "requests from this address",
    ) -> None:
        self._interval = 1 / per_second
        self._slack = (burst - 1) * self._interval
        self._clock, self._what = clock, what
        # When each asker will have their whole burst again. Least recently seen first.
        self._refilled_at: dict[str, float] = {}

    def admit(self, asker: str) -> None:
        if wait := self.take(asker):
            raise too_many(self._what, wait)

    def take(self, asker: str) -> int:
        """Counts one request and gives 0, or gives the seconds to wait."""
        now = self._clock()
        self._forget_refilled(now)
        refilled_at = max(self._refilled_at.get(asker, now), now)
        if (wait := math.ceil(refilled_at - self._slack - now)) > 0:
            return wait
        self._refilled_at.pop(asker, None)
        self._refilled_at[asker] = refilled_at + self._interval
        return 0

    def refund(self, asker: str) -> None:
        if asker in self._refilled_at:
            self._refilled_at[asker] -= self._interval

    def _forget_refilled(self, now: float) -> None:
        while (oldest := next(iter(self._refilled_at), None)) is not None and self._refilled_at[oldest] <= now:
            del self._refilled_at[oldest]


class RateLimits:
    """All the limits on requests in one server process."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.requests = RateLimit(1200, 20, clock)
        self.prints = RateLimit(PRINT_BURST, 0.5, clock)
        # These two count by token, since a whole school may share one address.
        self.class_requests = RateLimit(300, 5, clock, "requests with this token")
        self.class_exports = RateLimit(10, 0.1, clock, "requests with this token")
        self._wrong_codes = RateLimit(WRONG_CODES_FROM_ONE_ADDRESS, 0.1, clock, "wrong codes from this address")
        self._all_wrong_codes = RateLimit(WRONG_CODES_OVERALL, 1, clock, "wrong codes on this server")

    @contextmanager
    def guessing_a_code(self, address: str) -> Iterator[None]:
        """A code counts as wrong until it proves right. Otherwise guesses sent all at once would all get through."""
        with ExitStack() as refunds:
            for limit, asker in ((self._wrong_codes, address), (self._all_wrong_codes, "everyone")):
                limit.admit(asker)
                refunds.callback(limit.refund, asker)
            try:
                yield
            except Refused:
                refunds.pop_all()
                raise
