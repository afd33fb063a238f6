"""One file backs up all that a browser holds, and restoring it merges."""

import json
import random

from playwright.sync_api import expect

from tests.browser.device import ROWS
from tests.browser.stacko_player import choose, play_flat
from tests.browser.test_device_storage import flat_game

VALUES = "Object.fromEntries(Object.entries(localStorage).map(([key, text]) => [key, JSON.parse(text)]))"
PUZZLES = [{"name": "daily-2026-12-22", "day": "2026-12-22"}]
NO_ROOM = """() => {
  const put = IDBObjectStore.prototype.put;
  window.makeRoom = () => void (IDBObjectStore.prototype.put = put);
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


def open_dialog(screen):
    screen.home().page.get_by_role("button", name="Backup", exact=True).click()
    return screen


def saved(screen):
    with open_dialog(screen).page.expect_download() as download:
        screen.page.get_by_role("button", name="Save a backup").click()
    return download.value.path().read_bytes()


def restore(screen, content, sentence):
    file = {"name": "copy (1).txt", "mimeType": "text/plain", "buffer": content}
    screen.page.locator("dialog input[type=file]").set_input_files(file)
    expect(screen.page.locator("dialog")).to_contain_text(sentence, timeout=120_000)


def held(screen):
    return screen.page.evaluate(VALUES), screen.page.evaluate(ROWS)


def test_a_backup_restores_into_an_empty_browser_and_again_changes_nothing(open_device):
    old = flat_game(open_device())
    view = old.settle()
    view = play_flat(old, view, choose(view, random.Random(1)))
    old.store("puzzles", PUZZLES)
    backup = saved(old)
    values = old.page.evaluate(VALUES)
    old.page.close()

    new = open_dialog(open_device())
    empty = held(new)
    restore(new, backup.replace(view["moves"][0].encode(), b"99z-z"), "A game in this backup is damaged")
    new.page.evaluate(NO_ROOM)
    restore(new, backup, "no room")
    assert held(new) == empty
    new.page.evaluate("makeRoom()")
    restore(new, backup.decode().encode("utf-16"), "The backup is restored")
    new.check_access()
    once = held(new)
    assert once[0] == {key: value for key, value in values.items() if key != "teeter.outbox"} | {
        "teeter.tables": once[0]["teeter.tables"]
    }
    restore(new, backup, "nothing new")
    assert held(new) == once

    new.page.keyboard.press("Escape")
    new.page.locator("main.home > input[type=file]").set_input_files(
        {"name": "game.json", "mimeType": "application/json", "buffer": backup}
    )
    expect(new.page.get_by_role("alert")).to_contain_text("Teeter backup")
    new.page.locator(".resume a").click()
    assert new.settle() == view
    assert len(play_flat(new, view, choose(view, random.Random(2)))["moves"]) == 2


def test_a_game_is_listed_again_if_the_list_is_lost_and_removing_it_deletes_it(open_device):
    screen = flat_game(open_device()).home()
    screen.page.evaluate("localStorage.clear()")
    screen.page.reload()
    screen.page.get_by_role("button", name="Remove from this list").click()
    screen.page.get_by_role("button", name="Remove", exact=True).click()
    screen.page.wait_for_function("() => localStorage.getItem('teeter.tables') === '[]'")
    for _ in range(100):
        if not screen.page.evaluate(ROWS):
            break
        screen.page.wait_for_timeout(100)
    assert screen.page.evaluate(ROWS) == {}


def test_a_page_with_a_server_backs_up_and_restores_without_python(open_screen):
    old, new = open_screen(), open_screen()
    old.store("puzzles", PUZZLES)
    backup = saved(old)
    other_tab = new.page.context.new_page()
    other_tab.goto(f"{new.url}/")
    seen = {
        "game": "stacko",
        "seats": [{"name": "Ada", "bot": None, "open": False}],
        "moves": 1,
        "over": False,
        "at": 1,
    }
    content = json.loads(backup)
    content["values"]["tables"] = [{"id": "abc", "token": "secret", "seen": seen}]
    restore(open_dialog(new), json.dumps(content).encode(), "The backup is restored")
    assert new.page.evaluate(VALUES)["teeter.puzzles"] == PUZZLES
    expect(other_tab.locator(".resume")).to_contain_text("Ada")
    assert old.page.workers == new.page.workers == []
