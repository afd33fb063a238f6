import pickle
import random
from unittest.mock import Mock

import teeter
from teeter.angles import kernel
from teeter.angles.geometry import CARDS
from teeter.angles.tower import room
from tests.library.samples import DATA, angles, refusal, vectors


def board(game):
    return game.view(None).board()


def test_a_miss_costs_the_card_and_places_nothing():
    game = angles("ND@a1.1=EN", players=2, first="ND")
    assert (game.to_move, board(game)["blocks"], board(game)["hands"][0]["size"]) == (1, [], 11)
    assert board(game)["last"] == {"card": "ND", "cell": "a1.1", "miss": "EN", "way": "U", "lift": None}
    assert angles("en@A1.1=EN").moves == ["EN@a1.1"]


def test_a_refusal_names_the_blocks_that_would_tip():
    assert refusal(angles(), "ND@a1.2").detail == {"tipping": ["ND"]}
    assert refusal(angles(), "EN@a1.4").detail == {"tipping": ["EN"]}


def test_a_new_block_can_tip_an_old_one():
    # DE stands on one cube, with its arm out to the east. EN would rest on that arm.
    game = angles("WS@d4.1 DE@a1.3")
    assert refusal(game, "EN@a1.4").detail == {"tipping": ["DE", "EN"]}
    assert refusal(game, "NE@a1.4").detail == {"tipping": ["NE"]}


def test_a_refusal_names_the_blocks_that_bar_each_way():
    record = next(v["record"] for v in vectors("angles") if v["expect"].get("reason") == "no-way-in")
    with_refusal = record["moves"]
    error = refusal(teeter.load(record | {"moves": with_refusal[:-1]}), with_refusal[-1])
    assert set(error.detail["barred"]) == set("UNESW")
    for cards in error.detail["barred"].values():
        assert cards
        assert set(cards) <= {move[:2] for move in with_refusal[:-1]}


def test_a_lift_is_found_whether_or_not_it_is_written():
    record = vectors("angles")[1]["record"]
    before = teeter.load(record).at(4)
    named, plain = before.play("WD@c3.2^EN"), before.play("WD@c3.2")
    assert named == plain
    assert named.moves[-1] == "WD@c3.2^EN"
    assert board(named)["last"]["lift"]["card"] == "EN"
    for game in (named, plain):
        last = board(game)["last"]
        assert last["way"] in "UNESW"
        assert {last["lift"]["out"], last["lift"]["back"]} <= set("UNESW")


def test_a_top_card_with_no_place_goes_to_the_bottom():
    game = angles(first="ND ED EN", hand="pile")
    assert board(game)["passes"] == [{"seat": 0, "why": "to-bottom", "card": card} for card in ("ND", "ED")]
    hand = {"cards": ["EN"], "size": 24, "bottom": ["ND", "ED"], "placeable": ["EN"], "out": False}
    assert board(game)["hands"] == [hand]
    assert game.hidden
    assert not angles().hidden


def test_a_replay_lists_legal_moves_only_when_they_are_asked_for(monkeypatch):
    room.cache_clear()
    legal = Mock(wraps=kernel.legal)
    monkeypatch.setattr(kernel, "legal", legal)
    game = teeter.load(DATA / "slow-tie.json")
    assert legal.call_count == 0
    assert "NE@a2.5" in game.legal_moves()
    assert game.view(0).legal_moves() == game.legal_moves()
    assert legal.call_count == 1


def test_a_view_is_the_same_whatever_is_hidden():
    rng = random.Random(0)
    cards = [card for card in CARDS if card not in ("EN", "NE", "UN")]
    views = set()
    for _ in range(5):
        rng.shuffle(cards)
        first = " ".join(["EN", "UN", *cards[:10], "NE", *cards[10:]])
        game = angles("EN@a1.1", players=2, first=first, hand="pile")
        # Everything that the view can reach, private or not, is in its pickle.
        views.add((repr(pickle.loads(pickle.dumps(game.view(1))).__getstate__()), str(game), game._repr_svg_()))
    assert len(views) == 1
