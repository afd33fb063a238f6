"""Stacko's stage under a finger, on the smallest phone."""

import pytest
from playwright.sync_api import expect

import teeter
from tests.browser.hands_player import Hands, tower
from tests.browser.stacko_player import come_close, dealt, end_width, made, play_flat, press_in_dock, record

FINGER = 44
SMALL = record(["R1 R2 R3", "G1 G2 G3", "B1 B2 B3", "Y1 Y2 Y3", "R4 G4 B4"], match="off")


def small_phone(open_screen, **options):
    screen = open_screen("phone", **options)
    screen.page.set_viewport_size({"width": 320, "height": 568})
    return screen


def stage_of(screen):
    return screen.page.locator(".stage").bounding_box()


def on_stage(screen, landmark):
    (x, y), box = screen.locate(landmark), stage_of(screen)
    return 0 <= x - box["x"] <= box["width"] and 0 <= y - box["y"] <= box["height"]


def grown(moves):
    """The plain tower of 18 levels, with side blocks moved to its top."""
    game = teeter.new("stacko", players=["Ola", "Rui"], seed=1, match="off", levels=18)
    for index in range(moves):
        game = game.play(f"{index // 2 + 1}{'ac'[index % 2]}-{'abc'[index % 3]}")
    return game.record()


@pytest.mark.parametrize(
    ("game", "places"),
    [(dealt(1, levels=4, match="off"), ["1a", "2c"]), (grown(36), ["19a", "20a", "27c", "28c", "1b"])],
    ids=["4 levels", "30 levels"],
)
def test_a_touch_brings_an_end_to_the_size_of_a_finger(open_screen, game, places):
    screen = small_phone(open_screen).sit(record=game)
    for place in places:
        come_close(screen, place)
        level = int(place[:-1])
        assert min(end_width(screen, f"{level}{slot}") for slot in "abc") >= FINGER
        assert all(on_stage(screen, f"{level}{slot} 2") for slot in "abc")
        x, y = screen.locate(place)
        for edge in (-FINGER / 2, FINGER / 2):
            screen.tap((x, y + edge))
            expect(screen.page.locator(f"[data-place='{place}']")).to_have_attribute("aria-pressed", "true")
            screen.page.locator(".stacko-controls").press("Escape")
            screen.still()


def test_the_tower_fills_the_stage_and_the_camera_follows_the_turn(open_screen):
    screen = small_phone(open_screen).sit(record=dealt(1, match="off"))
    view, whole = screen.view(), end_width(screen, "8b")
    assert screen.locate("1b")[1] - screen.locate("15b")[1] > 0.7 * stage_of(screen)["height"]
    assert screen.page.locator(".dock").bounding_box()["height"] <= 60
    expect(screen.page.locator(".stacko-finger")).to_have_attribute("data-shows", "tap")

    screen.drag(screen.locate("3a"), screen.locate("3a 4"))
    screen.still()
    screen.says("take any block")
    assert end_width(screen, "3a") >= FINGER
    expect(screen.page.locator(".stacko-finger")).to_have_attribute("data-shows", "pull")

    screen.drag(screen.locate("3a"), screen.locate("3a 2.4"))
    screen.says("a free place")
    screen.still()
    assert all(on_stage(screen, f"16{slot}") for slot in "abc")
    screen.tap(screen.locate("16b"))
    made(screen, view, "3a-b")
    assert end_width(screen, "8b") == pytest.approx(whole, rel=0.1)

    screen.sit(record=grown(2)).still()
    tip = screen.page.locator(".hint").bounding_box()
    assert tip["y"] + tip["height"] < screen.locate("16b")[1]


@pytest.mark.parametrize("game", [SMALL, tower(levels=5)], ids=["steady", "hands"])
def test_a_pinch_that_starts_on_a_block_zooms_and_pulls_nothing(open_screen, game):
    screen = small_phone(open_screen).sit(record=game)
    if game["options"].get("mode") == "hands":
        Hands(screen).ready()
    come_close(screen, "2b")
    before, first, ahead = end_width(screen, "2b"), screen.locate("2b"), screen.locate("2b 3")
    second = (first[0], first[1] - 80)
    screen.fingers("touchStart", first)
    screen.fingers("touchStart", first, second)
    for share in (0.25, 0.5, 0.75, 1):
        screen.fingers("touchMove", [a + (b - a) * share for a, b in zip(first, ahead, strict=True)], second)
    screen.up()
    screen.still()
    assert end_width(screen, "2b") > 1.5 * before
    screen.says("any block")
    assert screen.view()["version"] == 0


