"""What both games share: the first screen, the table's frame, records and languages."""

import json

import pytest
from playwright.sync_api import expect

import teeter
from tests.browser.stacko_player import dealt, play_flat, record

TOWER = ["R1 R2 R3", "R1 R2 R3", "R4 G1 G2", "G3 G4 B1"]
FIRST_PAGE_BYTES = 400_000


@pytest.mark.parametrize(("button", "game"), [("Graj spokojnie", "stacko"), ("Graj w Angles", "angles")])
def test_one_tap_starts_a_game_within_the_size_budget_and_from_one_origin(open_screen, button, game):
    screen = open_screen("phone", locale="pl")
    requests = []
    screen.page.on("requestfinished", lambda request: requests.append(request))
    screen.home().check_access()
    screen.button(button)
    assert screen.settle()["game"] == game
    assert all(request.url.startswith(screen.url) for request in requests)
    assert 100_000 < sum(request.sizes()["responseBodySize"] for request in requests) < FIRST_PAGE_BYTES


def test_ten_seats_and_a_choice_of_builder(open_screen):
    screen = open_screen("phone").home()
    page = screen.page
    screen.press(page.get_by_role("button", name="Players and options").first)
    for _ in range(8):
        screen.button("Add a player")
    expect(page.get_by_role("button", name="Add a player")).to_be_disabled()
    name = '<img src=x onerror="throw 1"> {demand}'
    page.get_by_label("Name of player 4").fill(name)
    page.get_by_label("Who builds and starts").select_option(label=name)
    screen.check_access()
    screen.press(page.get_by_role("radio", name="Steady"))
    screen.button("Start")
    seats = screen.settle()["seats"]
    assert (len(seats), seats[0]["name"], seats[8]["bot"]) == (10, name, "easy")
    screen.says(f"{name}, you built the tower")


@pytest.mark.parametrize("game", [0, 1])
def test_the_rules_pages(open_screen, game):
    screen = open_screen("phone").home()
    screen.press(screen.page.get_by_role("button", name="Rules").nth(game))
    expect(screen.page.get_by_role("dialog")).to_contain_text("Rulings")
    screen.check_access()


def test_the_language_comes_from_the_browser_and_a_choice_is_kept(open_screen):
    screen = open_screen(locale="pt-BR").home()
    expect(screen.page.locator("html")).to_have_attribute("lang", "pt-BR")
    screen.page.get_by_label("Idioma").select_option("pl")
    expect(screen.page.get_by_role("button", name="Graj w Stacko")).to_be_visible()
    screen.page.reload()
    expect(screen.page.locator("html")).to_have_attribute("lang", "pl")


def test_stepping_back_taking_back_resigning_and_a_rematch(open_screen):
    screen = open_screen(webgl=False).sit(record=record(TOWER, ["1a-a", "2a-b"]))
    expect(screen.page.get_by_role("navigation", name="Moves")).to_have_count(0)
    screen.button("Menu")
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


def upload(screen, name, data):
    screen.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_saved_game_opens_again_even_as_utf16(open_screen):
    screen = open_screen(webgl=False).sit(
        record=record(TOWER, ["1a-a", "2a-b"]), seats=[{"name": "Ola"}, {"bot": "easy"}]
    )
    screen.button("Menu")
    expect(screen.page.get_by_role("dialog")).to_contain_text("2. Easy bot red 1 2a-b")
    with screen.page.expect_download() as download:
        screen.button("Save the game")
    saved = teeter.load(download.value.path()).record()
    upload(screen.home(), "game.json", json.dumps(saved, indent=2).replace("\n", "\r\n").encode("utf-16"))
    view = screen.settle()
    assert (view["moves"], [seat["bot"] for seat in view["seats"]]) == (["1a-a", "2a-b"], [None, "easy"])


def test_a_file_of_several_games_offers_a_choice(open_screen):
    screen = open_screen(webgl=False).home()
    upload(screen, "games.jsonl", f"{json.dumps(dealt(1))}\n{json.dumps(record(TOWER, ['1a-a']))}\n".encode())
    screen.button("2. Stacko")
    assert screen.settle()["moves"] == ["1a-a"]


def test_a_bad_file_is_named_with_its_place(open_screen):
    screen = open_screen().home()
    upload(screen, "<b>.json", json.dumps(record(TOWER, ["1a-a", "4a-b"])).encode())
    expect(screen.page.get_by_role("alert")).to_contain_text("<b>.json")
    expect(screen.page.get_by_role("alert")).to_contain_text("too-high")


def test_an_unknown_table_says_so(open_screen):
    screen = open_screen()
    screen.page.goto(f"{screen.url}/#/table/nothing")
    expect(screen.page.get_by_role("status")).to_have_text("This game is not here. It may have been deleted.")
