"""Whole games of Angles, by each means of play."""

import pytest
from playwright.sync_api import expect

from tests.browser.angles_player import PERFECT, Player, record

ANA = {"name": "Ana"}
BOT = {"bot": "easy"}


def lowest(view):
    return min(view["legal"], key=lambda move: move[-1])


def ended_with_a_winner(screen, view):
    (winner,) = view["winners"]
    screen.says("placed the last block and wins!")
    expect(screen.page.locator(".seats li").nth(winner)).to_contain_class("won")
    screen.check_access()


@pytest.mark.parametrize(
    ("size", "seats"), [("phone", [ANA, BOT]), ("desktop", [ANA, {"name": "Bo"}, {"name": "Cy"}, BOT])]
)
def test_a_whole_game_by_pointer(open_screen, size, seats):
    screen = open_screen(size)
    player = Player(screen).sit(game="angles", seats=seats)
    screen.check_access()
    view, docks = screen.view(), set()
    while not view["over"]:
        move, ply = lowest(view), len(view["moves"])
        card, cell = move.split("@")
        docks.add(screen.page.locator(".dock").bounding_box()["height"])
        player.choose(card)
        player.point_at(cell)
        docks.add(screen.page.locator(".dock").bounding_box()["height"])
        view = player.place()
        assert view["moves"][ply].startswith(move)
    ended_with_a_winner(screen, view)
    assert len(docks) == 1


def test_a_whole_game_by_the_book_and_by_keyboard_alone(open_screen):
    screen = open_screen("phone")
    player = Player(screen).sit("book", game="angles", seats=[ANA, BOT, BOT])
    for _ in range(12):
        if not player.focused("data-card"):
            screen.page.keyboard.press("Tab")
    view = screen.view()
    while not view["over"]:
        move, ply = lowest(view), len(view["moves"])
        view = player.play_by_keys(move, turning=True)
        assert view["moves"][ply].split("^")[0] == move
    ended_with_a_winner(screen, view)
    expect(screen.page.locator(".result")).to_be_focused()


def test_a_perfect_tower_with_no_webgl(open_screen):
    screen = open_screen("phone", webgl=False)
    player = Player(screen).sit(record=record())
    for ply, move in enumerate(PERFECT.split()):
        card, cell = move.split("@")
        player.choose(card)
        # A place's dot lies under the block's lowest cube.
        floor = int(cell[-1]) - {0: 2, 1: 1, -1: 0}[card.find("D")]
        screen.press(screen.page.locator(f".plan [data-cell='{cell[:3]}{floor}']"))
        expect(player.confirm).to_have_attribute("data-cell", cell)
        if ply == 9:
            screen.check_access()
        player.place()
    screen.says("A perfect tower")
    words = screen.page.get_by_role("region", name="The tower in words")
    expect(words).to_contain_text("Floor 1: block 1 on c1, d1, d2, and d3;")
    expect(words.get_by_role("listitem")).to_have_count(24)


def test_a_game_of_three_floors(open_screen):
    screen = open_screen("phone", webgl=False)
    player = Player(screen).sit(game="angles", seats=[ANA], options={"floors": "3"})
    expect(screen.page.locator(".plan .title")).to_have_text(["Floor 1", "Floor 2", "Floor 3: the top"])
    view = screen.view()
    while not view["over"]:
        card, cell = lowest(view).split("@")
        player.choose(card)
        player.step_to(cell)
        view = player.place()
    screen.says(f"Your score: {len(view['moves'])} of 12.")
    expect(screen.page.get_by_role("img", name="Floors in use: 3 of 3.")).to_be_visible()


def test_a_pile_game_shows_only_the_top_card(open_screen):
    screen = open_screen("phone", webgl=False)
    player = Player(screen).sit(game="angles", seats=[ANA, {"name": "Bo"}], options={"hand": "pile", "side": "picture"})
    screen.check_access()
    view = screen.view()
    while not view["over"]:
        (top,) = view["board"]["hands"][view["to_move"]]["cards"]
        expect(screen.page.locator(".dock [data-card]")).to_have_attribute("data-card", top)
        view = player.place()
    ended_with_a_winner(screen, view)
