"""The device's puzzles come from a book, and must be those that a server makes."""

import asyncio
import json
from datetime import date, timedelta
from functools import cache

import pytest

from teeter.angles.rules import Position
from teeter.device import Device
from teeter.learn.puzzles import LEVELS, attempt, make, read_name, way_on
from teeter.learn.puzzles.book import Book
from teeter.service.messages import to_json
from teeter.service.puzzles import Puzzles
from teeter.site import book as site_book
from tests.device.test_host import Browser, ask

FIRST_DAY = date(2026, 12, 29)


@cache
def written():
    return site_book.make_book(FIRST_DAY, days=2, per_level=2)


@pytest.fixture
def book():
    return Book.from_json(written())


def device(*downloads):
    """Each download is the book's text, or an error."""
    browser, left = Browser(), list(downloads or [written().decode()])

    async def download():
        if isinstance(result := left.pop(0), Exception):
            raise result
        return result

    browser.book = download
    return Device(browser)


def answers(tab, *paths):
    async def in_turn():
        return [await ask(tab, path) for path in paths]

    return asyncio.run(in_turn())


def test_workers_make_the_same_bytes_and_progress_counts_every_puzzle(monkeypatch):
    expected, told = written(), []
    monkeypatch.setattr(site_book, "_FEWEST_FOR_WORKERS", 0)
    monkeypatch.setattr(site_book, "_MOST_WORKERS", 2)
    assert site_book.make_book(FIRST_DAY, 2, 2, lambda *progress: told.append(progress)) == expected
    assert told == [(made, 28) for made in range(1, 29)]


def test_each_puzzle_is_the_one_that_its_name_makes(book):
    for name in book.names():
        stored, made = book.puzzle(name), make(name)
        assert stored._replace(lines=()) == made
        assert (stored.game._position, stored.game.movers) == (made.game._position, made.game.movers)


def test_every_move_of_a_win_is_judged_and_answered_as_on_a_server(book):
    def compare(stored, made, moves):
        step = attempt(made, moves)
        assert attempt(stored, moves) == step
        assert way_on(stored, moves) == way_on(made, moves)
        for move in step.games[-1].legal_moves() if step.status == "playing" else []:
            compare(stored, made, [*moves, move])

    wins = [book.puzzle(name) for name in book.names() if name.kind == "angles"]
    assert any(len(puzzle.lines) > 1 for puzzle in wins)
    for puzzle in wins:
        compare(puzzle, make(puzzle.name), [])


def test_opening_an_angles_puzzle_does_not_replay_it(book, monkeypatch):
    played, play = [], Position.play
    monkeypatch.setattr(Position, "play", lambda position, move: played.append(move.text) or play(position, move))
    assert book.puzzle(read_name("tower-easy-0")).game.moves[-1:] == played


def test_a_towers_hint_leads_back_to_the_stored_solution_in_any_order(book):
    puzzle = book.puzzle(read_name("tower-hard-0"))
    first = puzzle.solution[0]
    legal = attempt(puzzle, [first]).games[-1].legal_moves()
    stray = next(move for move in legal if move not in puzzle.solution)
    assert way_on(puzzle, [first, stray]) == (1, list(puzzle.solution[1:]))

    kept = 0
    for puzzle in (book.puzzle(name) for name in book.names() if name.kind == "tower"):
        for early in set(puzzle.game.legal_moves()) & set(puzzle.solution[1:]):
            keep, line = way_on(puzzle, [early])
            assert attempt(puzzle, [early][:keep] + line).status == "solved"
            kept += keep
    assert kept


def test_the_device_answers_as_the_service_does():
    async def story(tab):
        server = Puzzles(tab)
        assert await ask(tab, "puzzles") == {"seeds": 2}
        for name in (f"{kind}-{level}-1" for kind in LEVELS for level in LEVELS[kind]):
            assert await ask(tab, f"puzzles/{name}") == json.loads(to_json(await server.get(name)))
            moves = (await ask(tab, f"puzzles/{name}/solution", moves=[]))["moves"]
            step = await ask(tab, f"puzzles/{name}/moves", moves=moves)
            assert step["status"] == "solved"
            assert step == json.loads(to_json(await server.move(name, {"moves": moves})))

    asyncio.run(story(device()))


def test_a_day_outside_the_book_reuses_one_of_the_same_weekday():
    days = [FIRST_DAY + timedelta(offset) for offset in (-8, 1, -9, 2, 3, 4000)]
    puzzles = answers(device(), *(f"puzzles/daily-{day}" for day in days))
    assert ["reused_day" in puzzle for puzzle in puzzles] == [False, False, True, True, True, True]
    for day, puzzle in zip(days[2:], puzzles[2:], strict=True):
        reused = date.fromisoformat(puzzle.pop("reused_day"))
        assert reused.weekday() == day.weekday()
        assert [puzzle] == answers(device(), f"puzzles/daily-{reused}")


def test_a_missing_puzzle_or_book_is_refused_with_its_cause():
    assert answers(device(), "puzzles/tower-easy-2", "puzzles/go-1-1") == ["not-in-book", "no-such-puzzle"]
    assert answers(device(""), "puzzles/tower-easy-0") == ["needs-server"]
    unlucky = device(OSError("offline"), "<h1>Not found</h1>", written().decode())
    assert answers(unlucky, *["puzzles"] * 4) == ["device-not-loaded"] * 2 + [{"seeds": 2}] * 2
