"""Firefox and WebKit: each kind of game and a lesson with a server, and the static site with its files out of reach."""

import json
import math
import sys
import time

import pytest

from teeter.learn.course import Switches, make_task
from teeter.learn.puzzles import make, read_name
from teeter.service.memory import MemoryStore
from tests.browser import angles_player, other_browsers
from tests.browser.device import ROWS
from tests.browser.hands_player import CAREFUL_STEP_MS, PIXELS_PER_WIDTH, tower
from tests.browser.other_browsers import DOWN, UP, move_to, pause
from tests.browser.screens import HTTP, NO_PIXELS
from tests.browser.stacko_player import DOUBLE_TAP_MS, has_choice_of_slots, parts, record, top_level
from tests.service.helpers import as_json, tables_on

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK and Xvfb are programs for Linux.")

PUZZLE = "stacko-1-0"
IS_KEPT = "async () => (await navigator.serviceWorker.getRegistration())?.active?.state === 'activated'"

# Where a part of the scene is, once it has stayed there for some frames.
AT_REST = """async (name) => {
  const look = () => document.querySelector(".stage > canvas:not([data-moving])")?.locate(name);
  const first = look();
  for (let frame = 0; frame < 5; frame++) {
    await new Promise(requestAnimationFrame);
    if (!first || !look()?.equals(first)) return null;
  }
  return first;
}"""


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


def sit(tab, server, game, **more):
    """Opens a table on the server. Gives a function that waits for so many moves on both sides, and gives the view."""
    made = HTTP.post(f"{server.url}/api/tables", json={"record": game, **more}).json()
    tab.goto(f"{server.url}/icon.svg")
    tab.call("(text) => localStorage.setItem('teeter.tables', text)", json.dumps([made]))
    tab.goto(server.url)
    tab.call(f"() => {NO_PIXELS}")
    tab.call("(id) => void (location.hash = `#/table/${id}`)", made["id"])

    def after(moves):
        def shown():
            view = HTTP.get(f"{server.url}/api/tables/{made['id']}").json()
            on_page = int(tab.data(".table[data-ready=true]")["version"])
            return len(view["moves"]) == moves and on_page == view["version"] and view

        return other_browsers.wait(shown, lambda: f"Move {moves} did not come. The page says:\n{tab.text()}")

    return after


def locate(tab, landmark):
    point = tab.until(AT_REST, landmark)
    return point["x"], point["y"]


def draw_by_hand(tab, place):
    """Draws a block straight out, at a careful pace, and lets go."""
    tab.data(".hands-controls[data-step=choose][data-phase=free]")
    start, ahead = locate(tab, place), locate(tab, f"{place} 1")
    scale = max(1, PIXELS_PER_WIDTH / math.dist(start, ahead))
    path = [[a + (b - a) * scale * step / 4 for a, b in zip(start, ahead, strict=True)] for step in range(1, 15)]
    tab.mouse(move_to(*start), DOWN, *(each for at in path for each in (move_to(*at), pause(CAREFUL_STEP_MS))))
    tab.data(".hands-controls:not([data-step=choose], [data-step=finish])")
    tab.mouse(UP)


def test_a_lesson_and_a_short_game_of_each_kind_with_a_server(tab, server):
    tab.goto(server.url)
    do_a_task(tab)

    # With the helping hand, one tap lays Ola's block.
    after = sit(tab, server, tower(), seats=[{"name": "Ola", "help": True}, {"name": "Rui"}])
    draw_by_hand(tab, "5a")
    tab.data(".hands-controls[data-phase=hovering]")
    tab.mouse(move_to(*locate(tab, "slot 0")), DOWN, UP)
    assert after(1)["moves"] == ["5a-a"]
    # The tower cannot stand on the one side block that this leaves.
    draw_by_hand(tab, "5b")
    assert after(2)["winners"] == [0]

    built = angles_player.PERFECT.split()[:-2]
    after = sit(tab, server, angles_player.record(" ".join(built)))
    view = after(len(built))
    while not view["over"]:
        tab.press(f".spread [data-card={view['legal'][0][:2]}]")
        tab.press(".confirm[data-cell]")
        view = after(len(view["moves"]) + 1)
    assert len(view["moves"]) > len(built)
    tab.data(".result")

    tab.call("() => localStorage.setItem('teeter.flat', 'true')")
    after = sit(tab, server, record(["R1 R2 R3", "R1 R2 R3", "R4 G1 G2", "G3 G4 B1"]))
    for played, move in enumerate(["1a-a", "1b!"]):
        press_stacko(tab, after(played), move)
    assert after(2)["winners"] == [0]
    tab.data(".result")
