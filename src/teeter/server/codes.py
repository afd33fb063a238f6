"""Short codes, which are read out or copied from a board, and the limit on guessing them."""

import asyncio
import re
import secrets
import time
import unicodedata
from collections.abc import Callable

from teeter.server.problems import Refused
from teeter.server.rate import RateLimit, too_many

# No two look alike (so no 0, 1, 2, 5, 6, 8 or L), and with no vowels they spell no rude word.
ALPHABET = "BCDFGHJKMNPQRSTVWXYZ3479"
LENGTH = 6
# The length tells a class's code from a table's, so the two can never clash.
CLASS_LENGTH = 7
# A class of 35 behind one address, with five typos each and a lookup each under way.
WRONG_FROM_ONE_ADDRESS = 210
WRONG_OVERALL = 10 * WRONG_FROM_ONE_ADDRESS

_CODE = re.compile(f"[{ALPHABET}]+")
# Phones turn hyphens into dashes.
_SEPARATORS = re.compile(r"[\s\-\u2010-\u2015\u2212]")
_EVERYONE = ""


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(typed: str, length: int = LENGTH) -> str | None:
    code = _SEPARATORS.sub("", unicodedata.normalize("NFKC", typed[:100])).upper()
    return code if len(code) == length and _CODE.fullmatch(code) else None


class Codes:
    def __init__(self, find: Callable[[str], str | None], clock: Callable[[], float] = time.monotonic) -> None:
        self._find = find
        self._by_address = RateLimit(WRONG_FROM_ONE_ADDRESS, 0.1, clock)
        self._overall = RateLimit(WRONG_OVERALL, 1, clock)

    async def table_id(self, typed: str, address: str) -> str:
        return await self.look_up(read_code(typed), address, self._find, "table")

    async def look_up(self, code: str | None, address: str, find: Callable[[str], str | None], kind: str) -> str:
        # Counted as wrong until it proves right, or guesses sent all at once would all get through.
        self._count(address)
        wrong = False
        try:
            if code and (found := await asyncio.to_thread(find, code)):
                return found
            wrong = True
            raise Refused("no-such-code", f"No {kind} has this code.")
        finally:
            if not wrong:
                self._by_address.refund(address)
                self._overall.refund(_EVERYONE)

    def _count(self, address: str) -> None:
        if wait := self._by_address.take(address):
            raise too_many(wait, "wrong codes from this address")
        if wait := self._overall.take(_EVERYONE):
            self._by_address.refund(address)
            raise too_many(wait, "wrong codes on this server")
