import io
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import teeter
from teeter.records import read_bytes, read_stream
from tests.library.samples import vectors

STACKO = vectors("stacko")[0]["record"] | {"players": ["Zośka", "João"]}
ANGLES = vectors("angles")[1]["record"]
LINE = json.dumps(STACKO, ensure_ascii=False)


def games(data):
    return [teeter.load(record) for record in read_bytes(data, "game.json")]


def message(data):
    with pytest.raises(teeter.BadRecord) as caught:
        games(data.encode() if isinstance(data, str) else data)
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(encoding, newline):
    def saved(text):
        return games(text.replace("\n", newline).encode(encoding))

    game = teeter.load(STACKO)
    assert saved("\n\n" + json.dumps(STACKO, indent=2, ensure_ascii=False) + "\n \n") == [game]
    assert saved(f"{LINE}\n\n \t\n\ufeff{LINE}") == [game, game]


@pytest.mark.parametrize("record", [STACKO, ANGLES])
def test_moves_as_people_type_them(record):
    typed = [" " + "\xa0".join(move.swapcase()).replace("-", "–") + "\t" for move in record["moves"]]
    assert teeter.load(record | {"moves": typed}).record() == teeter.load(record).record()


@pytest.mark.parametrize("record", [STACKO, ANGLES])
def test_keys_and_values_in_any_case(record):
    shouted = json.loads(json.dumps(record, ensure_ascii=False).swapcase())
    assert teeter.load(shouted | {"PLAYERS": record["players"]}) == teeter.load(record)


@pytest.mark.filterwarnings("ignore:.*unknown option")
def test_unknown_keys_survive():
    record = json.loads(LINE) | {"event": {"round": [1]}}
    record["options"]["clock"] = 5
    record["setup"]["wood"] = "oak"
    game = teeter.load(record)
    record["event"]["round"].append(2)
    saved = game.play(game.legal_moves()[0]).record()
    assert (saved["event"], saved["options"]["clock"], saved["setup"]["wood"]) == ({"round": [1]}, 5, "oak")
    end = {"seat": 1, "reason": "resign", "why": "tea"}
    assert teeter.load(saved | {"end": end}).record()["end"] == end


def test_a_refused_move_is_named():
    with pytest.raises(teeter.BadRecord) as caught:
        games(f"{LINE}\n{json.dumps(STACKO | {'moves': ['8a-a', '15a-b']})}".encode())
    assert (caught.value.ply, caught.value.reason) == (2, "too-high")
    assert str(caught.value).startswith("game.json, line 2, move 2: 15a-b is refused (too-high)")
    assert caught.value.message("pl").startswith("game.json, wiersz 2, ruch 2: Ruch 15a-b")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "“format”: This version of Teeter reads format 1, not 2"),
        ({"format": True}, "“format”"),
        ({"game": "go"}, "“game”"),
        ({"players": 2}, "“players”: This must be a list"),
        ({"players": ["A", "B" * 41]}, "up to 40"),
        ({"options": {"mode": "feet"}}, "steady, hands"),
        ({"setup": {}}, "“setup.tower”: The record lacks"),
        ({"setup": {"tower": ["R1 R1 R1"]}}, "2 to 18 levels"),
        ({"setup": {"tower": ["R1 R1 R1", "R1 R5 R1"]}}, "Level 2"),
        ({"game": "angles", "setup": {"hands": [["ES"] * 12] * 2}}, "ES is dealt twice"),
        ({"game": "angles", "setup": {"hands": [["NS"] * 12] * 2}}, "'NS' is not a card"),
        ({"game": "angles", "setup": ANGLES["setup"]}, "cards in each: 12"),
        ({"moves": ["15a-a", "what"]}, "move 2: 'what' is not a move"),
        ({"moves": ["1a-a"] * 1001}, "up to 1000 moves"),
        ({"end": {"seat": 2, "reason": "resign"}}, "“end.seat”"),
        ({"moves": [*STACKO["moves"], "2a!"], "end": {"seat": 0, "reason": "resign"}}, "ended the game"),
        ({"note": float("nan")}, "cannot carry"),
        ({"note": "\ud800"}, "cannot carry"),
    ],
)
def test_records_of_the_wrong_shape(change, words):
    assert words in message(json.dumps(STACKO | change))


