"""A copy of a table, and its half-made move, make a table on another host."""

import json

import pytest

import teeter
from teeter.core import IllegalMove
from teeter.service.errors import Refused
from tests.service.helpers import tables_on

SEATS = [{"name": "Ada"}, {"name": "Bo"}]


def view_of(tables, made):
    return json.loads(tables.view(made["id"], made["token"]))


def test_a_copy_of_a_pile_game_looks_the_same_and_has_other_piles(store):
    game = teeter.new("angles", players=["Ada", "Bo"], seed=1, hand="pile")
    game = game.play(game.legal_moves()[0])
    tables = tables_on(store)
    made = tables.create({"record": game.record()})
    copy = tables.copy(made["id"])
    assert copy["setup"] != game.record()["setup"]
    assert view_of(tables, tables.create({"record": copy}))["board"] == view_of(tables, made)["board"]


@pytest.mark.parametrize("turn", [{"drawn": "2a"}, {"toppled": "2a"}, {"drawn": "2a", "toppled": "2a"}])
def test_a_table_starts_in_the_middle_of_a_move(store, turn):
    tables = tables_on(store)
    made = tables.create({"game": "stacko", "options": {"mode": "hands", "match": "off"}, "seats": SEATS, "turn": turn})
    view = view_of(tables, made)
    assert view["board"]["hands"].items() >= turn.items()
    assert {move[:2] for move in view["legal"]} == {"2a"}


def test_a_turn_that_could_not_have_happened_is_refused(store):
    tables, request = tables_on(store), {"game": "stacko", "seats": SEATS}
    with pytest.raises(Refused, match="`hands`"):
        tables.create(request | {"turn": {"drawn": "2a"}})
    with pytest.raises(IllegalMove):
        tables.create(request | {"options": {"mode": "hands"}, "turn": {"drawn": "15a"}})
