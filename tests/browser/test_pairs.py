"""Two pupils show their cards to the scanner, and play Angles at one tablet."""

import time

from playwright.sync_api import expect

from tests.browser.angles_player import Player
from tests.browser.photos import photograph, scan
from tests.browser.screens import HTTP, PATIENCE_MS


def test_two_pupils_scan_in_and_play_and_each_move_counts_once(open_screen, server):
    made = HTTP.post(f"{server.url}/api/rosters", json={"pupils": 4, "language": "en"}).json()
    room, key = f"{server.url}/api/classes/{made['id']}", {"Authorization": f"Bearer {made['token']}"}
    work = {"number": 1, "work": {"pairs": {}}, "give": True}
    pupils = HTTP.post(f"{room}/assignments", json=work, headers=key).json()["roster"]["pupils"]
    fox, dolphin = (f"#/class/card/{made['id']}/{pupils[index]['card']}" for index in (0, 3))

    # This address makes a card's link 400 bytes long, which is the most that a QR code holds.
    address = "https://school.example/".ljust(399 - len(dolphin), "x") + "/"
    screen = open_screen("phone", webgl=False)
    page, player = screen.page, Player(screen)
    page.route("**/api/server", lambda route: route.fulfill(json={"addresses": [address], "loopback_only": False}))
    page.goto(f"{screen.url}/#/teach/{made['id']}/key/{made['token']}")
    page.wait_for_url(f"**/teach/{made['id']}")
    page.goto(f"{screen.url}/#/teach/{made['id']}/cards/4")
    code = page.locator(".qr[viewBox='0 0 85 85']")
    code.evaluate("code => code.style.cssText = 'position: fixed; inset: 0; width: 340px; height: 340px; z-index: 9'")
    photo = photograph(code)

    page.goto(f"{screen.url}/#/class")
    scan(page, b"not a picture")
    expect(page.get_by_role("alert")).to_contain_text("not a picture")
    scan(page, photo)
    screen.press(page.locator("[data-lesson=pairs]"))
    page.get_by_label("Or paste a link here").fill(f"My card: {screen.url}/{fox[:20]}\n> {fox[20:]}\nThanks")
    screen.button("Read it")
    expect(page.locator(".seats .avatar")).to_have_text(["🐬", "🦊"])

    def play(*, miss):
        """The block lies east and north when it is picked up, so leaving it so is a miss."""
        table = page.locator(".table[data-ready=true]")
        version = table.get_attribute("data-version")
        card = page.locator(".spread [data-card]:not([data-card=EN]):not(.stuck)").first.get_attribute("data-card")
        player.choose(card)
        player.turn_to("EN" if miss else card)
        screen.press(page.locator(".next-spot"))
        screen.press(player.confirm)
        expect(table).not_to_have_attribute("data-version", version)

    play(miss=True)
    page.reload()
    screen.says("Fox 1")
    play(miss=True)
    expect(page.locator(".coach-button")).to_have_count(0)
    screen.button("Menu")
    expect(page.get_by_role("radio")).to_have_count(0)
    screen.button("Resign")
    screen.button("Dolphin 4")
    screen.button("Play again")
    screen.says("Fox 1: choose")
    play(miss=False)
    screen.button("Back")
    expect(page.locator(".pupil-me")).to_contain_text("Dolphin 4")

    def counts():
        pupils = HTTP.get(f"{room}/overview", headers=key).json()["roster"]["pupils"]
        games = (pupils[index]["figures"]["pairs"] for index in (0, 3))
        return [each and (each["games"], each["placed"], each["missed"]) for each in games]

    deadline = time.monotonic() + PATIENCE_MS / 1000
    while counts() != [(2, 1, 1), (1, 0, 1)]:
        assert time.monotonic() < deadline, counts()
        page.wait_for_timeout(100)
    page.goto(f"{screen.url}/#/")
    expect(page.locator(".home")).to_be_visible()
    expect(page.locator(".resume")).to_have_count(0)
    assert not [name for name in page.evaluate("Object.keys(localStorage)") if "angles" in name]
