"""The catalogues: one folder per language, one JSON file per topic."""

import json
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

Language = Literal["en", "pl", "pt"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_Entry = str | dict[str, str]


def text(lang: str, key: str, /, **params: object) -> str:
    """The sentence for `key`, filled in. `pt-BR` reads as `pt`, an unknown language as English."""
    lang = lang.lower().replace("_", "-").partition("-")[0]
    if lang not in LANGUAGES or key not in _catalogue(lang):
        lang = "en"
    entry = _catalogue(lang)[key]
    if isinstance(entry, dict):
        entry = entry.get(_plural(lang, params["count"])) or entry["other"]
    return entry.format_map(params)


@cache
def _catalogue(lang: str) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    for topic in (files(__name__) / lang).iterdir():
        if topic.name.endswith(".json"):
            entries |= json.loads(topic.read_text(encoding="utf-8"))
    return entries


def _plural(lang: str, count: object) -> str:
    """The CLDR category of a whole number, except that Portuguese has the plural for zero."""
    if not isinstance(count, int):
        return "other"
    if count == 1:
        return "one"
    if lang == "pl":
        return "few" if count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14) else "many"
    return "other"
