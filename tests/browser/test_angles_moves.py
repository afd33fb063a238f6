"""Single moves of Angles: misses, refusals, lifts, passes, and the ways to hold a block."""

from playwright.sync_api import expect

from tests.browser.angles_player import CARDS, LIFT, PERFECT, WALLED_IN, Player, record

VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => [{ lang: "pl-PL", localService: true }];
speechSynthesis.speak = (utterance) => (spoken.push(utterance.text), utterance.onend?.());
"""


def test_a_check_warns_and_a_miss_costs_the_card(open_screen):
    screen = open_screen("phone")
    player = Player(screen).sit("book", record=record())
    dock = screen.page.locator(".dock").bounding_box()
    player.choose("ES")
    screen.button("Check")
    expect(player.notice).to_contain_text("The card: three east, two south. The block: three east, two north.")
    assert screen.page.locator(".dock").bounding_box() == dock
    screen.check_access()
    player.point_at("b2.1")
    view = player.place()
    assert (view["moves"], view["board"]["blocks"]) == (["ES@b2.1=EN"], [])
    expect(player.log).to_contain_text("The card is lost.")
    expect(screen.page.locator(".spread button")).to_have_count(23)


def test_a_swipe_turns_the_block_and_a_drag_moves_it(open_screen):
    screen = open_screen("phone")
    player = Player(screen).sit("book", record=record())
    player.choose("NW")
    screen.still()
    x, y = screen.locate("block")
    screen.drag((x, y), (x + 70, y))
    expect(player.log).to_contain_text("The block now lies three north, two west.")
    screen.button("Check")
    expect(player.notice).to_contain_text("The block matches the card.")
    player.point_at("b1.1")
    screen.still()
    (x, y), start, goal = screen.locate("block"), screen.locate("b1.1"), screen.locate("d2.1")
    screen.drag((x, y), (x + goal[0] - start[0], y + goal[1] - start[1]))
    assert player.place()["moves"] == ["NW@d2.1"]


def test_guided_play_says_why_a_card_has_no_place(open_screen):
    screen = open_screen("phone")
    player = Player(screen).sit(record=record())
    stuck = screen.page.locator(".spread .stuck").evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert stuck == ["ND", "ED", "SD", "WD"]
    player.choose("ED")
    screen.says("this card has no place")
    screen.button("Why not?")
    expect(player.notice).to_contain_text("It would fall.")
    screen.check_access()
    assert screen.view()["moves"] == []


def test_a_refusal_names_the_blocks_that_bar_each_way(open_screen):
    moves, refused = WALLED_IN
    screen = open_screen("phone")
    player = Player(screen).sit("book", record=record(moves))
    player.choose(refused[:2])
    player.step_to(refused[3:])
    screen.press(player.confirm)
    expect(player.notice).to_contain_text("There is no way in.")
    expect(player.log).to_contain_text("From the west, barred by three earth, two east (corner on a4, floor 3).")
    screen.button("Next spot")
    expect(player.notice).to_have_count(0)
    assert screen.view()["moves"] == moves.split()


def test_a_lift_is_acted_out_and_can_be_taken_back(open_screen):
    moves, move = LIFT
    screen = open_screen("phone", motion=True)
    player = Player(screen).sit(record=record(moves))
    player.choose(move[:2])
    screen.button("See through the floors")
    player.point_at(move[3:])
    view = player.place()
    expect(player.log).to_contain_text("Lifted: three north, two west (corner on d1, floor 1).")
    expect(screen.page.get_by_role("img", name="The tower. Blocks: 4.")).to_be_visible()
    screen.button("Take back")
    screen.settle(view["version"])
    expect(screen.page.get_by_role("img", name="The tower. Blocks: 3.")).to_be_visible()


def test_arrow_keys_follow_the_camera(open_screen):
    screen = open_screen("phone")
    player = Player(screen).sit(record=record())
    player.choose("UN")
    player.point_at("b2.1")
    screen.page.keyboard.press("ArrowRight")
    expect(player.confirm).to_have_attribute("data-cell", "c2.1")
    for _ in range(2):
        screen.press(screen.page.locator(".tools button").first)
        screen.still()
    player.confirm.press("ArrowUp")
    expect(player.confirm).to_have_attribute("data-cell", "c1.1")
    screen.page.keyboard.press("Escape")
    assert player.focused("data-card") == "UN"


def test_a_card_sent_to_the_bottom_is_announced_and_stays_known(open_screen):
    rest = [card for card in CARDS if card not in ("UN", "ND")]
    screen = open_screen("phone", webgl=False)
    player = Player(screen).sit(record=record(hands=[["ND", *rest[:11]], ["UN", *rest[11:]]], hand="pile"))
    expect(player.log).to_contain_text("Ana: the top card goes to the bottom.")
    screen.says("Bo:")
    screen.button("Everyone's cards")
    expect(screen.page.locator("dialog [data-card]")).to_have_count(3)
    screen.check_access()


def test_the_solo_score(open_screen):
    screen = open_screen("phone", webgl=False)
    # The last card is missed, in the one place left for it, so 23 blocks stand.
    *moves, _, _ = PERFECT.split()
    Player(screen).sit(record=record(" ".join([*moves, "EN@d4.6=WS", "WS@d4.6"])))
    screen.says("Your score: 23 of 24.")


def test_cards_are_flipped_and_read_aloud_unless_muted(open_screen):
    screen = open_screen("phone", webgl=False, locale="pl")
    screen.page.add_init_script(VOICES)
    player = Player(screen).sit(record=record(reading="path"))
    expect(screen.page.locator("[data-card=ES]")).to_have_text("trzy zachód dwa południe")
    signs = screen.page.locator("[data-card=ES] [data-sign]")
    assert signs.evaluate_all("signs => signs.map(sign => sign.dataset.sign)") == ["W", "S"]
    screen.button("Odwróć karty")
    expect(screen.page.locator(".spread .sketch:has(circle)")).to_have_count(24)
    screen.button("Wszystkie karty")
    screen.button("Czytaj karty na głos")
    screen.page.keyboard.press("Escape")
    player.choose("ES")
    # The tap that switched it on spoke an empty text, which lets iOS speak later.
    assert screen.page.evaluate("spoken") == ["", "trzy zachód, dwa południe"]
    screen.store("muted", True)
    screen.page.reload()
    player.choose("ES")
    expect(screen.page.locator("[data-card=ES]")).to_have_attribute("aria-pressed", "true")
    assert screen.page.evaluate("spoken") == []
