"""Several devices at one table, each in a browser context of its own and on a link that can be cut."""

import random

import pytest
from playwright.sync_api import expect

import teeter
from tests.browser import angles_player, stacko_player
from tests.browser.hands_player import Hands, tower, yank
from tests.browser.screens import NAME, Screen
from tests.browser.wire import Wire
from tests.servers import Caddy, wait_until

OLA_AND_A_GUEST = [{"name": "Ola"}, {"open": True}]
TOWER = ["R1 R2 R3", "R1 R2 R3", "R4 G1 G2", "G3 G4 B1"]
BACK_SOON_MS = 120_000
SHARE_SHEET = "navigator.share = async (data) => void (window.shared = data)"


@pytest.fixture
def device(open_screen, server):
    """Opens a device that reaches the server over plain HTTP, by a name other than localhost."""
    wires = []

    def open_one(webgl=False):
        wires.append(wire := Wire(server.port))
        screen = open_screen("phone", webgl=webgl, url=f"http://{NAME}:{wire.port}", server_url=server.url)
        screen.wire = wire
        return screen

    yield open_one
    for wire in wires:
        wire.close()


def arrive(guest, host, name=None):
    guest.page.goto(f"{guest.url}/#/table/{host.table_id}")
    return sit(guest, name) if name else guest


def sit(guest, name):
    guest.page.get_by_label("Your name").fill(name)
    guest.press(guest.page.get_by_role("dialog").get_by_role("button", name="Take a seat"))
    expect(guest.page.get_by_role("button", name="Say something")).to_be_visible()
    return guest


def wait_out(screen, name):
    """Checks that a missing player is first only expected back, and then moves the page's clock past that time."""
    expect(screen.page.locator(".request")).to_contain_text(f"{name} will be back in a moment.")
    expect(screen.page.locator(".seats .state")).to_have_text("back in a moment")
    expect(screen.page.get_by_role("button", name="Let a bot play")).to_have_count(0)
    screen.page.clock.fast_forward(BACK_SOON_MS)


def with_cuts(screen, ply, make_move):
    """Makes a move on a link that is sometimes cut before it, and sometimes between the request and its answer."""
    if ply in (1, 4):
        screen.wire.cut()
        make_move()
        expect(screen.page.get_by_role("alert")).to_contain_text("No connection")
        assert len(screen.view()["moves"]) == ply
    elif ply in (2, 6):
        screen.wire.deafen()
        make_move()
        wait_until(lambda: len(screen.view()["moves"]) > ply, "the move")
    else:
        return make_move()
    return screen.wire.mend()


def play_out(screens, choose, make_move):
    """Each seat's device plays in turn. Every move must count once."""
    made = []
    view = screens[0].settle()
    while not view["over"]:
        screen, move = screens[view["to_move"]], choose(view)
        screen.settle(view["version"] - 1)
        with_cuts(screen, len(made), lambda: make_move(screen, view, move))  # noqa: B023
        made.append(move)
        view = screen.settle(view["version"])
        assert view["moves"] == made
    for screen in screens:
        screen.settle(view["version"] - 1)
    assert len({screen.page.locator(".prompt.ended").inner_text() for screen in screens}) == 1
    assert len(made) >= 3


def test_three_devices_finish_steady_stacko_joining_by_link_and_by_code(device):
    ola, rui, ana = device(), device(), device()
    three = teeter.new("stacko", players=3, seed=2, levels=7).record()
    ola.sit(record=three, seats=[*OLA_AND_A_GUEST, {"open": True}])
    assert not ola.page.evaluate("isSecureContext")
    ola.check_access()
    ola.button("Copy")
    expect(ola.page.get_by_role("dialog")).to_contain_text("Copied")
    assert ola.page.get_by_label("Link to this table", exact=True).input_value() == ola.page.url

    arrive(rui, ola, "Rui")
    ana.home().page.get_by_label("Table, class or card code").fill(ola.page.locator(".code").inner_text().lower())
    ana.button("Join")
    sit(ana, "Ana")
    expect(ola.page.get_by_role("dialog")).to_have_count(0)
    expect(ola.page.locator(".seats .here")).to_have_count(2)

    rng = random.Random(1)
    play_out([ola, rui, ana], lambda view: stacko_player.choose(view, rng), stacko_player.press_flat)
    ana.button("Rematch")
    for screen in (ola, rui):
        assert screen.view()["game_number"] == 1
        screen.button("Yes, play again")
    for screen in (ola, rui, ana):
        expect(screen.page.locator(".prompt.ended")).to_have_count(0)
        screen.says("Rui")


