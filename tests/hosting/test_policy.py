"""The page and /docs under the content security policy, in a real Chromium and behind a real Caddy."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser as browser
from tests.browser.hands_player import Hands, tower
from tests.browser.screens import SIZES, Screen
from tests.server.client import PEOPLE
from tests.servers import Caddy, wait_until

REPORT = "addEventListener('securitypolicyviolation', event => console.error('Violated', event.violatedDirective))"


@pytest.fixture
def screen(browser, server, tmp_path):
    with Caddy(tmp_path, server) as proxy, browser.new_context(**SIZES["desktop"], reduced_motion="reduce") as context:
        context.add_init_script(REPORT)
        opened, asked = Screen(context, proxy.url, False), []
        context.on("request", lambda request: asked.append(request.url))
        yield opened
    assert opened.errors == []
    assert [url for url in asked if not url.startswith((f"{proxy.url}/", "data:"))] == []


def test_the_page_and_its_physics_run(screen):
    screen.home()
    screen.sit(game="angles", seats=PEOPLE)
    hands = Hands(screen.sit(record=tower(levels=4)))
    hands.ready()
    assert hands.feel("2b") == "tight"


def test_the_openapi_page_can_try_a_route(screen):
    screen.page.goto(f"{screen.url}/docs")
    screen.page.get_by_text("/healthz").click()
    screen.button("Try it out")
    with screen.page.expect_response(f"{screen.url}/healthz") as answer:
        screen.button("Execute")
    assert answer.value.ok
    expect(screen.page.locator(".live-responses-table")).to_contain_text('"ok": true')


def test_an_inline_script_does_not_run(screen):
    screen.home()
    screen.page.evaluate("document.head.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    assert screen.page.evaluate("window.ran") is None
    wait_until(lambda: screen.page.title() and "Violated script-src-elem" in screen.errors, "the report")
    screen.errors.clear()
