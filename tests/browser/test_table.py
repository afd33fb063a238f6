"""What both games share at a table: its layout, the people on the seats, and a match of several games."""

import pytest
from playwright.sync_api import expect

import teeter
from tests.browser.angles_player import PERFECT
from tests.browser.angles_player import record as angles_record
from tests.browser.screens import HTTP
from tests.browser.stacko_player import dealt, play_flat, record

TOWER = ["R1 R2 R3", "R1 R2 R3", "R4 G1 G2", "G3 G4 B1"]
LONG_NAME = "Wilhelmina Maximiliana Wollstonecraft Jr"
TWO = [{"name": LONG_NAME}, {"name": "Rui"}]
GAMES = {
    "hands": {"game": "stacko", "options": {"mode": "hands"}},
    "steady": {"game": "stacko", "options": {"mode": "steady"}},
    "angles": {"game": "angles"},
}

# The names of the controls that cannot be seen whole, or that lie under something else, even after scrolling to them.
OUT_OF_REACH = """() => [...document.querySelectorAll(".table :is(button, a.button, .prompt > span)")]
  .filter((element) => element.checkVisibility({ visibilityProperty: true }))
  .filter(function shown(element) {
    // Controls for the keyboard alone are clipped away until they have the focus.
    return !element || (getComputedStyle(element).clipPath !== "inset(50%)" && shown(element.parentElement));
  })
  .filter((element) => {
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    if (width < 2) return false;
    const above = document.elementFromPoint(left + width / 2, top + height / 2);
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1 || !element.contains(above);
  })
  .map((element) => element.ariaLabel ?? element.textContent)"""


def resize(screen, width, height, text="100%"):
    screen.page.set_viewport_size({"width": width, "height": height})
    screen.page.evaluate("size => { document.documentElement.style.fontSize = size; }", text)
    screen.still()


def stage_box(screen):
    return screen.page.locator(".stage").bounding_box()


def resign(screen, name):
    screen.button("Menu")
    screen.button("Resign")
    screen.button(f"{name} resigns")


def post(screen, action, **body):
    """Changes the table with the screen's token, but not through its page."""
    token = screen.page.evaluate("JSON.parse(localStorage['teeter.tables'])[0].token")
    HTTP.post(
        f"{screen.url}/api/tables/{screen.table_id}/{action}",
        json={"version": screen.view()["version"], **body},
        headers={"Authorization": f"Bearer {token}"},
    ).raise_for_status()


def expect_score(screen, ola, rui):
    expect(screen.page.locator(".score bdi")).to_have_text(["Ola", "Rui"])
    expect(screen.page.locator(".score b")).to_have_text([str(ola), str(rui)])


@pytest.mark.usefixtures("searches")
@pytest.mark.parametrize(("game", "share"), [("hands", 0.75), ("steady", 0.75), ("angles", 0.6)])
def test_the_stage_has_most_of_a_small_phone_and_nothing_is_cut_off(open_screen, game, share):
    screen = open_screen("phone").sit(**GAMES[game], seats=TWO)
    resize(screen, 360, 640)
    height = stage_box(screen)["height"]
    assert height >= share * 640
    screen.button("Hint")
    expect(screen.page.locator(".advice[data-move]")).to_be_visible()
    assert stage_box(screen)["height"] == height

    for size in [(360, 640), (320, 568), (740, 340), (1280, 800), (360, 640, "200%"), (740, 340, "200%")]:
        resize(screen, *size)
        assert screen.page.evaluate(OUT_OF_REACH) == [], size
        stage = stage_box(screen)
        assert min(stage["width"], stage["height"]) >= 230, size


