"""The page where it cannot start, in an older browser, across an upgrade and after the device has slept."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands_player import Hands, tower
from tests.browser.stacko_player import play_flat, record

TOWER = ["R1 R2 R3", "R1 R2 R3", "R4 G1 G2", "G3 G4 B1"]

# As Safari 15 does under the page's policy.
NO_WASM = "WebAssembly.Instance = function () { throw new EvalError('Refused'); };"

LOCKED_SCREEN = """
window.AudioContext = class extends AudioContext {
  get state() { return window.audioState ?? super.state; }
  async resume() { window.audioState &&= "running"; }
};
"""


@pytest.mark.parametrize("trouble", ["no JavaScript", "no file", "unknown syntax"])
def test_a_page_that_cannot_start_says_what_it_needs_in_each_language(browser, server, trouble):
    with browser.new_context(java_script_enabled=trouble != "no JavaScript") as context:
        page = context.new_page()
        if trouble == "no file":
            page.route("**/assets/*", lambda route: route.abort())
        elif trouble == "unknown syntax":
            page.route("**/first-*.js", lambda route: route.fulfill(body="a ??? b", content_type="text/javascript"))
        page.goto(server.url)
        for language, words in {"en": "has not opened", "pl": "się nie otworzył", "pt": "não abriu"}.items():
            said = page.locator(f"p[lang={language}]")
            expect(said).to_be_visible()
            assert re.search(f"{words}.*JavaScript.*Safari 15.4, .*Chrome 100", said.text_content())


def test_a_browser_with_no_webassembly_plays_steady_and_is_told_why(open_screen):
    screen = open_screen("phone")
    screen.page.add_init_script(NO_WASM)
    screen.sit(record=tower(levels=4))
    expect(screen.page.get_by_text("This browser is too old to play by hand.")).to_be_visible()
    by_hand = screen.table_id
    screen.button("New steady game")
    screen.page.wait_for_url(lambda url: by_hand not in url)
    assert screen.settle()["options"]["mode"] == "steady"

    screen.home()
    expect(screen.page.locator("#unopened")).to_have_count(0)
    screen.press(screen.page.locator("[data-game=stacko] .primary"))
    assert screen.settle()["options"]["mode"] == "steady"


class OldRelease:
    """Gives the tab a page from another release, `times` times. Until it loads again, its further scripts are gone."""

    def __init__(self, screen, times):
        self.times, self.loads, self.gone = times, 0, False
        screen.page.route(f"{screen.url}/", self._index)
        screen.page.route("**/assets/*.js", lambda route: route.fulfill(status=404) if self.gone else route.fallback())

    def _index(self, route):
        if not route.request.is_navigation_request():
            return route.fallback()
        self.loads, self.gone = self.loads + 1, False
        if self.loads > self.times:
            return route.fallback()
        answer = route.fetch()
        return route.fulfill(
            response=answer, body=answer.text().replace("release&quot;: &quot;", "release&quot;: &quot;old")
        )


def test_a_tab_from_before_an_upgrade_reloads_by_itself_and_keeps_an_unsent_move(open_screen):
    screen = open_screen(webgl=False)
    release = OldRelease(screen, times=1)
    screen.sit(record=record(TOWER))
    table = screen.page.url
    screen.page.route("**/moves", lambda route: route.abort() if release.loads == 1 else route.fallback())
    screen.press(screen.page.locator("[data-flat='1a']"))
    screen.press(screen.page.locator(".stacko-controls > .primary"))
    screen.press(screen.page.locator("[data-flat='5a']"))
    screen.page.wait_for_function("() => localStorage['teeter.outbox']?.includes('1a-a')")

    release.gone = True
    screen.page.evaluate("location.hash = '#/learn'")
    screen.page.locator(".learn-list").wait_for()
    screen.page.goto(table)
    view = screen.settle(0)
    assert (view["moves"], release.loads) == (["1a-a"], 2)
    play_flat(screen, view, "2a-b")


def test_a_cache_that_keeps_giving_the_old_page_causes_only_one_reload(open_screen):
    screen = open_screen()
    release = OldRelease(screen, times=99)
    screen.page.route("**/assets/Page-*.js", lambda route: route.fulfill(status=404))
    asked = []
    screen.page.on("requestfinished", lambda request: request.resource_type == "fetch" and asked.append(request.url))
    screen.page.goto(f"{screen.url}/#/learn")
    while asked.count(f"{screen.url}/") < 2:
        screen.page.wait_for_event("requestfinished")
    expect(screen.page.get_by_role("button", name="Try again")).to_be_visible()
    screen.page.evaluate("location.hash = '#/'")
    screen.page.locator(".home").wait_for()
    assert release.loads == 2


def test_sound_and_the_hand_work_after_the_device_has_slept(open_screen):
    screen = open_screen()
    screen.page.add_init_script(LOCKED_SCREEN)
    # After a sleep, the page's clock and the worker's can be an hour apart.
    screen.page.add_init_script("Object.defineProperty(performance, 'timeOrigin', { value: Date.now() + 3.6e6 })")
    hands = Hands(screen.sit(record=tower(levels=4)))
    hands.ready()
    screen.page.evaluate("window.audioState = 'interrupted'")
    screen.press(screen.page.locator(".prompt"))
    assert screen.page.evaluate("audioState") == "running"
    assert hands.feel("2b") == "tight"
