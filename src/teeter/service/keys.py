"""Random ids, tokens and seeds, and the short codes that people read out or copy from a board."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Callable

from typing_extensions import TypedDict

from teeter.service.errors import Refused

# No two look alike (so no 0, 1, 2, 5, 6, 8 or L), and with no vowels they spell no rude word.
ALPHABET = "BCDFGHJKMNPQRSTVWXYZ3479"
# The length tells a class's code from a table's, so the two can never clash.
_CODE_LENGTHS = {"table": 6, "class": 7}
# Phones turn hyphens into dashes.
_SEPARATORS = re.compile(r"[\s\-\u2010-\u2015\u2212]")


class Found(TypedDict):
    id: str


def new_id() -> str:
    return secrets.token_hex(10)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_seed() -> int:
    """It is never stored or sent, so a deal cannot be worked out from any answer."""
    return secrets.randbits(63)


def digest(text: str) -> str:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def new_code(kind: str) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(_CODE_LENGTHS[kind]))


def tidied(typed: str) -> str:
    """A code in capitals, without the spaces and hyphens that were typed in it."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", typed[:100])).upper()


def find_code(kind: str, typed: str, look_up: Callable[[str], str | None]) -> Found:
    """The table or class that has this code, typed in any case and with any spaces or hyphens."""
    code = tidied(typed)
    if len(code) == _CODE_LENGTHS[kind] and set(code) <= set(ALPHABET) and (found := look_up(code)):
        return {"id": found}
    raise Refused("no-such-code", f"No {kind} has this code.")
