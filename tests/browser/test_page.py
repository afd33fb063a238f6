"""What both games share: the table's frame."""

from playwright.sync_api import expect

from tests.browser.stacko_player import play_flat, record

TOWER = ["R1 R2 R3", "R1 R2 R3", "R4 G1 G2", "G3 G4 B1"]


def test_stepping_back_taking_back_resigning_and_a_rematch(open_screen):
    screen = open_screen(webgl=False).sit(record=record(TOWER, ["1a-a", "2a-b"]))
    expect(screen.page.get_by_role("navigation", name="Moves")).to_have_count(0)
    screen.button("Menu")
    screen.button("Moves")
    screen.button("2. Rui")
    screen.button("Go to the start")
    screen.says("move 0 of 2")
    expect(screen.page.locator("[data-flat='1a']")).to_be_visible()
    screen.button("Next move")
    expect(screen.page.locator("[data-flat='1a']")).to_have_count(0)
    screen.button("Back to the game")
    screen.says("Ola, take")

    screen.button("Take back")
    screen.says("Rui, take")
    assert screen.view()["moves"] == ["1a-a"]

    screen.button("Menu")
    screen.check_access()
    screen.button("Resign")
    screen.button("Rui resigns")
    screen.says("Rui resigned. Ola wins!")
    screen.button("Rematch")
    screen.says("Rui, you built the tower")


def test_a_game_survives_a_restart_of_the_server_and_is_listed(open_screen, own_server):
    screen = open_screen(webgl=False, url=own_server.url).sit(record=record(TOWER))
    view = play_flat(screen, screen.view(), "1a-a")
    own_server.kill()
    expect(screen.page.get_by_role("alert")).to_contain_text("No connection")
    own_server.start()
    expect(screen.page.get_by_role("alert")).to_be_empty()
    play_flat(screen, view, "2a-b")

    screen.home().check_access()
    screen.page.get_by_role("link", name="Stacko · Ola and Rui 2 moves").click()
    screen.says("Ola, take a red block or a 1.")


def test_an_unknown_table_says_so(open_screen):
    screen = open_screen()
    screen.page.goto(f"{screen.url}/#/table/nothing")
    expect(screen.page.get_by_role("status")).to_have_text("This game is not here. It may have been deleted.")
