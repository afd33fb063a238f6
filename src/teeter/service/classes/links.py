"""Packs an assignment or a hand-in into the text of a link, for a class that has no server.

The text is base64url of the contents and their CRC-32. Its last letter names the format. That letter also keeps a
messaging app from cutting a final `-` or `_` off the link.
"""

import base64
import hmac
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from teeter.learn.classes import versions
from teeter.service.classes.stored import ATTEMPTS_OF_A_PUPIL
from teeter.service.errors import Refused
from teeter.texts import LANGUAGES, Language

# A QR code holds at most 400 bytes. These two limits leave room for the part of the link that comes before the text.
PUPILS_WITH_OWN_SWITCHES = 35
LETTERS_IN_A_CODE = 330

_ASSIGNMENT, _HAND_IN = "A", "H"
_ID_BYTES, _SIGNATURE_BYTES = 10, 8
# The entry of a pupil with their own switches is this mark and the end of their version, hidden by their card's key.
_MARK = bytes(2)
_ENTRY_BYTES = len(_MARK) + versions.BYTES - versions.SHARED_BYTES
# A hand-in lists each key's values together, and large numbers as differences. That is what makes it deflate well.
_KEYS = ("version", "lesson", "go", "number", "try", "level", "seed", "answer", "at")
_AS_DIFFERENCES = ("go", "number", "seed", "at")
_MOST_INFLATED_BYTES = 200 * ATTEMPTS_OF_A_PUPIL


class AssignmentLink(NamedTuple):
    class_id: str
    language: Language
    version: bytes
    entries: bytes

    def version_for(self, card_key: str) -> bytes:
        for start in range(0, len(self.entries), _ENTRY_BYTES):
            entry = _masked(self.entries[start : start + _ENTRY_BYTES], card_key, self.version)
            if entry.startswith(_MARK):
                return self.version[: versions.SHARED_BYTES] + entry[len(_MARK) :]
        return self.version


class HandIn(NamedTuple):
    """Each part stands alone, so the parts can be taken in any order."""

    class_id: str
    number: int
    batch: int
    part: int
    parts: int
    contents: bytes

    def is_signed_by(self, card_key: str) -> bool:
        return hmac.compare_digest(self.contents, _signed(self.contents[:-_SIGNATURE_BYTES], card_key))

    def answers(self) -> Sequence[object]:
        deflated = self.contents[_ID_BYTES + 8 : -_SIGNATURE_BYTES]
        try:
            lists = json.loads(zlib.decompressobj(-15).decompress(deflated, _MOST_INFLATED_BYTES))
            columns = [
                list(accumulate(map(int, values))) if key in _AS_DIFFERENCES else values
                for key, values in zip(_KEYS, lists, strict=True)
            ]
            return [dict(zip(_KEYS, row, strict=True)) for row in zip(*columns, strict=True)][:ATTEMPTS_OF_A_PUPIL]
        except (zlib.error, ValueError, TypeError, OverflowError, RecursionError):
            raise damaged() from None


def pack_assignment(class_id: str, language: Language, version: bytes, own: Mapping[str, bytes]) -> str:
    """`own` has the version of each pupil with switches of their own, by their card's key."""
    entries = sorted(_masked(_MARK + each[versions.SHARED_BYTES :], key, version) for key, each in own.items())
    return _text(
        bytes.fromhex(class_id) + bytes([LANGUAGES.index(language)]) + version + b"".join(entries), _ASSIGNMENT
    )


def read_assignment(text: str) -> AssignmentLink:
    data, start = _contents(text, _ASSIGNMENT), _ID_BYTES + 1
    version, entries = data[start : start + versions.BYTES], data[start + versions.BYTES :]
    if len(version) < versions.BYTES or len(entries) % _ENTRY_BYTES or data[_ID_BYTES] >= len(LANGUAGES):
        raise damaged()
    return AssignmentLink(data[:_ID_BYTES].hex(), LANGUAGES[data[_ID_BYTES]], version, entries)


def pack_hand_in(class_id: str, number: int, card_key: str, answers: Sequence[Any], *, for_codes: bool) -> list[str]:
    """One text, or `for_codes` as many as are needed for each to fit a QR code."""
    batch = zlib.crc32(_deflated(answers)) % 2**16

    def text(share: Sequence[Any], part: int, parts: int) -> str:
        head = bytes.fromhex(class_id) + b"".join(each.to_bytes(2) for each in (number, batch, part, parts))
        return _text(_signed(head + _deflated(share), card_key), _HAND_IN)

    shares: list[list[Any]] = [[]]
    for answer in answers:
        if for_codes and len(text([*shares[-1], answer], 0, 0)) > LETTERS_IN_A_CODE:
            shares.append([])
        shares[-1].append(answer)
    return [text(share, part, len(shares)) for part, share in enumerate(shares, 1)]


def read_hand_in(text: str) -> HandIn:
    data = _contents(text, _HAND_IN)
    number, batch, part, parts = (int.from_bytes(data[at : at + 2]) for at in range(_ID_BYTES, _ID_BYTES + 8, 2))
    if not 1 <= part <= parts:
        raise damaged()
    return HandIn(data[:_ID_BYTES].hex(), number, batch, part, parts, data)


def damaged() -> Refused:
    return Refused("damaged-link", "The link is damaged or cut short.")


def _deflated(answers: Sequence[Any]) -> bytes:
    def differences(values: Iterable[int | None]) -> list[int]:
        return [(after or 0) - (before or 0) for before, after in pairwise([0, *values])]

    columns = {key: [answer[key] for answer in answers] for key in _KEYS}
    lists = [differences(values) if key in _AS_DIFFERENCES else values for key, values in columns.items()]
    return zlib.compress(json.dumps(lists, separators=(",", ":")).encode(), 9, -15)


def _signed(data: bytes, card_key: str) -> bytes:
    return data + hmac.digest(card_key.encode(), b"hand-in" + data, "sha256")[:_SIGNATURE_BYTES]


def _masked(entry: bytes, card_key: str, version: bytes) -> bytes:
    mask = hmac.digest(card_key.encode(), b"switches" + version, "sha256")
    return bytes(byte ^ other for byte, other in zip(entry, mask, strict=False))


def _text(contents: bytes, kind: str) -> str:
    return base64.urlsafe_b64encode(contents + zlib.crc32(contents).to_bytes(4)).decode().rstrip("=") + kind


def _contents(text: str, kind: str) -> bytes:
    try:
        contents = base64.urlsafe_b64decode(text[:-1] + "==")[:-4]
    except ValueError:
        raise damaged() from None
    if _text(contents, kind) != text:
        raise damaged()
    return contents
