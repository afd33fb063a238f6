"""The static site in Firefox and WebKit: both games, a lesson and a puzzle, and then with the file server stopped."""

import sys
import time

import pytest

from teeter.learn.course import Switches, make_task
from teeter.learn.puzzles import make, read_name
from teeter.service.memory import MemoryStore
from tests.browser import other_browsers
from tests.browser.device import ROWS
from tests.browser.stacko_player import DOUBLE_TAP_MS, has_choice_of_slots, parts, top_level
from tests.service.helpers import as_json, tables_on

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK and Xvfb are programs for Linux.")

PUZZLE = "stacko-1-0"
IS_KEPT = "async () => (await navigator.serviceWorker.getRegistration())?.active?.state === 'activated'"


@pytest.fixture(params=["firefox", "webkit"])
def tab(request, tmp_path):
    with getattr(other_browsers, request.param)(tmp_path) as opened:
        yield opened


def settle(tab, after=-1):
    """Waits for a person's turn past version `after`. Gives the view from IndexedDB, once the page shows the same."""

    def stored_and_shown():
        shown, store = int(tab.data(".table[data-ready=true]")["version"]), MemoryStore()
        store.load(tab.call(ROWS))
        view = as_json(tables_on(store).view(tab.call("() => location.hash").rpartition("/")[2], "device"))
        return after < shown == view["version"] and not view["bot_to_move"] and view

    return other_browsers.wait(stored_and_shown, lambda: f"The table did not get past version {after}.")


def press_stacko(tab, view, move):
    place, slot, colour = parts(move)
    tab.press(f"[data-flat='{place}']")
    tab.press(".stacko-controls > .primary")
    if slot and has_choice_of_slots(view):
        tab.press(f"[data-flat='{top_level(view)}{slot}']")
    if colour:
        time.sleep(DOUBLE_TAP_MS / 1000)
        tab.press(f"[data-colour={colour}]")


def play_a_round(tab):
    """Makes a move, and waits for the bot's reply."""
    before = settle(tab)
    move = next(move for move in before["legal"] if not move.endswith("!"))
    if before["game"] == "stacko":
        press_stacko(tab, before, move)
    else:
        tab.press(f".spread [data-card={move[:2]}]")
        move = f"{move[:2]}@{tab.data('.confirm[data-cell]')['cell']}"
        tab.press(".confirm")
    after = settle(tab, before["version"])
    assert after["moves"][len(before["moves"])] == move
    return after


def do_a_task(tab):
    tab.press("a[href='#/learn']")
    tab.press(".learn-list [data-lesson=stand]")
    tab.press(".learn-lesson[data-screen=opening] .learn-go")
    shown = tab.data(".learn-task[data-solved=false]")
    task = make_task("stand", int(shown["level"]), int(shown["seed"]), Switches())
    tab.press(f"[data-choice='{task.solution}']")
    tab.press(".learn-go")
    tab.data(".learn-task[data-solved=true]")


def solve_a_puzzle(tab):
    puzzle = make(read_name(PUZZLE))
    tab.data(".puzzle[data-ready=true]")
    press_stacko(tab, {"board": puzzle.game.view(None).board()}, puzzle.solution[0])
    tab.data(".puzzle[data-status=solved]")


def test_games_go_on_and_a_lesson_and_a_puzzle_work_with_the_file_server_stopped(tab, files):
    home = f"{files.url}/#/"
    tab.goto(f"{files.url}/icon.svg")
    tab.call("() => localStorage.setItem('teeter.flat', 'true')")
    tab.goto(home)
    tab.until(IS_KEPT)
    views = {}
    for game in ("stacko", "angles"):
        tab.press(f"[data-game={game}] .primary")
        views[game] = play_a_round(tab)
        tab.goto(home)

    files.stop()
    tab.reload()
    for view in views.values():
        tab.press(f".resume a[href$='{view['id']}']")
        assert settle(tab)["moves"] == view["moves"]
        play_a_round(tab)
        tab.goto(home)
    do_a_task(tab)
    tab.goto(f"{home}puzzles/{PUZZLE}")
    solve_a_puzzle(tab)
