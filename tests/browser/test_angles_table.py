"""Angles' table on a small phone: what fits, what steps back, and what a double tap does."""

import pytest
from playwright.sync_api import expect

from tests.browser.angles_player import CARDS, Player, record

# Ana holds the four cards that have no place on the empty field.
STUCK = ["ND", "ED", "SD", "WD"]
OTHERS = [card for card in CARDS if card not in STUCK]
TWO_HANDS = [STUCK + OTHERS[:8], OTHERS[8:]]

# Whether the element is wholly on the screen, with nothing over its middle or the middles of its edges.
IN_VIEW = """element => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const points = [[0.5, 0.5], [0.05, 0.5], [0.95, 0.5], [0.5, 0.05], [0.5, 0.95]];
  return points.every(([across, down]) =>
    element.contains(document.elementFromPoint(x + across * width, y + down * height)));
}"""


def phone(open_screen, width, height, **settings):
    screen = open_screen("phone", **settings)
    screen.page.set_viewport_size({"width": width, "height": height})
    return screen


def double_tap(screen, button):
    box = button.bounding_box()
    for _ in range(2):
        screen.tap((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        screen.page.wait_for_timeout(120)


@pytest.mark.parametrize(("width", "height", "text"), [(320, 568, 100), (320, 568, 150), (740, 340, 100)])
def test_a_hand_of_twelve_and_place_are_all_in_view(open_screen, width, height, text):
    screen = phone(open_screen, width, height, locale="pl", webgl=False)
    player = Player(screen).sit(record=record(hands=TWO_HANDS))
    screen.page.evaluate("size => document.documentElement.style.fontSize = size", f"{text}%")
    player.choose(OTHERS[0])
    cards = screen.page.locator(".spread button").all()
    assert len(cards) == 12
    for control in [*cards, player.confirm]:
        box = control.bounding_box()
        assert control.evaluate(IN_VIEW)
        assert min(box["width"], box["height"]) >= 44
    for tag in screen.page.locator(".stuck-tag").all():
        assert tag.evaluate("tag => parseFloat(getComputedStyle(tag).fontSize)") >= 12
        assert tag.evaluate("tag => tag.scrollWidth <= tag.clientWidth")
    assert width > height or screen.page.locator(".dock").bounding_box()["height"] <= 156


def test_the_field_fills_the_stage_and_no_dot_lies_under_the_held_block(open_screen):
    screen = phone(open_screen, 360, 640)
    player = Player(screen).sit(record=record(hands=TWO_HANDS))
    assert screen.page.locator(".stage").bounding_box()["height"] >= 0.6 * 640
    player.choose("NE")
    player.point_at("a1.1")
    screen.still()
    # A square is wider than a finger: over 50 px, even at the slant at which it is seen.
    assert screen.locate("c1.1")[0] - screen.locate("a1.1")[0] > 2 * 50
    drawn = "cell => document.querySelector('.stage > canvas').locate(`dot ${cell}`) !== null"
    assert [cell for cell in ("a2.1", "b1.1", "c1.1") if screen.page.evaluate(drawn, cell)] == ["c1.1"]


def test_the_camera_buttons_leave_the_corner_square_free(open_screen):
    screen = phone(open_screen, 320, 568)
    Player(screen).sit(record=record()).choose("UN")
    screen.still()
    tools, (a1, _), (b1, _) = screen.page.locator(".tools").bounding_box(), screen.locate("a1.1"), screen.locate("b1.1")
    assert a1 - (b1 - a1) / 2 >= tools["x"] + tools["width"]
    tip = screen.page.locator(".hint").bounding_box()
    assert tip["y"] + tip["height"] < screen.locate("a3.1")[1]


def test_coordinates_are_for_screen_readers_until_asked_for(open_screen):
    screen = open_screen("phone", webgl=False)
    player = Player(screen).sit(record=record())
    player.choose("NE")
    player.step_to("b2.1")
    expect(player.confirm).to_have_accessible_name("Place b2.1 · 5/6")
    assert player.confirm.locator("small").bounding_box()["width"] <= 1
    screen.store("angles.coordinates", "shown")
    screen.page.reload()
    player.choose("NE")
    assert player.confirm.locator("small").bounding_box()["width"] > 30


def test_by_the_book_a_double_tap_plays_nothing(open_screen):
    screen = open_screen("phone", webgl=False)
    player = Player(screen).sit("book", record=record())
    player.choose("ES")
    for button in (player.confirm, screen.page.get_by_role("button", name="Find a spot")):
        double_tap(screen, button)
    expect(player.confirm).to_be_enabled()
    assert screen.view()["moves"] == []


def test_a_double_tap_on_place_leaves_the_next_pile_alone(open_screen):
    screen = open_screen("phone", webgl=False)
    player = Player(screen).sit(record=record(hands=[OTHERS[:12], OTHERS[12:] + STUCK], hand="pile"))
    box = player.confirm.bounding_box()
    point = {"x": box["x"] + 20, "y": box["y"] + 20}
    # Both taps carry their own times, so that they are a double tap however slow the machine is.
    session, now = screen.page.context.new_cdp_session(screen.page), screen.page.evaluate("Date.now() / 1000")
    for delay in (0, 0.2):
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + delay})
        screen.says("Bo:")
        expect(player.confirm).to_be_enabled()
    screen.page.wait_for_timeout(500)
    assert len(screen.view()["moves"]) == 1


def test_tips_come_back_once_for_play_by_the_book(open_screen):
    screen = open_screen("phone", webgl=False)
    screen.store("hints.angles", False)
    player = Player(screen).sit("book", record=record())
    player.choose("ES")
    expect(screen.page.locator(".hint")).to_contain_text("Start at the dot.")
    captions = screen.page.locator(".turn-pad button").all_inner_texts()
    assert len(set(captions)) == 6
    screen.press(screen.page.locator(".hint button"))
    screen.page.reload()
    player.choose("ES")
    expect(screen.page.locator(".hint")).to_have_count(0)
