import json
import pickle
import re
from importlib.resources import files

import pytest

import teeter
from teeter.core import Reason
from teeter.texts import LANGUAGES, _plural, text


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: teeter.new("chess"), "angles, stacko"),
        (lambda: teeter.new("stacko", 1), "from 2 to 10"),
        (lambda: teeter.new("angles", True), "from 1 to 4"),
        (lambda: teeter.new("angles", list("abcde")), "1 to 4 players, not 5"),
        (lambda: teeter.new("angles", hnad="pile"), "no option 'hnad'"),
        (lambda: teeter.new("angles", hand=[]), "spread, pile"),
        (lambda: teeter.new("angles", seed="x"), "seed"),
        (lambda: teeter.new("stacko", levels=16), "from 2 to 15"),
        (lambda: teeter.new("stacko", levels=19, match="off"), "from 2 to 18"),
        (lambda: teeter.new("stacko", 11, mode="hands"), "from 1 to 10"),
        (lambda: teeter.bot("easy").choose(teeter.new("stacko", mode="hands")), "mode “hands”"),
        (lambda: teeter.new("stacko").play("1a-a", {}), "takes a “motion”"),
        (lambda: teeter.new("angles").play("ES@b3.1", {}), "takes a “motion”"),
        (lambda: teeter.new("stacko", ["A", " "]), "empty"),
        (lambda: teeter.new("stacko", ["A", "b" * 41]), "up to 40"),
        (lambda: teeter.new("stacko", ["A", "b\0"]), "U+0000"),
        (lambda: teeter.new("stacko", ["A", "\x1b[2J"]), "U+001B"),
        (lambda: teeter.new("stacko", ["A", "\ud800"]), "U+D800"),
        (lambda: teeter.new("stacko").at(1), "ply"),
        (lambda: teeter.new("stacko").view(2), "seat"),
        (lambda: teeter.new("stacko").resign(0, "bored"), "resign, forfeit"),
        (lambda: teeter.bot("genius"), "random, easy"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises(teeter.BadArgument, match=re.escape(words)) as caught:
        call()
    assert str(caught.value).isprintable()


def test_names_are_kept_as_text():
    names = ["<b>Zo\u0301sia</b> ", "  João\t'; -- 👩‍👧", "é" * 40]
    assert teeter.new("stacko", names).players == ["<b>Zósia</b>", "João '; -- 👩‍👧", "é" * 40]


@pytest.mark.parametrize("name", ["angles", "stacko"])
@pytest.mark.parametrize("move", ["", "7d-a", "7b!=G", "NS@a1.1", "ES@e1.1", "ES@b3.2^NU=EN", "9" * 9999, None, []])
def test_what_is_not_notation(name, move):
    for game in (teeter.new(name), teeter.new(name).resign(0)):
        with pytest.raises(teeter.BadMove):
            game.play(move)


@pytest.mark.parametrize(
    "call",
    [
        lambda: teeter.new("chess"),
        lambda: teeter.new("angles").play("?"),
        lambda: teeter.new("angles", 1).play("EN@a1.3"),
        lambda: teeter.load(teeter.new("stacko").record() | {"moves": ["15a-a"]}),
    ],
)
def test_errors_pickle(call):
    with pytest.raises(teeter.TeeterError) as caught:
        call()
    error, copy = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (type(error), str(error))
    assert all(getattr(copy, name, None) == getattr(error, name, None) for name in ("reason", "detail", "ply"))
    assert len({error.message(lang) for lang in LANGUAGES}) == 3


def test_the_catalogues_have_the_same_keys_and_placeholders():
    def shape(lang):
        entries = json.loads((files("teeter.texts") / lang / "records.json").read_text(encoding="utf-8"))
        return {key: set(re.findall(r"{\w+}", entry)) for key, entry in entries.items()}

    assert shape("en") == shape("pl") == shape("pt")
    assert {f"records.reason-{reason}" for reason in Reason} <= shape("en").keys()


def test_languages_and_plurals():
    assert text("pt-BR", "records.at-line", value=2) == "linha 2"
    assert text("../xx", "records.at-line", value=2) == "line 2"
    assert [_plural("pl", n) for n in (0, 1, 2, 5, 12, 22)] == ["many", "one", "few", "many", "many", "few"]
    assert [_plural(lang, 0) for lang in ("en", "pt")] == ["other", "other"]
