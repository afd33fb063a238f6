"""The three catalogues say the same things."""

import json
import re
from pathlib import Path

import pytest

from teeter.texts import LANGUAGES

ROOT = Path(__file__).parents[1]
TEXTS = ROOT / "src/teeter/texts"


def catalogue(lang):
    files = (TEXTS / lang).glob("*.json")
    return {key: text for file in files for key, text in json.loads(file.read_text(encoding="utf-8")).items()}


def placeholders(entry):
    forms = entry.values() if isinstance(entry, dict) else [entry]
    return {name for form in forms for name in re.findall(r"\{(\w+)\}", form)}


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_every_text_is_translated_with_the_same_placeholders(lang):
    english, other = catalogue("en"), catalogue(lang)
    assert other.keys() == english.keys()
    assert [key for key in english if placeholders(other[key]) != placeholders(english[key])] == []


def test_every_key_that_the_page_spells_out_exists():
    sources = [file.read_text(encoding="utf-8") for file in (ROOT / "web/src").rglob("*.ts*")]
    keys = {key for source in sources for key in re.findall(r'\bt\(\s*"([^"]+)"', source)}
    assert len(keys) > 50
    assert keys - catalogue("en").keys() == set()
