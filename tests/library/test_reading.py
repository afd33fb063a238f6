"""Reading a position: its cells, levels, demand, key and picture."""

import random
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import teeter
from teeter.stacko import Turn
from tests.library.samples import angles, stacko

TOWER = "B4 B4 Y4\nR2 G2 Y1\nW R1 GR\nRD GS RR"


def test_cubes_and_filled_cells():
    game = angles("EN@a1.1")
    for thing in game, game.view(0):
        assert thing.filled == {(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 1, 0)}
        assert thing.cubes("uw@d3.2") == ((3, 2, 1), (3, 2, 2), (3, 2, 3), (2, 2, 1))
        assert thing.cubes("NE@b3.1=ES^EN") == ((1, 2, 0), (2, 2, 0), (3, 2, 0), (1, 1, 0))
    with pytest.raises(teeter.IllegalMove, match="outside"):
        game.cubes("ES@d1.1")
    with pytest.raises(teeter.BadMove):
        game.cubes(None)


def test_levels_demand_and_safe_moves():
    game = stacko(TOWER, "2b-c")
    for thing in game, game.view(0):
        assert thing.levels[1::3] == [["W", None, "GR"], [None, None, "R1"]]
        assert thing.demand == {"colour": "R", "number": 1, "symbol": None, "owed": 0, "lapsed": False}
        assert thing.safe_moves() == ["1a-a", "1a-b", "1c-a", "1c-b", "3a-a", "3a-b", "3c-a", "3c-b"]
    assert stacko(TOWER, "2b-c", mode="hands").safe_moves() == game.safe_moves()
    assert game.resign(0).safe_moves() == []


def test_transpositions_have_one_key():
    assert stacko(TOWER, "1a-a 2a-b", match="off").key == stacko(TOWER, "2a-b 1a-a", match="off").key
    one, other = stacko("Y1 Y1 Y1\nR1 R2 G3\nR3 R4 G2", "1a-a 2a-b 1b!"), stacko(TOWER)
    assert len({one.key, one.at(2).key, other.key, other.resign(0).key, other.resign(1).key}) == 5
    one, other = angles("EN@a1.1 WS@d4.1"), angles("WS@d4.1 EN@a1.1").renamed(0, "Ada")
    assert one.key == other.key == other.view(0).key != angles("EN@a1.1 WS@d4.1", floors=4).key
    assert angles("EN@a1.1 NE@d4.1=WS").key != angles("EN@a1.1").key
    by_hand = stacko(TOWER, mode="hands")
    assert by_hand.view(0).key == by_hand.key != by_hand.view(0, Turn(drawn="1a")).key


def future(game, depth):
    later = {move: future(game.play(move), depth - 1) for move in game.legal_moves()} if depth else None
    return game.to_move, game.winners, later


@pytest.mark.parametrize("options", [{}, {"match": "off"}, {"match": "symbols", "players": 3}])
def test_one_key_has_one_future(options):
    rng, first, transposed = random.Random(0), {}, 0
    for _ in range(150):
        game = stacko("R1 R1 R1\nRR GR R1\nR1 RD R1\nR1 RS R1", **options)
        while not game.over:
            game = game.play(rng.choice(game.safe_moves() or game.legal_moves()))
            if (other := first.setdefault(game.key, game)) != game:
                assert future(other, 2) == future(game, 2)
                transposed += 1
    assert transposed > 10


@pytest.mark.parametrize("stuck", ["pass", "out"])
def test_a_view_s_key_holds_nothing_hidden(stuck):
    rng, game = random.Random(0), teeter.new("angles", 3, 1, hand="pile", stuck=stuck)
    assert game.view(0).sample(1).key != game.key
    while not game.over:
        game = game.play(rng.choice(game.legal_moves()))
        assert game.view(0).sample(1).view(1).key == game.view(0).key


def test_a_key_is_the_same_in_another_process():
    keys = "[(g.key, g.view(0).key) for g in [teeter.new('stacko', 2, 1), teeter.new('angles', 2, 1, hand='pile')]]"
    done = subprocess.run([sys.executable, "-c", f"import teeter; print({keys})"], capture_output=True, check=True)
    assert done.stdout.decode().strip() == str(eval(keys))


@pytest.mark.parametrize(("name", "options"), [("stacko", {}), ("angles", {"floors": 3}), ("angles", {"hand": "pile"})])
def test_the_picture_has_every_word_that_is_printed(name, options):
    game = teeter.new(name, ["<b>Ada</b>", "Bo & Co"], 1, **options)
    game = game.play(game.legal_moves()[0])
    for shown in game, game.resign(0):
        texts = [element.text or "" for element in ElementTree.fromstring(shown._repr_svg_())]
        assert set(str(shown).split()) - {".."} <= set(" ".join(texts).split())
        assert texts[-1] == str(shown).splitlines()[-1]
