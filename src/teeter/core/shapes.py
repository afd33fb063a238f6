"""Markers for the types of JSON requests and answers.

The service checks requests against these types. The server hands the same types to pydantic, which writes the OpenAPI
document. The two hooks below are how pydantic reads a type that does not import it.
"""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, get_args, get_type_hints

from teeter.core.protocol import Json


class Field:
    """Goes in `Annotated`. It holds a description, and limits under their JSON Schema names, such as `maxLength`."""

    def __init__(self, description: str | None = None, **keywords: Any) -> None:
        self.keywords = keywords if description is None else {"description": description, **keywords}

    def __get_pydantic_json_schema__(self, schema: object, describe: Callable[[object], Json]) -> Json:
        return describe(schema) | self.keywords


def one_of(choices: Iterable[object]) -> Field:
    return Field(enum=list(choices))


def within(allowed: range) -> Field:
    return Field(minimum=allowed[0], maximum=allowed[-1])


class Closed:
    """The base of a dataclass that stands for a JSON object with no other keys."""

    __pydantic_config__: ClassVar[Json] = {"extra": "forbid", "json_schema_serialization_defaults_required": True}


def choices_of(options: type) -> dict[str, tuple[str, ...]]:
    """The values of each key of a TypedDict of Literals."""
    return {name: get_args(values) for name, values in get_type_hints(options).items()}
