import random

import pytest
from playwright.sync_api import expect

from tests.browser.stacko_player import (
    dealt,
    made,
    play_by_keys,
    play_by_pointer,
    play_flat,
    play_out,
    pull,
    reach,
    record,
)

TOWER = ["R1 W G1", "RR RS RD", "R2 B2 R3", "G2 Y3 B3", "Y1 Y2 B1"]
AGAINST_A_BOT = [{"name": "Ola"}, {"bot": "easy"}]


def ends_in_a_fall(screen, view):
    assert view["moves"][-1].endswith("!")
    loser = view["seats"][view["movers"][-1]]
    screen.says(f"{'Easy bot' if loser['bot'] else loser['name']} toppled the tower")
    screen.check_access()


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_whole_game_by_dragging(open_screen, size):
    screen = open_screen(size).sit(record=dealt(seed=3), seats=AGAINST_A_BOT)
    screen.check_access()
    ends_in_a_fall(screen, play_out(screen, play_by_pointer, random.Random(1)))


def test_a_whole_game_by_keyboard_alone(open_screen):
    screen = open_screen().sit(record=dealt(seed=4, levels=7), seats=AGAINST_A_BOT)
    reach(screen.page, "[data-place]", "Tab")
    view = play_out(screen, play_by_keys, random.Random(2))
    ends_in_a_fall(screen, view)
    expect(screen.page.get_by_role("log")).to_contain_text("took")
    screen.page.keyboard.press("Tab")
    expect(screen.page.get_by_role("button", name="Rematch")).to_be_focused()


def test_a_whole_game_without_webgl(open_screen):
    screen = open_screen("phone", webgl=False).sit(record=dealt(seed=5, levels=8))
    expect(screen.page.locator("canvas")).to_have_count(0)
    screen.check_access()
    ends_in_a_fall(screen, play_out(screen, play_flat, random.Random(3)))


def test_a_block_leaves_by_its_far_end_and_a_short_drag_lets_it_back(open_screen):
    screen = open_screen(motion=True).sit(record=record(TOWER))
    view = screen.view()
    screen.drag(screen.locate("3b"), screen.locate("3b 0.6"))
    screen.still()
    screen.says("take any block")
    screen.drag(screen.locate("3b"), screen.locate("3b -2.6"))
    screen.button("middle")
    made(screen, view, "3b-b")


def test_the_wild_can_be_cancelled_or_reloaded_at_no_cost(open_screen):
    screen = open_screen("phone").sit(record=record(TOWER))
    view = screen.view()
    for leave in (lambda: screen.button("Put it back"), screen.page.reload):
        pull(screen, "1b")
        screen.button("middle")
        screen.says("pick a colour")
        screen.check_access()
        leave()
        screen.says("take any block")
        assert screen.settle() == view
    play_by_pointer(screen, view, "1b-a=G")
    screen.says("Rui, take a green block.")


@pytest.mark.parametrize(
    ("players", "move", "notice", "prompt"),
    [
        (2, "2a-a", "With two players, Rui just plays next", "Rui, take a red block."),
        (3, "2a-a", "the other way. Ana is next", "Ana, take a red block."),
        (2, "2b-a", "Rui loses a turn, so Ola goes again", "Ola, take a red block."),
        (3, "2c-a", "Rui must take two numbered red blocks", "Rui, take two numbered red blocks."),
    ],
)
def test_action_blocks_are_explained(open_screen, players, move, notice, prompt):
    screen = open_screen(webgl=False).sit(record=record(TOWER, players=["Ola", "Rui", "Ana"][:players]))
    play_flat(screen, screen.view(), move)
    expect(screen.page.get_by_role("log")).to_contain_text(notice)
    screen.says(prompt)


def test_a_block_that_may_not_be_taken_says_why(open_screen):
    screen = open_screen().sit(record=record(TOWER, ["1a-a"]))
    for place, why in [("4b", "Not that one"), ("5b", "too high")]:
        screen.tap(screen.locate(place))
        expect(screen.page.locator(".notice")).to_contain_text(why)
    assert screen.view()["moves"] == ["1a-a"]