def test_three_devices_finish_angles_with_piles(device):
    screens = ola, rui, ana = device(), device(), device()
    three = teeter.new("angles", players=3, seed=2, hand="pile").record()
    ola.sit(record=three, seats=[*OLA_AND_A_GUEST, {"open": True}])
    arrive(rui, ola, "Rui")
    arrive(ana, ola, "Ana")

    def place(screen, _view, move):
        player = angles_player.Player(screen)
        player.step_to(move[3:])
        screen.press(player.confirm)

    play_out(screens, lambda view: view["legal"][0], place)


def test_three_devices_finish_a_game_by_hand_and_the_pull_is_seen_as_it_happens(device):
    ola, rui, watcher = device(webgl=True), device(webgl=True), device(webgl=True)
    ola.sit(record=tower(levels=6), seats=OLA_AND_A_GUEST)
    arrive(rui, ola, "Rui")
    arrive(watcher, ola).button("Just watch")
    watcher.settle()
    home = watcher.locate("2a")[0]

    hands = Hands(ola)
    hands.ready()
    hands.draw("2a", 0.8)
    watcher.page.wait_for_function("x => document.querySelector('canvas').locate('2a').x < x - 8", arg=home)
    ola.wire.cut()
    ola.up()
    hands.ready()
    hands.draw("2a", 3)
    ola.up()
    hands.steer()
    ola.up()
    expect(hands.controls).to_have_attribute("data-phase", "laid")
    assert ola.view()["version"] == 0
    watcher.wire.cut()
    ola.wire.mend()
    assert Hands(rui).after(1)["moves"] == ["2a-a"]

    Hands(rui).ready()
    watcher.wire.mend()
    yank(rui, "3b")
    for screen in (ola, rui, watcher):
        screen.says("Rui toppled the tower. Ola wins!")


def test_a_take_back_needs_consent_and_reactions_arrive(device):
    ola, rui = device(), device()
    ola.sit(record=stacko_player.record(TOWER, ["1a-a"]), seats=OLA_AND_A_GUEST)
    arrive(rui, ola, "Rui")
    ola.button("Take back")
    rui.press(rui.page.get_by_role("button", name="No", exact=True))
    expect(ola.page.get_by_role("log")).to_contain_text("The move stands")
    ola.button("Take back")
    expect(rui.page.locator(".request")).to_contain_text("Ola asks to take a move back")
    rui.check_access()
    rui.button("Allow")
    ola.says("Ola, you built the tower")

    rui.button("Say something")
    rui.button("Oops!")
    expect(ola.page.locator(".bubbles")).to_have_text("Rui Oops!")


def test_a_bot_stands_in_for_a_player_who_left_until_they_are_back(device):
    ola, rui = device(), device()
    ola.page.clock.install()
    ola.sit(record=stacko_player.dealt(seed=1, match="off"), seats=OLA_AND_A_GUEST)
    arrive(rui, ola, "Rui")
    stacko_player.play_flat(ola, ola.settle(), "1b-a")
    rui.wire.cut()
    wait_out(ola, "Rui")
    ola.button("Let a bot play")
    view = ola.settle(1)
    assert view["movers"] == [0, 1]

    rui.wire.mend()
    rui.button("Take my seat back")
    expect(ola.page.locator(".seats .state")).to_have_count(0)
    stacko_player.play_flat(ola, view, stacko_player.choose(view, random.Random(1)))
    rui.says("Rui, take")


def test_a_take_back_that_waits_for_someone_who_left_offers_a_bot(device):
    ola, rui = device(), device()
    ola.page.clock.install()
    ola.sit(record=stacko_player.record(TOWER, ["1a-a", "2a-b"]), seats=OLA_AND_A_GUEST)
    arrive(rui, ola, "Rui").wire.cut()
    ola.button("Take back")
    wait_out(ola, "Rui")
    expect(ola.page.locator(".request")).to_contain_text("Waiting for the others")
    ola.button("Let a bot play")
    wait_until(lambda: ola.view()["moves"] == [], "the take-back")
    assert ola.view()["seats"][1]["stand_in"] == "easy"


