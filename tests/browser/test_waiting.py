"""A page that waits for a busy server says so, and asks again by itself."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import stacko_player
from tests.browser.test_coach import BLUNDER, TOWER, hint_button, hinted_move

pytestmark = pytest.mark.usefixtures("searches")

FULL = {"status": 429, "json": {"reason": "too-many-requests", "message": "Too many."}}
CUT_BY_A_PROXY = {"status": 504, "body": "Gateway Time-out"}


def test_a_hint_outlasts_a_full_queue_and_a_proxys_cut_and_is_given_up_when_closed(open_screen):
    screen = open_screen("phone", webgl=False).sit(record=stacko_player.record(TOWER))
    page, refusals = screen.page, [FULL, CUT_BY_A_PROXY]
    page.route("**/hint", lambda route: refusals and route.fulfill(**refusals.pop()))
    screen.press(hint_button(screen))
    expect(page.locator(".advice")).to_contain_text("I’m still thinking")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/hint")):
        screen.press(page.locator(".advice .icon-button"))
    assert not refusals
    page.unroute("**/hint")
    screen.press(hint_button(screen))
    assert hinted_move(screen) in screen.view()["legal"]


def test_a_slow_bot_is_said_to_be_thinking(open_screen):
    screen, held = open_screen("phone", webgl=False), []

    def hold_the_bots_move(socket):
        server = socket.connect_to_server()
        server.on_message(
            lambda text: held.append((socket, text)) if json.loads(text).get("version", 0) > 1 else socket.send(text)
        )

    screen.page.context.route_web_socket("**/live", hold_the_bots_move)
    screen.sit(record=stacko_player.record(TOWER), seats=[{"name": "Ada"}, {"name": "Bo", "bot": "medium"}])
    stacko_player.press_flat(screen, screen.view(), BLUNDER[0])
    expect(screen.page.locator(".prompt")).to_contain_text("is still thinking")
    for socket, text in held:
        socket.send(text)
    expect(screen.page.locator(".prompt")).not_to_contain_text("is still thinking")


def test_a_file_comes_once_the_queue_has_room(open_screen):
    screen = open_screen("phone", webgl=False)
    page = screen.page
    page.goto(f"{screen.url}/#/print")
    page.route("**/api/print/block*", lambda route: route.fulfill(**FULL), times=1)
    with page.expect_download() as download:
        page.get_by_role("button", name="STL").click()
    assert download.value.suggested_filename == "angles-block.stl"
