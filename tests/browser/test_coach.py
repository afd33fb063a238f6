"""Hints, reviews and the perfect tower's status. Games start late, so that searches are short."""

import re

import pytest
from playwright.sync_api import expect

import teeter
from teeter.bots.coach import advise
from tests.browser import angles_player, stacko_player
from tests.browser.angles_player import PERFECT, Player
from tests.library.samples import play_out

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
    expect(page.get_by_role("log")).to_contain_text(re.compile(rf"Take .*, level {place[0]}, .*I’m sure"))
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
    expect(status).to_have_text("Yes, I’m sure!")
    screen.press(hint_button(screen))
    move = hinted_move(screen)
    expect(screen.page.locator(".advice .proved")).to_have_text("Try this. I’m sure!")
    screen.button("Why?")
    expect(screen.page.locator(".advice .proved")).to_have_text("I’m sure: you can get to 24, and no more.")
    screen.check_access()
    assert player.place()["moves"][-1].split("^")[0] == move.split("^")[0]
    expect(screen.page.locator(".advice")).to_have_count(0)
    expect(status).to_have_text("Yes, I’m sure!")

    # A card lost to a miss leaves a hole for good.
    card = screen.view()["board"]["hands"][0]["cards"][0]
    miss = next(move for move in screen.view()["legal"] if not move.startswith(card))
    player.choose(card)
    player.turn_to(miss[:2])
    player.step_to(miss[3:])
    player.place()
    expect(status).to_have_text("No, I’m sure.")


def test_a_hint_for_a_low_block_leaves_the_top_free_once_the_block_is_out(open_screen):
    screen = open_screen("phone", webgl=False).sit(record=stacko_player.record(TOWER))
    page = screen.page
    screen.button("Hint")
    place, slot, _ = stacko_player.parts(hinted_move(screen))
    screen.button("Why?")
    expect(page.locator(".advice.at-top")).to_contain_text("in the middle" if slot == "b" else "at the side")
    screen.press(page.locator(f"[data-flat='{place}']"))
    screen.press(page.locator(".stacko-controls > .primary"))
    expect(page.locator(".stacko-slots")).to_be_visible()
    card, top = page.locator(".advice").bounding_box(), page.locator(".free[data-hinted]").bounding_box()
    assert card["y"] > top["y"] + top["height"]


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
    page.set_viewport_size({"width": 360, "height": 640})
    screen.button("Look back at the game")
    expect(page.locator(".review h2")).to_have_text(f"Move {len(BLUNDER)} changed the game.")
    expect(page.locator(".decisive")).to_contain_text(re.compile("Ola played .* Better: "))
    expect(page.locator(".swing .proved")).to_have_text("I’m sure: Ola’s chance went from 100% to 0%.")
    expect(page.locator(".swing")).to_be_in_viewport(ratio=1)
    expect(page.locator(".readout")).to_have_text("Ola loses.")
    screen.check_access()

    graph = page.get_by_role("slider", name="Chance to win: Ola")
    graph.press("ArrowLeft")
    screen.says(f"Looking back: move {len(BLUNDER) - 1} of")
    expect(graph).to_have_attribute("aria-valuetext", re.compile("I’m sure: Ola can win with the right moves"))
    expect(page.locator("[data-flat][data-hinted]")).to_have_count(1)
    graph.tap(position={"x": 2, "y": 20})
    screen.says("Looking back: move 0 of")

    screen.button("Try it")
    move = hinted_move(screen)
    view = screen.settle()
    assert (view["id"] != finished, view["moves"]) == (True, BLUNDER[:-1])
    assert [seat["bot"] for seat in view["seats"]] == [None, "hard"]
    page.reload()
    assert hinted_move(screen) == move
    screen.button("Why?")
    expect(page.locator(".advice .proved")).to_have_text("I’m sure: you can win with this move.")
    screen.button("Hide the hint")
    stacko_player.play_flat(screen, view, move)
    page.reload()
    screen.settle()
    expect(page.locator(".advice")).to_have_count(0)


def test_an_earlier_game_is_reviewed_and_tried_again(open_screen):
    screen = open_screen("phone", webgl=False).sit(record=stacko_player.record(TOWER, BLUNDER))
    version = screen.view()["version"]
    screen.press(screen.page.locator(".result .primary"))
    assert screen.settle(version)["game_number"] == 2
    screen.page.goto(f"{screen.page.url}/game/1")
    screen.button("Look back at the game")
    screen.button("Try it")
    hinted_move(screen)
    assert screen.settle()["moves"] == BLUNDER[:-1]


def test_the_review_of_a_miss_says_that_the_block_was_turned_wrongly(open_screen):
    record = angles_player.record(" ".join(PERFECT.split()[:22]))
    game = teeter.load(record)
    best = advise(game.view(0)).best
    other = next(move for move in game.legal_moves() if move[:2] != best[:2])
    game = play_out(game.play(f"{best[:2]}{other[2:]}={other[:2]}"), teeter.bot("easy", 1))
    screen = open_screen("phone", webgl=False).sit(record=game.record())
    screen.button("Look back at the game")
    expect(screen.page.locator(".review h2")).to_have_text("Move 23 changed the game.")
    expect(screen.page.locator(".decisive")).to_contain_text("put the block down the wrong way.")
    expect(screen.page.locator(".decisive")).not_to_contain_text("played")


def assert_in_reach(screen, selector):
    """Each of these buttons lies wholly on the screen, and nothing covers it."""
    hidden = """buttons => buttons.filter((button) => {
      const { left, right, top, bottom } = button.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const points = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
      return !points.every((point) => button.contains(document.elementFromPoint(...point)));
    }).map((button) => button.outerHTML)"""
    buttons = screen.page.locator(selector)
    expect(buttons.first).to_be_visible()
    assert buttons.evaluate_all(hidden) == []


@pytest.mark.parametrize(("width", "height", "text"), [(320, 568, 100), (740, 340, 100), (360, 640, 150)])
def test_a_hint_leaves_the_stage_alone_and_no_button_is_cut_off(open_screen, width, height, text):
    screen = open_screen("phone")
    page = screen.page
    page.set_viewport_size({"width": width, "height": height})
    larger = f"html {{ font-size: {text}% }}"
    page.add_init_script(
        f"const sheet = new CSSStyleSheet(); sheet.replaceSync('{larger}');document.adoptedStyleSheets = [sheet];"
    )
    screen.sit(record=stacko_player.record(TOWER))
    stage = page.locator(".stage").bounding_box()
    screen.press(hint_button(screen))
    screen.button("Why?")
    assert page.locator(".stage").bounding_box() == stage
    assert_in_reach(screen, ":is(.advice, .bar, .tools, .table-actions) button:visible")

    screen.sit(record=stacko_player.record(TOWER, BLUNDER))
    screen.button("Look back at the game")
    expect(page.locator(".decisive")).to_contain_text("Better")
    assert_in_reach(screen, ".review button")