def test_the_host_names_themselves_and_shares_and_a_guest_waits_for_them(device):
    ola, rui, late = device(), device(), device()
    ola.page.add_init_script(SHARE_SHEET)
    ola.home().press(ola.page.get_by_role("button", name="Invite").last)
    with ola.page.expect_response("**/players/0"):
        ola.page.get_by_label("Your name").fill("Ola")
        ola.page.keyboard.press("Enter")
    assert [(seat["name"], seat["open"]) for seat in ola.view()["seats"]] == [("Ola", False), ("Player 2", True)]
    ola.button("Send the invitation")
    assert ola.page.evaluate("shared.url") == ola.page.url
    ola.wire.cut()

    rui.page.clock.install()
    arrive(rui, ola)
    expect(rui.page.get_by_role("radio", name="Orange")).to_be_disabled()
    for choice in ("Lion", "Blue"):
        rui.press(rui.page.get_by_role("radio", name=choice))
    rui.check_access()
    guest = sit(rui, "Rui").view()["players"][1]
    assert (guest["animal"], guest["colour"]) == ("lion", "blue")
    wait_out(rui, "Ola")
    expect(rui.page.get_by_role("button", name="Let a bot play")).to_be_visible()

    expect(arrive(late, ola).page.get_by_role("dialog")).to_contain_text("This table is full.")
    ola.wire.mend()
    for screen, name in [(ola, "Ola"), (rui, "Rui")]:
        expect(screen.home().page.get_by_role("button", name="Play Stacko")).to_contain_text(name)


def test_a_seat_by_hand_is_offered_only_in_3d(device):
    ola, without, flat = device(), device(), device(webgl=True)
    ola.sit(record=tower(levels=6), seats=OLA_AND_A_GUEST)
    without.store("flat", True)
    arrive(without, ola).press(without.page.get_by_role("dialog").get_by_role("button", name="Turn 3D on"))
    expect(without.page.get_by_role("dialog")).to_contain_text("this device cannot show it")
    expect(without.page.get_by_label("Your name")).to_have_count(0)
    flat.store("flat", True)
    arrive(flat, ola).press(flat.page.get_by_role("dialog").get_by_role("button", name="Turn 3D on"))
    sit(flat, "Rui")


def test_a_move_made_with_no_connection_outlives_a_reload(device):
    ola = device().sit(record=stacko_player.record(TOWER))
    view, address = ola.view(), ola.page.url
    ola.wire.cut()
    stacko_player.press_flat(ola, view, "1a-a")
    expect(ola.page.get_by_role("alert")).to_contain_text("will be sent")
    ola.page.goto("about:blank")
    ola.wire.mend()
    ola.page.goto(address)
    assert ola.settle(0)["moves"] == ["1a-a"]


def test_two_tabs_on_one_seat_both_play(device):
    first = device().sit(record=stacko_player.record(TOWER))
    second = Screen(first.page.context, first.url, first.touch, first.server_url)
    second.page.goto(first.page.url)
    stacko_player.play_flat(second, second.settle(), "1a-a")
    stacko_player.play_flat(first, first.settle(0), "2a-b")
    assert second.settle(1)["moves"] == ["1a-a", "2a-b"]


def test_a_link_that_dies_in_silence_is_noticed(device):
    ola = device().sit(record=stacko_player.record(TOWER))
    ola.wire.deafen()
    expect(ola.page.get_by_role("alert")).to_contain_text("No connection")
    ola.wire.mend()
    expect(ola.page.get_by_role("alert")).to_be_empty()


def test_a_bot_moves_when_the_clock_runs_out(device):
    ola = device().sit(record=stacko_player.record(TOWER), clock=5)
    expect(ola.page.get_by_role("timer")).to_be_visible()
    expect(ola.page.get_by_role("log")).to_contain_text("Time is up: a bot moves for Ola")
    assert ola.settle(0)["movers"][0] == 0


def test_behind_a_proxy_under_a_sub_path(open_screen, server, tmp_path):
    with Caddy(tmp_path, server) as proxy:
        url = proxy.url.replace("127.0.0.1", NAME)
        ola, rui = (open_screen("phone", url=url, server_url=server.url) for _ in range(2))
        ola.page.goto(url)
        ola.press(ola.page.get_by_role("button", name="Invite").first)
        link = ola.page.get_by_label("Link to this table", exact=True).input_value()
        assert link.startswith(f"{url}/#/table/")
        rui.page.goto(link)
        sit(rui, "Rui")
        expect(ola.page.locator(".seats .here")).to_contain_text("Rui")
        Hands(ola).ready()
