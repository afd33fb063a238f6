"""Seats, consent and the clock, with several tokens at one table."""

from contextlib import suppress
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

import teeter
from teeter.service.errors import Refused
from teeter.service.tables import Clock, Seat, Table, seating, takeback
from tests.library.towers import dealt, motion
from tests.service.helpers import stacko
from tests.service.test_table import denial, next_game, without_history

ADA, BO, CY, OPEN = Seat("Ada", 0), Seat("Bo", 1), Seat("Cy", 2), Seat("Player")


def three(*moves, seats=(ADA, BO, CY), **more):
    return Table(teeter.load(stacko(*moves, players=["Ada", "Bo", "Cy"])), seats, **more)


def test_a_takeback_waits_for_everyone_and_returns_to_the_askers_move():
    asked = takeback.ask(three("1b-a", "2b-b", "3b-c"), 1)
    assert takeback.ask(asked, 1) is asked
    one_more = takeback.ask(asked, 2)
    assert (one_more.version, one_more.revision, one_more.takeback.seat) == (0, 2, 1)
    granted = takeback.ask(one_more, 0)
    assert (granted.game.moves, granted.version, granted.revision, granted.takeback) == (["1b-a"], 1, 3, None)


def test_a_stand_in_ends_the_wait_for_consent_or_drops_the_askers_request():
    waiting = takeback.ask(takeback.ask(three("1b-a", "2b-b"), 1), 0)
    assert seating.give_to_bot(waiting, 0, 2, "easy", present=[0]).game.moves == ["1b-a"]
    dropped = seating.give_to_bot(waiting, 0, 1, "easy", present=[0])
    assert (dropped.takeback, len(dropped.game.moves)) == (None, 2)
    assert denial(takeback.ask, dropped, 1) == denial(takeback.decline, dropped, 1) == "stand-in"


def test_who_may_give_a_seat_to_a_bot():
    assert denial(seating.give_to_bot, three(), 1, 2, "easy", [0, 1]) == "not-host"
    assert denial(seating.give_to_bot, three(), 0, 2, "easy", [0, 2]) == "present"
    assert denial(seating.give_to_bot, three(), 0, 3, "easy", [0]) == "no-such-seat"
    away = seating.give_to_bot(three(), 1, 0, "easy", [1])
    assert (away.bot_to_move, denial(away.play, 0, "1b-a")) == ("easy", "stand-in")
    assert denial(seating.reclaim, away, 1, 0) == "not-your-seat"
    assert seating.reclaim(away, 0, 0).play(0, "1b-a").game.moves == ["1b-a"]


def test_the_clock_runs_for_a_person_at_a_full_table_and_once_for_each_move():
    waiting = three(seats=(ADA, BO, OPEN), clock=Clock(10)).with_clock_set(100)
    assert waiting.clock.deadline is None
    full = seating.join(waiting, 2, Seat("Cy", 2)).with_clock_set(200)
    assert full.clock.deadline == seating.give_to_bot(full, 0, 1, "easy", [0]).with_clock_set(205).clock.deadline == 210
    assert seating.give_to_bot(full, 1, 0, "easy", [1]).with_clock_set(205).clock.deadline is None
    assert full.keep_time(209.9, True) is full
    late = full.keep_time(210, True).with_clock_set(210)
    assert (late.bot_to_move, late.version, denial(late.play, 0, "1b-a")) == ("easy", 0, "out-of-time")
    moved = late.play_bot("1b-a").with_clock_set(211)
    assert (moved.bot_to_move, moved.clock) == (None, Clock(10, 221))
    assert moved.resign(0).with_clock_set(212).clock == Clock(10)


def test_by_hand_a_touch_wins_no_time_and_a_bot_finishes_the_drawn_block():
    start = Table(dealt(), (ADA, BO), clock=Clock(10)).with_clock_set(0)
    drawn = start.touch(0, "1b", drawn=True).with_clock_set(8)
    assert drawn.clock.deadline == 10
    late = drawn.keep_time(10, True)
    picks = late.shortlist(seed=1)
    assert picks == ["1b-a", "1b-b", "1b-c"]
    moved = motion(start.game, "1b-a")
    assert denial(late.play, 0, "1b-a", moved) == "out-of-time"
    assert late.touch(1, "1b", drawn=True, listed=picks).with_clock_set(11).bot_to_move == "easy"
    assert late.play(1, "1b-a", moved, picks).with_clock_set(12).clock == Clock(10, 22)


def test_the_clock_costs_no_move_at_an_empty_table_or_while_no_host_ran():
    running = three(clock=Clock(30)).with_clock_set(100)
    assert running.keep_time(129, True) is running
    assert running.keep_time(110, False).clock == running.keep_time(131, False).clock == Clock(30)
    stopped = running.keep_time(110, False)
    assert stopped.keep_time(500, False) is stopped
    assert stopped.keep_time(500, True).clock == running.keep_time(500, True).clock == Clock(30, 530)


def test_a_rematch_keeps_the_code_the_clock_and_the_stand_ins():
    away = replace(BO, stand_in="easy")
    old = three(seats=(ADA, away, CY), clock=Clock(10), code="BCDFGH").resign(0)
    dealt = next_game(old, 1)
    new = dealt.play_bot(dealt.game.legal_moves()[0])
    assert (without_history(new), new.code, new.clock) == ((away, CY, ADA), "BCDFGH", Clock(10))
    assert next_game(new, 1) is new


ACTIONS = {
    "move": lambda table, holder, _: table.play(holder, (table.game.legal_moves() or ["1a-a"])[-1]),
    "ask": lambda table, holder, _: takeback.ask(table, holder),
    "decline": lambda table, holder, _: takeback.decline(table, holder),
    "join": lambda table, holder, _: seating.join(table, seating.open_seat(table), Seat("Di", holder)),
    "away": lambda table, holder, seat: seating.give_to_bot(table, holder, seat, "random", []),
    "back": seating.reclaim,
    "resign": Table.resign,
    "rematch": lambda table, _, seat: next_game(table, seat),
}


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(list(ACTIONS)), st.integers(0, 2), st.integers(0, 2)), min_size=15))
def test_whatever_is_asked_nobody_moves_or_consents_for_another(steps):
    table = three("1b-a", seats=(ADA, BO, Seat("Cy")))
    for name, holder, seat in steps:
        before = table
        with suppress(Refused, teeter.IllegalMove):
            table = ACTIONS[name](table, holder, seat)
        assert table.revision == before.revision + (table is not before)
        assert table.game.players == [seat.name for seat in table.seats]
        assert table.takeback is None or table.version == before.version
        if len(table.game.moves) > len(before.game.moves):
            mover = before.seats[before.game.to_move]
            assert (mover.holder, mover.stand_in) == (holder, None)
        elif len(table.game.moves) < len(before.game.moves) and name != "rematch":
            agreed = {*(before.takeback.agreed if before.takeback else ()), *([holder] if name == "ask" else [])}
            assert all(seat.holder in agreed or seat.holder is None or seat.stand_in for seat in table.seats)
