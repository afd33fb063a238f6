import httpx
import pytest
from playwright.sync_api import expect

import teeter
from tests.browser.hands_player import Hands, tower, yank
from tests.browser.stacko_player import come_close, record


def stored(screen, key):
    return screen.view()["board"]["hands"][key]


def test_several_turns_by_dragging_and_then_a_fall(open_screen):
    screen = open_screen("phone").sit(record=tower())
    hands = Hands(screen)
    hands.ready()
    screen.check_access()
    assert hands.feel("3b") == "tight"
    for place in ("2a", "4c", "5a"):
        view = hands.take(place)
    assert view["moves"] == ["2a-a", "4c-b", "5a-c"]

    hands.ready()
    yank(screen, "3b")
    screen.says("Rui toppled the tower. Ola wins!")
    screen.check_access()
    saved = httpx.get(f"{screen.url}/api/tables/{screen.table_id}/record").json()
    assert teeter.load(saved).winners == [0]
    assert all(motion["tracks"] for motion in saved["motion"])

    screen.still()
    rubble = screen.locate("8b")
    screen.button("Watch the fall again")
    screen.page.wait_for_function("y => document.querySelector('canvas').locate('8b').y < y - 10", arg=rubble[1])


def test_a_reload_escapes_neither_a_drawn_block_nor_a_fall(open_screen):
    screen = open_screen().sit(record=tower(levels=6))
    hands = Hands(screen)
    hands.ready()
    hands.draw("2a", 1.8)
    screen.settle(after=0)
    screen.page.reload()
    screen.up()
    hands.ready("finish")
    assert stored(screen, "drawn") == "2a"
    screen.tap(screen.locate("3c"))
    expect(screen.page.get_by_role("log")).to_contain_text("Finish the block you started")
    hands.draw("2a", 3.5)
    screen.up()
    hands.lay()

    hands.ready()
    screen.page.route("**/moves", lambda route: route.abort())
    with screen.page.expect_request("**/moves"):
        yank(screen, "3b")
    assert stored(screen, "toppled") == "3b"
    screen.page.goto("about:blank")
    screen.page.unroute("**/moves")
    screen.page.go_back()
    screen.says("Rui toppled the tower")


def test_an_earlier_move_cannot_be_touched(open_screen):
    earlier = teeter.load(tower(levels=6)).play("2a-a").record()
    screen = open_screen().sit(record=earlier)
    Hands(screen).ready()
    screen.button("Menu")
    screen.button("Moves")
    screen.button("Previous move")
    screen.says("move 0 of 1")
    yank(screen, "3b")
    screen.button("Back to the game")
    Hands(screen).ready()
    assert screen.view()["version"] == 0


def test_nobody_loses_to_the_machine(open_screen):
    screen = open_screen("phone").sit(record=tower(levels=5, players=["Ola"]))
    hands = Hands(screen)
    hands.ready()
    hands.draw("2a", 2.2)
    hands.at("finish")
    screen.fingers("touchCancel")
    screen.still()
    hands.draw("2a", 1.6)
    hands.at("lay")
    screen.up()

    hands.steer()
    screen.fingers("touchCancel")
    hands.steer()
    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    screen.up()
    screen.still()
    expect(hands.controls).to_have_attribute("data-phase", "hovering")
    assert hands.lay()["moves"] == ["2a-a"]
    expect(screen.page.locator(".stacko-height")).to_have_text("6 levelsYour best: 6")


def test_a_lay_that_is_refused_is_explained_and_played_again(open_screen):
    screen = open_screen("phone").sit(record=tower(levels=5))
    hands = Hands(screen)
    hands.ready()
    hands.draw("2a", 3.5)
    screen.up()
    hands.steer()
    screen.page.route("**/moves", lambda route: route.fulfill(status=422, json={"reason": "bad-poses"}), times=1)
    screen.up()
    expect(screen.page.get_by_role("log")).to_contain_text("The blocks got in a muddle")
    hands.ready("finish")
    come_close(screen, "2a")
    hands.draw("2a", 3.5)
    screen.up()
    assert hands.lay()["moves"] == ["2a-a"]


def test_the_wild_is_named_before_it_is_laid_and_a_bot_answers_by_hand(open_screen):
    wild = record(["R1 R2 G1", "W G2 B1", "G3 B2 G4", "R3 Y1 Y2", "B3 B4 Y3"], mode="hands")
    wild["setup"]["thickness"] = [14.9, 15.1, 14.9] * 5
    screen = open_screen().sit(record=wild, seats=[{"name": "Ola"}, {"bot": "expert"}])
    hands = Hands(screen)
    hands.ready()
    hands.draw("2a", 3.5)
    screen.up()
    screen.button("green")
    hands.steer()
    screen.up()
    first, second = hands.after(2)["moves"]
    assert first == "2a-a=G"
    assert second[:2] in ("1c", "3a", "3c")


@pytest.mark.parametrize("mode", ["hands", "steady"])
def test_the_first_screen_offers_both_modes_and_only_hands_loads_the_engine(open_screen, mode):
    screen = open_screen().home()
    screen.button("Play Stacko" if mode == "hands" else "Play without wobble")
    assert screen.settle()["options"]["mode"] == mode
    if mode == "hands":
        Hands(screen).ready()
    assert len(screen.page.workers) == (mode == "hands")


def test_without_3d_the_steady_mode_is_offered(open_screen):
    screen = open_screen(webgl=False).sit(record=tower())
    screen.button("New steady game")
    screen.says("Ola, you built the tower")
    assert screen.view()["options"]["mode"] == "steady"
