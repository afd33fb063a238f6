import random
import subprocess
import sys

import numpy as np
import pytest

import teeter
from teeter.envs import encoding_for
from tests.library.samples import accepts


@pytest.mark.parametrize(
    ("name", "options"),
    [("angles", {"players": 3, "hand": "pile", "stuck": "out"}), ("stacko", {"players": 3, "levels": 6})],
)
def test_the_mask_is_what_the_rules_accept(name, options):
    game, rng = teeter.new(name, seed=2, **options), random.Random(1)
    encoding = encoding_for(game)
    moves = [encoding.move(action) for action in range(encoding.actions)]
    assert [encoding.action(move) for move in moves] == list(range(encoding.actions))
    while True:
        assert encoding.mask(game).tolist() == [accepts(game, move) for move in moves]
        assert encoding_for(game.view(1)) is encoding
        if game.over:
            break
        game = game.play(teeter.bot("random", seed=rng.getrandbits(30)).choose(game))


@pytest.mark.parametrize("levels", [2, 3, 15, 18])
def test_the_tallest_tower_just_fits(levels):
    game = teeter.new("stacko", seed=0, match="off", levels=levels)
    encoding = encoding_for(game)
    while sides := [move for move in game.legal_moves() if "b-" not in move and "!" not in move]:
        game = game.play(sides[0])
    assert len(game.view(0).board()["levels"]) == 3 * levels - 3
    assert len(game.moves) == 6 * levels - 10
    assert all(move.endswith("!") for move in game.legal_moves())
    assert encoding.mask(game).sum() == 3 * levels - 5
    assert encoding.move(encoding.actions - 1) == f"{3 * levels - 5}c-c=B"
    assert encoding.observe(game, 0).shape == encoding.shape
    assert (encoding.observe(game, 0) <= encoding.high).all()


def test_a_stacko_observation():
    record = {"format": 1, "game": "stacko", "players": ["A", "B", "C"], "moves": ["1a-b"]}
    game = teeter.load(record | {"setup": {"tower": ["GR Y4 W", "R1 BD RS"]}})
    colours, marks = [0, 2, 5, 1, 4, 1, 0, 3, 0], [0, 4, 8, 1, 5, 7, 0, 6, 0]
    assert encoding_for(game).observe(game, 1).tolist() == [3, 0, 1, 1, 0, 2, 3, 0, 0, *colours, *marks]


def test_an_angles_observation():
    record = teeter.new("angles", seed=0, hand="pile").record()
    cards = sorted(card for hand in record["setup"]["hands"] for card in hand)
    rest = [card for card in cards if card not in ("ND", "NE", "EN", "ES")]
    record["setup"]["hands"] = [["ND", "NE", *rest[:10]], ["EN", "ES", *rest[10:]]]
    game = teeter.load(record).play("EN@a1.1")
    seen = encoding_for(game).observe(game, 1)
    assert np.flatnonzero(seen[:96]).tolist() == [0, 1, 2, 4]
    assert (seen[96:192] == seen[:96] * (1 + cards.index("EN"))).all()
    assert [cards[card] for card in np.flatnonzero(seen[192:216])] == rest
    assert seen[216:220].tolist() == [1, 0, 2, 1]
    own, other = seen[220:].reshape(2, 50)
    assert {place: own[place] for place in np.flatnonzero(own)} == {cards.index("ES"): 1, 48: 11}
    expected = {cards.index("NE"): 1, 24 + cards.index("ND"): 11, 48: 12}
    assert {place: other[place] for place in np.flatnonzero(other)} == expected


def test_the_hidden_order_of_a_pile_does_not_show():
    game = teeter.new("angles", seed=3, hand="pile")
    record, encoding = game.record(), encoding_for(game)
    first, second = record["setup"]["hands"]
    record["setup"]["hands"] = [first[:5] + second[:4:-1], second[:5] + first[:4:-1]]
    other = teeter.load(record)
    for _ in range(4):
        assert game != other
        assert (encoding.mask(game) == encoding.mask(other)).all()
        assert all((encoding.observe(game, seat) == encoding.observe(other, seat)).all() for seat in (0, 1))
        game, other = game.play(game.legal_moves()[0]), other.play(game.legal_moves()[0])


def test_bad_input_is_named():
    game = teeter.new("angles", seed=0)
    encoding = encoding_for(game)
    assert encoding.action("es@a2.1^NU") == encoding.action("ES@a2.1")
    assert encoding.move(np.array([5])) == encoding.move(np.uint8(5)) == encoding.move(5)
    for action in (-1, 992, 1.0, True, None, "3", np.zeros(2, int)):
        with pytest.raises(teeter.BadArgument, match="from 0 to 991"):
            encoding.move(action)
    with pytest.raises(teeter.BadArgument, match="has no action"):
        encoding.action("ES@a2.1=EN")
    with pytest.raises(teeter.BadArgument, match="seat"):
        encoding.observe(game, 2)
    with pytest.raises(teeter.BadArgument, match="a game or a view"):
        encoding_for("angles")


def test_a_game_that_does_not_fit_is_refused():
    two, low = encoding_for(teeter.new("angles")), encoding_for(teeter.new("stacko", levels=4))
    with pytest.raises(teeter.BadArgument, match=r"angles\(players=3\).*angles\(players=2\)"):
        two.observe(teeter.new("angles", 3), 0)
    for name in ("angles", "stacko"):
        with pytest.raises(teeter.BadArgument, match=r"stacko\(levels=4\)"):
            low.observe(teeter.new(name, seed=0), 0)
        with pytest.raises(teeter.BadArgument, match=r"stacko\(levels=4\)"):
            low.mask(teeter.new(name, seed=0))
    with pytest.raises(teeter.BadArgument, match="a game or a view"):
        low.mask(None)


def test_without_the_extra_its_name_is_given():
    script = """
import sys
sys.modules.update(gymnasium=None, pettingzoo=None, pyspiel=None)
import teeter.envs
assert "numba" not in sys.modules
for attempt in (lambda: teeter.envs.pettingzoo_env("stacko"), lambda: __import__("teeter.envs.openspiel")):
    try:
        attempt()
    except ImportError as error:
        print(error)
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert said.count("teeter[research]") == 2
