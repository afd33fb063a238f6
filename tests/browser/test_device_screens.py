"""The screens when the device is the host: on the static site, and on a server's page whose server is away."""

import pytest
from playwright.sync_api import expect

import teeter
from tests.browser.angles_player import Player
from tests.browser.device import DeviceScreen
from tests.browser.wire import Wire

SEEN = {"game": "angles", "seats": [{"name": "Ola", "bot": None, "open": False}], "moves": 3, "over": False, "at": 0}


def test_the_static_site_offers_only_what_works(open_device):
    screen = open_device().home()
    page = screen.page
    kinds = ["person", "open", "expert"]
    screen.store("plan.angles", {"seats": [{"name": "", "kind": kind} for kind in kinds], "first": 0, "options": {}})
    screen.store("tables", [{"id": "onaserver", "token": "secret", "seen": SEEN}])
    page.reload()
    expect(page.locator(".resume li")).to_contain_text("Kept on a Teeter server")
    expect(page.get_by_role("button", name="Invite")).to_have_count(0)
    page.goto(f"{screen.url}/#/table/onaserver")
    expect(page.get_by_role("status")).to_contain_text("kept on a Teeter server")

    screen.home().page.get_by_role("button", name="Play Angles").dblclick()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text("the medium bot plays")
    assert [seat["bot"] for seat in screen.settle()["seats"]] == [None, None, "medium"]
    screen.home()
    expect(page.locator(".resume li")).to_have_count(2)


def test_an_old_browser_is_told_so(open_device):
    screen = open_device()
    screen.page.add_init_script("WebAssembly.Module = function () { throw new WebAssembly.CompileError(); }")
    expect(screen.home().page.get_by_role("alert")).to_contain_text("too old")
    expect(screen.page.get_by_role("button", name="Play Angles")).to_be_disabled()


@pytest.fixture
def kept(open_screen, server):
    """A server's page that is kept on the device, with a wire to its server that the test can cut."""
    wire = Wire(server.port)
    screen = open_screen("phone", url=f"http://127.0.0.1:{wire.port}", server_url=server.url).home()
    screen.press(screen.page.locator(".kept[data-kept=no] button").last)
    screen.page.locator("[data-kept=yes]").wait_for()
    yield screen, wire
    wire.close()


def test_a_pile_game_goes_on_here_with_its_unsent_move(kept):
    screen, wire = kept
    page, player = screen.page, Player(screen)
    player.sit(record=teeter.new("angles", players=["Ola", "Rui"], seed=1, hand="pile").record())
    before, on_server = player.place(), screen.table_id
    page.wait_for_function("() => JSON.parse(localStorage['teeter.copies'])[0].record.moves.length == 1")
    assert not page.workers
    wire.cut()
    screen.press(player.confirm)
    page.reload()
    screen.button("Keep playing on this device")
    expect(page.get_by_role("log")).to_contain_text("shuffled anew")
    here = DeviceScreen(page.context, screen.url, touch=True)
    here.page.goto(page.url)
    moves = here.settle()["moves"]
    assert (moves[:1], len(moves)) == (before["moves"], 2)
    here.page.close()

    screen.home().button("Play on this device")
    expect(page.locator(".code-form")).to_have_count(0)
    wire.mend()
    expect(page.locator(".code-form")).to_be_visible()
    expect(page.locator(".resume li")).to_contain_text("On this device")
    screen.button("Play Angles")
    assert screen.settle()["id"] != on_server