UNREADABLE = {
    "game.json: The file is empty": " \r\n",
    "line 1: A record is one JSON object": "[]",
    "line 1, column 1: This is not valid JSON": f"My game\n{LINE}",
    "line 3, column 3: This is not valid JSON": '{\n  "format": 1\n  "game": 2}',
    "line 2, column 10: The JSON stops": f'{LINE}\n{{"format"\n{LINE}',
    "one line each": LINE + LINE,
    "line 2: This is not UTF-8": b"\n" + LINE.encode("cp1250", "replace"),
    "game.json: This is not UTF-8": LINE.encode("utf-16")[:-1],
    "'game' stands twice": '{"game": 1, "game": 2}',
    "cannot carry": '{"format": ' + "1" * 9999 + "}",
    "up to 32 deep": "[\n" * 100_000,
    "up to 8 MB": '{"note":\n"' + "é" * 2**22 + '"}',
    "column 1: The JSON stops": '"' + '\\"' * 500_000,
}


@pytest.mark.parametrize("words", UNREADABLE)
def test_unreadable_files(words):
    assert words in message(UNREADABLE[words])


def test_the_nesting_limit_is_exact_for_files_and_dicts():
    def nested(depth):
        return STACKO | {"note": json.loads("[" * depth + '"[[{"' + "]" * depth)}

    assert games(json.dumps(nested(31)).encode()) == [teeter.load(STACKO)]
    assert "32 deep" in message(json.dumps(nested(32)))
    with pytest.raises(teeter.BadRecord, match="32 deep"):
        teeter.load(nested(32))


def test_json_lines_are_streamed_and_have_no_limit():
    stream = io.BytesIO(f"{LINE}\n".encode() * 20_000)
    records = read_stream(stream, "many")
    assert next(records) == STACKO
    assert stream.tell() < 2**20
    assert sum(1 for _ in records) == 19_999
    assert stream.tell() > 2**23


def test_loading_a_path(tmp_path):
    path = tmp_path / "game.json"
    with pytest.raises(teeter.BadRecord, match="no such file"):
        teeter.load(path)
    with pytest.raises(teeter.BadRecord, match="cannot be read"):
        teeter.load(tmp_path)
    path.write_text(LINE, encoding="utf-8")
    assert teeter.load(path) == teeter.load(str(path)) == teeter.load(STACKO)
    path.write_text(f"{LINE}\n{LINE}", encoding="utf-8")
    with pytest.raises(teeter.BadRecord, match="several"):
        teeter.load(path)


KEYS = st.sampled_from(["tower", "hands", "seat", "reason", "mode", "match", "hand"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=6,
)


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.sampled_from([STACKO, ANGLES]), st.sampled_from([*STACKO, "end", "note"]), JSON)
@pytest.mark.filterwarnings("ignore:.*unknown option")
def test_any_value_gives_a_game_or_a_clean_message(record, key, value):
    try:
        game = teeter.load(record | {key: value})
    except teeter.BadRecord as error:
        assert all(error.message(lang).isprintable() for lang in ("en", "pl", "pt"))
    else:
        assert teeter.load(game.record()) == game


def test_an_unknown_option_is_kept_with_a_warning(tmp_path):
    game = teeter.new("stacko", seed=1)
    written = game.record() | {"options": game.options | {"macth\x1b": "off", "levels": 15}}
    with pytest.warns(UserWarning, match="no effect on play: 'macth.x1b'. This game's options") as caught:
        assert teeter.load(written).record() == written
    assert [warning.filename for warning in caught] == [__file__]
    (tmp_path / "game.json").write_text(json.dumps(written))
    command = [sys.executable, "-m", "teeter", "replay", "game.json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stderr == f"Warning: game.json, line 1: {caught[0].message}\n"
