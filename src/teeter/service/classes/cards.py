"""A pupil's card. Its code has 12 letters: 2 for the pupil's number, 8 that are secret, and 2 that check the rest.

With the number and the check, a device that has no server can still show the right animal and notice a typing mistake.
The secret is made from the teacher's token and a random salt. So she can print a card again, and a store holds none.
"""

from teeter.core import Json
from teeter.service.errors import Refused
from teeter.service.keys import ALPHABET, digest, tidied

_BASE = len(ALPHABET)
_NUMBER, _SECRET, _CHECK = 2, 8, 2


def code_of(class_id: str, teacher_token: str, number: int, salt: str) -> str:
    start = _letters(number, _NUMBER) + _letters(int(digest(f"card {salt} {teacher_token}"), 16), _SECRET)
    return start + _check(class_id, start)


def columns(class_id: str, teacher_token: str, number: int, salt: str) -> Json:
    """What a pupil's row keeps of the card."""
    code = code_of(class_id, teacher_token, number, salt)
    return {"card_salt": salt, "card_digest": key_of(code), "card_token_digest": digest(token_of(code, salt))}


def key_of(typed: str) -> str:
    """It finds the card in a store, and it signs hand-ins."""
    return digest(f"card {tidied(typed)}")


def token_of(typed: str, salt: str) -> str:
    """The salt makes it too long to guess, so only signing in needs a limit on wrong codes."""
    return digest(f"token {salt} {tidied(typed)}")


def number_on(class_id: str, typed: str) -> int:
    """Refuses a code that is mistyped or from another class. Only the class's store knows if it is still valid."""
    code = tidied(typed)
    readable = len(code) == _NUMBER + _SECRET + _CHECK and set(code) <= set(ALPHABET)
    if not readable or code[-_CHECK:] != _check(class_id, code[:-_CHECK]):
        raise no_such_card()
    return ALPHABET.index(code[0]) + _BASE * ALPHABET.index(code[1])


def no_such_card() -> Refused:
    return Refused("no-such-card", "No card has this code.")


def _check(class_id: str, start: str) -> str:
    # Any one wrong letter changes the first of the two. The second depends on the class and on the letters' order.
    total = sum(map(ALPHABET.index, start)) + int(digest(class_id), 16)
    return _letters(total, 1) + _letters(int(digest(f"{class_id} {start}"), 16), 1)


def _letters(number: int, count: int) -> str:
    return "".join(ALPHABET[number // _BASE**place % _BASE] for place in range(count))
