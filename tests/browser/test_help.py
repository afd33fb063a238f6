"""The helping hand, for one of two players who share a phone."""

from playwright.sync_api import expect

import teeter
from tests.browser.hands_player import Hands, tower, yank
from tests.browser.screens import HTTP
from tests.browser.stacko_player import come_close


def swipe(screen, place):
    """A long swipe from the block's end, as fast as the browser takes it, and well off the block's axis."""
    come_close(screen, place)
    start = complex(*screen.locate(place))
    ahead = complex(*screen.locate(f"{place} 1")) - start
    end = start + ahead / abs(ahead) * max(abs(ahead), 38) * (4 + 2j)
    screen.drag((start.real, start.imag), (end.real, end.imag))


def test_a_helped_player_is_warned_pulls_hastily_and_lays_with_a_tap(open_screen):
    seats = [{"name": "Ola", "help": True}, {"name": "Rui"}]
    screen = open_screen("phone").sit(record=tower(), seats=seats)
    hands, word = Hands(screen), screen.page.locator(".hands-overlay span")
    hands.ready()
    swipe(screen, "3b")
    expect(word).to_have_class("tight")
    hands.ready()
    assert screen.settle(after=0)["board"]["hands"]["drawn"] is None

    swipe(screen, "2a")
    expect(hands.controls).to_have_attribute("data-phase", "hovering")
    expect(word).to_contain_text("Tap")
    screen.still()
    screen.tap(screen.locate("slot 2"))
    assert hands.after(1)["moves"] == ["2a-c"]

    hands.ready()
    yank(screen, "3b")
    screen.says("Rui toppled the tower")
    saved = HTTP.get(f"{screen.url}/api/tables/{screen.table_id}/record").json()
    assert saved["help"] == [0]
    assert teeter.load(saved).winners == [0]
