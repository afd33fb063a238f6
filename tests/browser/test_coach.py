"""Hints, reviews and the perfect tower's status. Games start late, so that searches are short."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import angles_player, stacko_player
from tests.browser.angles_player import PERFECT, Player

pytestmark = pytest.mark.usefixtures("searches")

TOWER = ["R1 W G1", "RR RS RD", "R2 B2 R3", "G2 Y3 B3", "Y1 Y2 B1"]
# The first player throws a won game away, by pulling a block that holds the tower up.
BLUNDER = ["1b-b=G", "4a-a", "3b-c", "4c-b", "3c!"]
ALMOST_PERFECT = " ".join(PERFECT.split()[:21])


def hint_button(screen):
    return screen.page.get_by_role("button", name="Hint", exact=True)


def hinted_move(screen):
    return screen.page.locator(".advice[data-move]").get_attribute("data-move")


def test_a_stacko_hint_is_shown_and_played_by_keyboard(open_screen):
    screen = open_screen(webgl=False).sit(record=stacko_player.record(TOWER))
    page, before = screen.page, screen.view()
    hint_button(screen).press("Enter")
    move = hinted_move(screen)
    place, slot, _ = stacko_player.parts(move)
    expect(page.locator(f"[data-flat='{place}'][data-hinted]")).to_be_visible()
    expect(page.locator(f"[data-place='{place}']")).to_be_focused()
    expect(page.get_by_role("log")).to_contain_text(re.compile(rf"Take .*, level {place[0]}, .*Proved"))
    screen.check_access()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(f"[data-slot={slot}]")).to_be_focused()
    page.keyboard.press("Enter")
    if "=" in move:
        expect(page.locator(f"[data-colour={move[-1]}]")).to_be_focused()
        page.keyboard.press("Enter")
    stacko_player.made(screen, before, move)
    expect(page.locator(".advice, [data-hinted]")).to_have_count(0)


def test_an_angles_hint_turns_the_block_and_keeps_the_tower_perfect(open_screen):
    screen = open_screen("phone", webgl=False)
    player = Player(screen).sit("book", record=angles_player.record(ALMOST_PERFECT))
    screen.press(screen.page.get_by_label("Perfect tower?"))
    status = screen.page.locator(".perfect .claim")
    expect(status).to_have_text("Proved: still possible")
    screen.press(hint_button(screen))
    move = hinted_move(screen)
    expect(screen.page.locator(".advice .proved")).to_have_text("Proved: the best score from here is 24.")
    screen.check_access()
    assert player.place()["moves"][-1].split("^")[0] == move.split("^")[0]
    expect(screen.page.locator(".advice")).to_have_count(0)
    expect(status).to_have_text("Proved: still possible")

    # A card lost to a miss leaves a hole for good.
    card = screen.view()["board"]["hands"][0]["cards"][0]
    miss = next(move for move in screen.view()["legal"] if not move.startswith(card))
    player.choose(card)
    player.turn_to(miss[:2])
    player.step_to(miss[3:])
    player.place()
    expect(status).to_have_text("Proved: no, 23 at most")


def test_people_on_two_devices_get_hints_only_if_the_table_allows_them(open_screen):
    screen = open_screen("phone", webgl=False)
    page = screen.page
    for allowed in (False, True):
        screen.home().press(page.get_by_role("button", name="Players and options").last)
        screen.press(page.get_by_text("More", exact=True))
        page.get_by_label("Who plays seat 2").select_option("expert")
        expect(page.get_by_role("group", name="Hints")).to_have_count(0)
        page.get_by_label("Who plays seat 2").select_option("open")
        if allowed:
            screen.press(page.get_by_role("radio", name="Allowed", exact=True))
        screen.button("Start")
        screen.settle()
        expect(page.locator("#ask-hint")).to_have_count(int(allowed))


def test_a_review_names_the_deciding_move_and_lets_it_be_tried(open_screen):
    screen = open_screen("phone", webgl=False).sit(record=stacko_player.record(TOWER, BLUNDER))
    page, finished = screen.page, screen.table_id
    screen.button("Review the game")
    expect(page.locator(".decisive")).to_contain_text(f"Move {len(BLUNDER)} decided the game. Ola played")
    expect(page.locator(".decisive .proved")).to_have_text("Proved: the chance fell from 100% to 0%.")
    screen.check_access()

    graph = page.get_by_role("slider", name="Chance to win: Ola")
    graph.press("ArrowLeft")
    screen.says(f"Looking back: move {len(BLUNDER) - 1} of")
    expect(graph).to_have_attribute("aria-valuetext", re.compile("Proved: with best play this is won"))
    expect(page.locator("[data-flat][data-hinted]")).to_have_count(1)
    graph.tap(position={"x": 2, "y": 20})
    screen.says("Looking back: move 0 of")

    screen.button("Try it")
    move = hinted_move(screen)
    view = screen.settle()
    assert (view["id"] != finished, view["moves"]) == (True, BLUNDER[:-1])
    assert [seat["bot"] for seat in view["seats"]] == [None, "hard"]
    expect(page.locator(".advice .proved")).to_have_text("Proved: this wins.")
    stacko_player.play_flat(screen, view, move)