def test_a_turn_change_is_called_among_ten_and_lets_touches_through(open_screen):
    names = [f"Player {letter}" for letter in "ABCDEFGHIJ"]
    screen = open_screen("phone", webgl=False).sit(record=record(TOWER, players=names))
    page = screen.page
    colour = "getComputedStyle(document.querySelector('.prompt')).backgroundColor"
    before = page.evaluate(colour)
    page.evaluate(
        """() => new MutationObserver(() => {
          const call = document.querySelector(".turn-call");
          if (call) window.called = [call.textContent, getComputedStyle(call).pointerEvents];
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    play_flat(screen, screen.view(), "1a-a")
    page.wait_for_function("() => window.called?.[0] === 'Player B'")
    assert page.evaluate("called[1]") == "none"
    assert page.evaluate(colour) != before
    expect(page.locator(".seats [aria-current]")).to_be_in_viewport(ratio=1)
    expect(page.locator(".turn-call")).to_have_count(0)
    screen.check_access()


def test_the_score_follows_each_person_across_a_reload_and_earlier_games_open(open_screen):
    screen = open_screen("phone", webgl=False).sit(record=record(TOWER, ["1a-a"]))
    page, table = screen.page, screen.page.url
    resign(screen, "Rui")
    expect_score(screen, 1, 0)
    screen.check_access()
    screen.button("Rematch")
    expect(page.locator(".seats bdi")).to_have_text(["Rui", "Ola"])
    page.reload()
    expect(page.locator(".seats .wins")).to_have_text(["0", "1"])
    resign(screen, "Rui")
    expect_score(screen, 2, 0)

    page.goto(f"{table}/game/1")
    screen.says("Game 1. Rui resigned.")
    expect_score(screen, 1, 0)
    expect(page.get_by_role("button", name="Rematch")).to_have_count(0)
    screen.button("Go to the start")
    expect(page.locator("[data-flat='1a']")).to_be_visible()
    screen.button("Menu")
    with page.expect_download() as download:
        screen.button("Save the game")
    assert teeter.load(download.value.path()).record()["moves"] == ["1a-a"]
    screen.press(page.get_by_role("link", name="Back", exact=True))
    expect_score(screen, 2, 0)


@pytest.mark.parametrize("motion", [True, False])
def test_a_win_is_celebrated_with_confetti_unless_motion_is_reduced(open_screen, motion):
    screen = open_screen("phone", webgl=False, motion=motion).sit(record=dealt(1))
    resign(screen, "Rui")
    seen = screen.page.wait_for_function(
        """() => {
          const party = document.querySelector(".celebration");
          return party && [party.textContent, party.querySelector(".confetti") !== null];
        }"""
    )
    assert seen.json_value() == ["Ola wins!", motion]


def test_a_perfect_tower_is_celebrated(open_screen):
    moves, last = PERFECT.rsplit(maxsplit=1)
    screen = open_screen(webgl=False).sit(record=angles_record(moves))
    post(screen, "moves", move=last)
    expect(screen.page.get_by_role("log")).to_contain_text("A perfect tower!")


def test_a_bot_has_a_word_at_the_end(open_screen):
    screen = open_screen(webgl=False).sit(
        record=record(TOWER, ["1a-a", "2a-b"]), seats=[{"name": "Ola"}, {"bot": "easy"}]
    )
    post(screen, "moves", move=next(move for move in screen.view()["legal"] if move.endswith("!")))
    screen.page.wait_for_function(
        "() => document.querySelector('.bubbles').textContent.includes('Thanks for the game!')"
    )


def test_resigning_alone_gives_a_score(open_screen):
    screen = open_screen(webgl=False).sit(record=angles_record(PERFECT.split()[0]))
    resign(screen, "Ana")
    screen.says("You placed 1 block.")


def test_a_rematch_asks_the_other_device_first(open_screen):
    ola, rui = open_screen("phone", webgl=False), open_screen("phone", webgl=False)
    ola.sit(record=record(TOWER), seats=[{"name": "Ola"}, {"open": True}])
    joined = HTTP.post(f"{ola.url}/api/tables/{ola.table_id}/join", json={"name": "Rui", "key": "k" * 32}).json()
    rui.store("tables", [{"id": ola.table_id, "token": joined["token"]}])
    rui.page.goto(ola.page.url)
    resign(rui, "Rui")

    ola.button("Rematch")
    expect(ola.page.locator(".dock")).to_contain_text("Waiting for Rui")
    expect(rui.page.locator(".dock")).to_contain_text("Ola wants to play again.")
    rui.says("Rui resigned.")
    rui.button("Not now")
    expect(ola.page.get_by_role("log")).to_contain_text("No rematch for now.")
    assert ola.view()["game_number"] == 1

    ola.button("Rematch")
    rui.button("Yes, play again")
    for screen in (ola, rui):
        expect(screen.page.locator(".seats bdi")).to_have_text(["Rui", "Ola"])


def test_the_second_half_of_a_double_tap_does_not_start_a_rematch(open_screen):
    screen = open_screen(webgl=False).sit(record=record(TOWER))
    resign(screen, "Rui")
    rematch = screen.page.get_by_role("button", name="Rematch")
    box = rematch.bounding_box()
    screen.button("Take back")
    expect(rematch).to_have_count(0)
    # The button appears under the pointer during the first click, and the second follows at once.
    screen.down((box["x"] + 20, box["y"] + box["height"] / 2))
    post(screen, "resign", seat=1)
    expect(rematch).to_be_visible()
    screen.page.evaluate("addEventListener('click', (event) => (window.lastClick = event), true)")
    screen.lift_and_click_again((box["x"] + 20, box["y"] + box["height"] / 2))
    assert screen.page.evaluate("[lastClick.target.textContent, lastClick.defaultPrevented]") == ["Rematch", True]
    assert screen.view()["game_number"] == 1
    screen.button("Rematch")
    screen.says("Rui")


def test_back_closes_a_dialog_and_then_leaves_the_table(open_screen):
    screen = open_screen("phone", webgl=False).sit(record=record(TOWER))
    page, table = screen.page, screen.page.url
    screen.home()
    page.goto(table)
    screen.button("Menu")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert page.url == table

    screen.button("Menu")
    screen.button("Close")
    page.evaluate("history.back()")
    expect(page.locator(".home")).to_be_visible()
