"""Building plans, and the command that makes every kind of file."""

import json
import random
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import teeter
from teeter.angles.geometry import numbers, placements
from teeter.cli import app
from teeter.printing.plan import plan
from tests.printing.reading import check_margins, middle, read, within

NEW = (0x1F, 0x66, 0xB3)
NAMES = dict(zip("NESWUD", ["north", "east", "south", "west", "sky", "earth"], strict=True))


@pytest.fixture(scope="module")
def game():
    """It starts with a miss, and has a lift."""
    for seed in range(100):
        rng, game = random.Random(seed), teeter.new("angles", ["Łucja 😀", "(<b>\\) " + "W" * 33], seed=seed)
        move = game.legal_moves()[0]
        other = next(card for card in game.view(0).board()["hands"][0]["cards"] if card != move[:2])
        game, lifts = game.play(f"{other}{move[2:]}={move[:2]}"), False
        while not game.over:
            game = game.play(rng.choice(game.legal_moves()))
            lifts |= bool(game.view(None).board()["last"]["lift"])
        if lifts:
            return game
    raise AssertionError


def steps(pages):
    for page in pages[1:]:
        for frame in [shape.box for shape in page.shapes if not shape.fill and shape.box[2] - shape.box[0] > 90]:
            yield within(page.words, *frame), within(page.shapes, *frame)


def test_each_step_marks_its_blocks_cubes_and_tells_of_lifts_and_misses(game):
    found = list(steps(read(plan(game.view(None)))))
    assert len(found) == len(game.moves)
    for ply, (move, (words, shapes)) in enumerate(zip(game.moves, found, strict=True), 1):
        text, last = " ".join(each.text for each in words), game.at(ply).view(None).board()["last"]
        assert text.startswith(f"{ply} three {NAMES[move[0]]}, two {NAMES[move[1]]}")
        assert ("A miss" in text) == bool(last["miss"])
        lifted = [game.moves[int(number) - 1][:2] for number in re.findall(r"take block (\d+) out", text)]
        assert lifted == ([last["lift"]["card"]] if last["lift"] else [])
        marked = set()
        for title in [each for each in words if each.text.startswith("Floor")]:
            below = [shape for shape in shapes if len(shape.points) == 4 and shape.box[1] > title.box[3]]
            grid = [shape for shape in below if shape.box[0] > title.box[0] - 1][:16]
            left, bottom, unit = grid[0].box[0], grid[0].box[3], grid[0].box[2] - grid[0].box[0]
            for x, y in [middle(square) for square in grid if square.fill == NEW]:
                marked.add(((x - left) // unit, (bottom - y) // unit, int(title.text[-1]) - 1))
        assert marked == (set() if last["miss"] else set(placements()[numbers()[move]].cubes))


@pytest.mark.parametrize(("lang", "paper"), [("en", "a4"), ("pl", "letter"), ("pt", "letter")])
def test_a_plan_fits_the_page_and_names_stay_text(game, lang, paper):
    pages = read(plan(game.view(None), lang, paper))
    check_margins(pages)
    assert "Łucja, (<b>\\) WWW" in pages[0].text


@pytest.mark.parametrize(
    ("name", "lang", "printed"),
    [
        ("李小龙", "en", "Player 2"),
        ("Ada 李", "pl", "Gracz 2"),
        ("😀", "en", "Player 2"),
        ("Joa\u0303o ❤️", "pt", "João"),
        ("Женя?", "en", "Женя?"),
    ],
)
def test_a_name_that_the_font_cannot_spell_becomes_its_seat(name, lang, printed):
    game = teeter.new("angles", ["Bo", name], seed=1)
    for _ in range(2):
        game = game.play(game.legal_moves()[0])
    cover, page = read(plan(game.view(None), lang))
    assert f"Bo, {printed}." in cover.text
    assert printed in [words.text for words in page.words]


def run(*arguments, out):
    return CliRunner().invoke(app, ["print", *map(str, arguments), "--out", str(out)])


@pytest.mark.parametrize("thing", ["kit", "worksheet", "plan", "block"])
def test_the_same_arguments_give_the_same_bytes_in_another_process(thing, tmp_path):
    arguments = [thing, "--lang", "pl", "--seed", "3", "--paper", "letter", "--cube", "25"]
    assert run(*arguments, out=tmp_path / "a").exit_code == 0
    subprocess.run([sys.executable, "-m", "teeter", "print", *arguments, "--out", tmp_path / "b"], check=True)
    made = (tmp_path / "a").read_bytes()
    assert made == (tmp_path / "b").read_bytes() and made.startswith(b"Teeter" if thing == "block" else b"%PDF")
    if thing == "plan":
        assert "24 bloki. Wieża doskonała" in read(made)[0].text and len(list(steps(read(made)))) == 24


def test_a_records_plan_is_that_of_its_game(game, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(game.record()))
    assert run("plan", tmp_path / "game.json", out=tmp_path / "plan.pdf").exit_code == 0
    assert (tmp_path / "plan.pdf").read_bytes() == plan(game.view(None))


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("kit --cube 36", "10 to 35 mm, not 36"),
        ("block --cube nan", "5 to 100 mm, not nan"),
        ("kit --lang de", "en, pl, pt"),
        ("plan --paper a3", "a4, letter"),
        ("worksheet --lessons compass,maths", "'maths'"),
        ("worksheet --level 4", "from 1 to 3"),
        ("worksheet --tasks 41", "from 1 to 40"),
        ("worksheet --side edge", "words, picture"),
        ("plan --seed -1", "from 0 to"),
        ("plan missing.json", "missing.json"),
        ("plan angles.json", "No block has been placed"),
        ("plan stacko.json", "this one is Stacko"),
    ],
)
def test_bad_arguments_get_one_line_and_no_file(arguments, says, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("angles", "stacko"):
        (tmp_path / f"{name}.json").write_text(json.dumps(teeter.new(name).record()))
    done = run(*arguments.split(), out="out")
    assert done.exit_code == 2 and says in done.stderr and done.stderr.count("\n") == 1
    assert not (tmp_path / "out").exists()


def test_a_path_that_cannot_be_written_is_named(tmp_path):
    done = run("block", out=tmp_path / "no" / "block.stl")
    assert done.exit_code == 2 and "block.stl: The file cannot be written (No such file" in done.stderr


def test_neither_the_commands_nor_the_server_start_with_the_pdf_library():
    code = "import sys, teeter.cli, teeter.server.app; assert 'reportlab' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
