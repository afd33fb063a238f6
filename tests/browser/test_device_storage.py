"""On the device, no move that was shown is lost and none is doubled, whatever goes wrong."""

import random

from playwright.sync_api import expect

from tests.browser.stacko_player import choose, dealt, made, play_flat, press_flat
from tests.servers import wait_until

AGAINST_A_BOT = {"bots": [None, "easy"]}
CRASH_ON_A_CHANGE = """() => {
  BroadcastChannel.prototype.postMessage = () => {
    postMessage({ failed: "device-stopped", cause: "Out of memory." });
    self.postMessage = () => undefined;
  };
}"""


def flat_game(screen, **more):
    screen.home().store("flat", True)
    screen.page.reload()
    return screen.open_record(dealt(seed=3) | more)


def test_two_tabs_play_one_game(open_device):
    first, rng = flat_game(open_device(), **AGAINST_A_BOT), random.Random(1)
    second = open_device(beside=first)
    second.page.goto(first.page.url)
    for screen in (first, second, first):
        screen.page.bring_to_front()
        view = screen.settle()
        view = play_flat(screen, view, choose(view, rng))
    assert second.settle(view["version"] - 1) == view
    assert view["version"] == len(view["moves"]) >= 3


def test_closing_the_tab_at_any_moment_loses_no_move_and_doubles_none(open_device):
    screen, rng = flat_game(open_device(), **AGAINST_A_BOT), random.Random(2)
    for delay_ms in (0, 15, 60):
        view, url = screen.settle(), screen.page.url
        press_flat(screen, view, move := choose(view, rng))
        screen.page.wait_for_timeout(delay_ms)
        closing, screen = screen, open_device(beside=screen)
        closing.page.close()
        screen.page.goto(url)
        after = made(screen, view, move)
        assert after["version"] == len(after["moves"])


def test_a_full_device_says_so_and_stores_the_move_once_there_is_room(open_device):
    screen = flat_game(open_device())
    view = screen.settle()
    worker = screen.page.workers[-1]
    worker.evaluate(
        """() => {
          const put = IDBObjectStore.prototype.put;
          self.makeRoom = () => void (IDBObjectStore.prototype.put = put);
          let count = 0;
          // The first row of each change still fits.
          IDBObjectStore.prototype.put = function (...given) {
            if (count++ % 2) throw new DOMException("No room.", "QuotaExceededError");
            return put.apply(this, given);
          };
        }"""
    )
    press_flat(screen, view, move := choose(view, random.Random(3)))
    expect(screen.page.get_by_role("alert")).to_contain_text("no room")
    assert screen.view() == view
    worker.evaluate("makeRoom()")
    assert made(screen, view, move)["moves"] == [move]


def test_a_crashed_worker_is_replaced_and_the_move_is_made_once(open_device):
    screen = flat_game(open_device())
    view, worker = screen.settle(), screen.page.workers[-1]
    # It fails just after it has stored the move, and before it has answered.
    worker.evaluate(CRASH_ON_A_CHANGE)
    press_flat(screen, view, move := choose(view, random.Random(4)))
    assert made(screen, view, move)["moves"] == [move]
    wait_until(lambda: screen.page.evaluate("true") and worker not in screen.page.workers, "the worker to end")