def double_tap(screen, point):
    """Both taps are stamped with their times, so that a slow machine does not turn them into two single ones."""
    start = screen.page.evaluate("Date.now()") / 1000
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [{"x": point[0], "y": point[1]}] if kind == "touchStart" else []
        event = {"type": kind, "touchPoints": points, "timestamp": start + step * 0.04}
        screen._input.send("Input.dispatchTouchEvent", event)


def test_a_double_tap_commits_nothing(open_screen):
    screen = small_phone(open_screen).sit(record=SMALL | {"moves": ["2a-a"]})
    view = screen.view()
    come_close(screen, "2b")
    double_tap(screen, screen.locate("2b"))
    screen.says("pull it out, or pick another")
    assert screen.settle() == view

    come_close(screen, "3a")
    screen.tap(screen.locate("3a"))
    box = screen.page.get_by_role("button", name="Pull it out").bounding_box()
    double_tap(screen, (box["x"] + 40, box["y"] + 20))
    screen.says("a free place")
    assert screen.settle() == view
    press_in_dock(screen, "[data-slot=b]")
    made(screen, view, "3a-b")


def test_the_fall_is_in_the_frame_while_the_finger_stays_down(open_screen):
    screen = small_phone(open_screen).sit(record=teeter.load(tower(levels=8)).play("3a-a").play("3c-b").record())
    hands = Hands(screen)
    hands.ready()
    hands.draw("3b", 3.5)
    screen.says("toppled the tower")
    screen.still()
    places = [f"{level}{slot}" for level in range(4, 9) for slot in "abc"]
    assert [place for place in places if not on_stage(screen, place)] == []


def test_a_block_let_go_beside_its_place_gets_a_word_and_the_wild_shows_its_colour(open_screen):
    wild = record(["R1 R2 G1", "W G2 B1", "G3 B2 G4", "R3 Y1 Y2", "B3 B4 Y3"], mode="hands")
    wild["setup"]["thickness"] = [14.9, 15.1, 14.9] * 5
    screen = small_phone(open_screen).sit(record=wild)
    hands = Hands(screen)
    hands.ready()
    hands.draw("2a", 3.5)
    screen.up()
    screen.button("green")
    expect(screen.page.get_by_role("button", name="green")).to_have_attribute("aria-pressed", "true")
    assert screen.page.locator(".dock").bounding_box()["height"] <= 60
    screen.drag((160, 200), (160, 480))
    expect(screen.page.locator(".hands-overlay span")).to_have_text("Slide it over a free place")
    assert hands.lay()["moves"] == ["2a-a=G"]


def test_a_record_is_cheered_once(open_screen):
    screen = open_screen(webgl=False)
    screen.store("stacko.best", {"off 15 steady": 5})
    view = screen.sit(record=SMALL).view()
    height = screen.page.locator(".stacko-height")
    expect(height).to_have_text("5 levelsYour best: 5")
    for move in ("1a-a", "1c-b", "2a-c", "2c-a"):
        view = play_flat(screen, view, move)
    expect(height).to_have_text("7 levelsYour best: 7")
    expect(screen.page.get_by_role("log").get_by_text("A new record")).to_have_text("A new record: 6 levels!")


def test_alone_a_block_laid_offline_counts_a_take_back_does_not_and_resigning_scores(open_screen):
    screen = open_screen().sit(record=tower(levels=5, players=["Ola"]))
    hands, page = Hands(screen), screen.page
    hands.ready()
    hands.draw("2a", 3.5)
    screen.up()
    hands.steer()
    page.route("**/moves", lambda route: route.abort())
    with page.expect_request("**/moves"):
        screen.up()
    page.goto("about:blank")
    page.unroute("**/moves")
    page.go_back()
    expect(page.locator(".stacko-height")).to_have_text("6 levelsYour best: 6")

    screen.button("Take back")
    expect(page.locator(".stacko-height")).to_contain_text("No record this time")
    screen.button("Menu")
    screen.button("Resign")
    screen.button("Ola resigns")
    expect(page.locator(".dock")).to_contain_text("Your tower has 5 levels!")


def test_the_flat_view_of_a_game_by_hand_leads_back_to_3d(open_screen):
    screen = small_phone(open_screen)
    screen.store("flat", True)
    screen.sit(record=tower(levels=5)).check_access()
    screen.button("Show the 3D tower")
    Hands(screen).ready()
    expect(screen.page.locator("canvas")).to_be_visible()
