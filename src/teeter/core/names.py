"""The one check on players' names."""

import re
import unicodedata

from teeter.core.errors import BadArgument, quote
from teeter.core.limits import NAME_LENGTH

# Controls, lone surrogates, non-characters, and the marks that reorder the text after them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def player_name(name: object) -> str:
    """`name` with its spaces and accents tidied. Raises BadArgument if it cannot be a name."""
    if not isinstance(name, str):
        raise BadArgument("name-not-text", value=quote(name))
    tidy = " ".join(name.split())
    # Composing is slow on long runs of accents, and never shortens a text more than fourfold.
    if len(tidy) <= 4 * NAME_LENGTH:
        tidy = unicodedata.normalize("NFC", tidy)
    if not tidy:
        raise BadArgument("name-empty")
    if len(tidy) > NAME_LENGTH:
        raise BadArgument("name-too-long", value=quote(tidy), limit=NAME_LENGTH)
    if unsafe := _UNSAFE.search(tidy):
        raise BadArgument("name-unsafe", value=quote(tidy), code=f"U+{ord(unsafe[0]):04X}")
    return tidy
