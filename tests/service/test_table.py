from dataclasses import replace

import pytest

import teeter
from teeter.service.errors import Refused
from teeter.service.tables import Seat, Table, rematch, takeback
from teeter.service.tables.requests import RematchRequest
from tests.service.helpers import stacko

ADA, BO, BOT = Seat("Ada", holder=0), Seat("Bo", holder=1), Seat("Bo", bot="random")


def table(*moves, seats=(ADA, BOT)):
    return Table(teeter.load(stacko(*moves)), seats)


def next_game(table, first):
    return rematch.answer(table, 0, RematchRequest(first=first))


def without_history(table):
    return tuple(replace(seat, earlier=(), won=()) for seat in table.seats)


def denial(action, *arguments):
    with pytest.raises(Refused) as raised:
        action(*arguments)
    return raised.value.reason


def test_nobody_moves_or_resigns_for_another():
    assert denial(table(seats=(ADA, BO)).play, 1, "1b-a") == "not-your-seat"
    assert denial(table("1b-a").play, 0, "2b-b") == "not-your-seat"
    assert denial(table().play_bot, "1b-a") == "not-your-seat"
    assert denial(table().resign, 0, 1) == "not-your-seat"
    assert denial(table().resign, 0, -1) == "no-such-seat"


@pytest.mark.parametrize(
    ("played", "left"),
    [(["1b-a"], []), (["1b-a", "2b-b"], []), (["1b-a", "2b-b", "1a!"], ["1b-a", "2b-b"]), (["1b-a", "1a!"], [])],
)
def test_a_takeback_returns_to_the_askers_turn(played, left):
    after = takeback.ask(table(*played), 0)
    assert (list(after.game.moves), after.game.to_move, after.version) == (left, 0, 1)


def test_a_takeback_needs_a_move_of_ones_own():
    only_the_bot_moved = table("1b-a", seats=(BOT, ADA))
    assert not takeback.possible(only_the_bot_moved, 0)
    assert denial(takeback.ask, only_the_bot_moved, 0) == "no-takeback"
    assert not takeback.possible(table("1b-a"), None)


def test_a_takeback_undoes_a_resignation_alone():
    after = takeback.ask(table("1b-a", "2b-b").resign(0), 0)
    assert (len(after.game.moves), after.game.over, after.version) == (2, False, 2)


def test_the_seat_to_move_resigns_if_it_is_the_holders():
    assert table("1b-a", seats=(ADA, ADA)).resign(0).game.end["seat"] == 1
    resigned = table("1b-a").resign(0)
    assert resigned.game.end["seat"] == 0
    assert resigned.resign(0) is resigned
    assert denial(table("1b-a", "1a!").resign, 0) == "game-over"


def test_a_rematch_turns_the_seats_and_keeps_the_options():
    old = table("1b-a", "1a!")
    new = next_game(old, 1)
    assert (without_history(new), list(new.game.players), new.game_number) == ((BOT, ADA), ["Bo", "Ada"], 2)
    assert (new.game.options, len(new.game.record()["setup"]["tower"])) == (old.game.options, 4)
    assert new.game.record()["setup"] != old.game.record()["setup"]


def test_a_second_click_on_rematch_changes_nothing_even_after_a_bot_has_opened():
    opened = next_game(table("1b-a", "1a!"), 1).play_bot("1b-a")
    assert next_game(opened, 1) is opened
    safe = next(move for move in opened.game.legal_moves() if "!" not in move)
    assert denial(next_game, opened.play(0, safe), 0) == "not-over"
