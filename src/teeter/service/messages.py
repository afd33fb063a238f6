"""Checks a request against its type, and writes an answer as JSON.

The check is strict: a misspelt key, or a number in quotes, is reported and not guessed at. pydantic would do this job,
but the service is plain Python, so that a browser can run it too.
"""

import json
import re
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from typing_extensions import is_typeddict

from teeter.core import Json
from teeter.service.errors import Refused

_T = TypeVar("_T")
_Path = tuple[object, ...]

_TYPES = {bool: "true or false", int: "a whole number", str: "text", list: "a list", dict: "an object"}
# For each JSON Schema keyword that is a limit: whether a value keeps to it, and what to say if not.
_LIMITS: dict[str, tuple[Callable[[Any, Any], object], str]] = {
    "enum": (lambda value, choices: value in choices, "it must be one of {}"),
    "minimum": (lambda value, low: value >= low, "it must be at least {}"),
    "maximum": (lambda value, high: value <= high, "it must be at most {}"),
    "minLength": (lambda value, low: len(value) >= low, "it must have at least {} characters"),
    "maxLength": (lambda value, high: len(value) <= high, "it may have at most {} characters"),
    "minItems": (lambda value, low: len(value) >= low, "it must list at least {}"),
    "maxItems": (lambda value, high: len(value) <= high, "it may list at most {}"),
    "pattern": (lambda value, pattern: re.fullmatch(pattern, value), "it must match {}"),
}

# Writes ASCII, because text from a file or a request may hold a lone surrogate, which UTF-8 cannot carry.
to_json = json.JSONEncoder(separators=(",", ":"), default=vars, check_circular=False).encode


def answer_text(answer: object) -> str:
    """A verb's answer as JSON. A verb that returns text has already written it."""
    return answer if isinstance(answer, str) else to_json(answer)


def checked(shape: type[_T], body: object) -> _T:
    """`body` as a dataclass of this shape, whose `__post_init__` may raise ValueError. Raises Refused."""
    return cast(_T, _read(shape, body, ()))


def check_number(name: str, value: object, low: int, high: int | None = None) -> None:
    """For a number that comes beside the body. None passes."""
    if value is not None:
        _check(int, value, (name,), {"minimum": low} | ({} if high is None else {"maximum": high}))


def _read(shape: Any, value: Any, path: _Path, limits: Json | None = None) -> Any:
    origin, arguments = get_origin(shape) or shape, get_args(shape)
    if origin is Annotated:
        return _read(
            arguments[0], value, path, {key: limit for f in arguments[1:] for key, limit in f.keywords.items()}
        )
    if origin in (Union, UnionType):  # Always of one type and None.
        return None if value is None else _read(arguments[0], value, path, limits)
    if origin is Literal:
        return _check(str, value, path, {"enum": list(arguments)})
    if is_dataclass(shape) or is_typeddict(shape):
        return _read_object(shape, _check(dict, value, path, {}), path)
    if origin is not Any:
        _check(origin, value, path, limits or {})
    if origin is list and arguments[0] is not Any:
        return [_read(arguments[0], item, (*path, index)) for index, item in enumerate(value)]
    return value


def _check(kind: type, value: Any, path: _Path, limits: Json) -> Any:
    if type(value) is not kind:
        raise _bad_request(path, f"it must be {_TYPES[kind]}")
    for keyword, limit in limits.items():
        if keyword in _LIMITS and not _LIMITS[keyword][0](value, limit):
            raise _bad_request(path, _LIMITS[keyword][1].format(", ".join(limit) if keyword == "enum" else limit))
    return value


def _read_object(shape: Any, given: Json, path: _Path) -> Any:
    keys, values = _keys_of(shape), {}
    for key, (kind, required) in keys.items():
        if key in given:
            values[key] = _read(kind, given[key], (*path, key))
        elif required:
            raise _bad_request((*path, key), "it is missing")
    for key in given:
        if key not in keys:
            raise _bad_request((*path, key), "there is no such key")
    try:
        return shape(**values)
    except ValueError as error:
        raise _bad_request(path, str(error)) from None


@cache
def _keys_of(shape: Any) -> dict[str, tuple[object, bool]]:
    """The type of each key, and whether it is required."""
    if is_typeddict(shape):
        return {key: (kind, True) for key, kind in shape.__annotations__.items()}
    return {key.name: (key.type, key.default is key.default_factory is MISSING) for key in fields(shape)}


def _bad_request(path: _Path, cause: str) -> Refused:
    return Refused("bad-request", f"{'.'.join(str(part)[:40] for part in path) or 'body'}: {cause}.")
