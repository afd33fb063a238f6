"""The first screen: starting a game, choosing who plays, and opening a saved game."""

import json

import pytest
from playwright.sync_api import expect

import teeter
from tests.browser.hands_player import tower
from tests.browser.screens import HTTP
from tests.browser.stacko_player import dealt, record

TOWER = ["R1 R2 R3", "R1 R2 R3", "R4 G1 G2", "G3 G4 B1"]
FIRST_PAGE_BYTES = 400_000
PICTURE = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256))


def set_up(screen, game):
    screen.press(screen.page.locator(f"[data-game={game}]").get_by_role("button", name="Players and options"))


def pick(screen, *choices):
    for choice in choices:
        screen.press(screen.page.get_by_role("radio", name=choice, exact=True))


def looks(view):
    return [(player["animal"], player["colour"], player["help"]) for player in view["players"]]


def resign_and_rematch(screen):
    [table] = screen.page.evaluate("JSON.parse(localStorage['teeter.tables'])")
    for action, body in [("resign", {}), ("rematch", {"first": 1})]:
        address, token = f"{screen.url}/api/tables/{table['id']}/{action}", f"Bearer {table['token']}"
        HTTP.post(address, json=body, headers={"Authorization": token}).raise_for_status()


def upload(screen, name, data, kind="text/plain"):
    screen.page.locator("main.home > input[type=file]").set_input_files(
        {"name": name, "mimeType": kind, "buffer": data}
    )


@pytest.mark.parametrize(("button", "game"), [("Graj bez chwiania", "stacko"), ("Graj w Angles", "angles")])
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
    screen.press(page.get_by_text("More", exact=True))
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


def test_a_saved_game_opens_again_even_as_utf16(open_screen):
    screen = open_screen(webgl=False).sit(
        record=record(TOWER, ["1a-a", "2a-b"]), seats=[{"name": "Ola"}, {"bot": "easy"}]
    )
    screen.button("Menu")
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


@pytest.mark.parametrize("locale", ["en", "pl", "pt"])
def test_a_game_in_progress_and_both_play_buttons_are_in_view_on_a_small_phone(open_screen, locale):
    screen = open_screen("phone", locale=locale)
    seats = [{"name": name * 20, "bot": None, "open": False} for name in ("Al", "Bo")]
    players = [{"person": 0, "animal": "fox", "colour": "red"}, {"person": 1, "animal": "cat", "colour": "blue"}]
    seen = {"game": "stacko", "seats": seats, "players": players, "moves": 0, "over": False, "at": 0}
    screen.store("tables", [{"id": f"table{number}", "token": "secret", "seen": seen} for number in range(5)])
    page = screen.home().page
    expect(page.locator(".resume a").first.locator(".avatar")).to_have_count(2)
    expect(page.locator(".resume")).not_to_contain_text("0 jogada")
    for width, height in [(320, 568), (360, 640), (740, 340)]:
        page.set_viewport_size({"width": width, "height": height})
        for control in [page.locator(".resume a").first, *page.locator(".game .primary").all()]:
            expect(control).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_play_remembers_steady_and_playing_alone_is_one_tap_that_keeps_the_plan(open_screen):
    screen = open_screen().home()
    screen.button("Play without wobble")
    screen.settle()
    screen.home().button("Build high alone")
    view = screen.settle()
    assert (view["options"]["mode"], len(view["seats"])) == ("hands", 1)
    screen.home().button("Play Stacko")
    view = screen.settle()
    assert (view["options"]["mode"], len(view["seats"])) == ("steady", 2)


def test_play_is_busy_until_it_is_answered_and_its_error_stays_out_of_the_options(open_screen):
    screen = open_screen().home()
    page, held = screen.page, []
    page.route("**/api/tables", lambda route: held.append(route))
    play = page.get_by_role("button", name="Play Angles")
    with page.expect_request("**/api/tables"):
        play.dblclick()
    expect(play).to_have_attribute("aria-busy", "true")
    [request] = held
    request.fulfill(status=429, json={"reason": "too-many-requests", "message": "Too many requests."})
    expect(page.get_by_role("alert")).to_be_visible()
    expect(play).to_have_attribute("aria-busy", "false")
    set_up(screen, "angles")
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_players_are_remembered_for_both_games_and_a_helping_hand_is_switched_in_the_menu(open_screen):
    screen = open_screen("phone").home()
    page = screen.page
    set_up(screen, "stacko")
    expect(page.get_by_role("radio")).to_have_count(0)
    page.get_by_label("Name of player 1").fill("Mum")
    page.get_by_label("Who plays seat 2").select_option("person")
    page.get_by_label("Name of player 2").fill("Ola")
    screen.press(page.get_by_role("button", name="Pick an animal and a colour").last)
    expect(page.get_by_role("radio", name="Orange")).to_be_disabled()
    pick(screen, "Frog", "Pink")
    page.get_by_label("Helping hand").last.check()
    screen.check_access()
    screen.button("Start")
    assert looks(screen.settle()) == [("fox", "orange", False), ("frog", "pink", True)]
    expect(page.locator(".seats li").filter(has=page.get_by_label("Helping hand"))).to_contain_text("Ola")

    screen.button("Menu")
    screen.press(page.get_by_role("group", name="Helping hand").get_by_label("Mum"))
    page.wait_for_function("() => JSON.parse(localStorage['teeter.players'])[0].help")
    assert looks(screen.view())[0] == ("fox", "orange", True)
    expect(page.locator(".seats [aria-label='Helping hand']")).to_have_count(2)

    set_up(screen.home(), "stacko")
    expect(page.get_by_label("Helping hand").first).to_be_checked()
    screen.button("Remove player 1")
    expect(page.get_by_label("Name of player 1")).to_have_value("Ola")
    screen.button("Add a player")
    expect(page.get_by_label("Name of player 2")).to_have_value("Mum")
    screen.home().button("Play Angles")
    view = screen.settle()
    assert (view["seats"][0]["name"], looks(view)[0]) == ("Ola", ("frog", "pink", False))


def test_the_set_up_fits_a_phone_on_its_side_and_its_bot_keeps_its_colour(open_screen):
    screen = open_screen("phone", webgl=False).home()
    page = screen.page
    page.set_viewport_size({"width": 740, "height": 340})
    set_up(screen, "angles")
    for words in ("Add a player", "More", "Start"):
        expect(page.get_by_role("dialog").get_by_text(words, exact=True)).to_be_in_viewport(ratio=0.99)
    colour = page.locator(".person > .avatar > *").first.get_attribute("fill")
    screen.button("Start")
    expect(page.locator(".seats li").last.locator(".avatar > *").first).to_have_attribute("fill", colour)
    page.set_viewport_size({"width": 320, "height": 568})
    assert page.locator(".seats bdi").evaluate_all("names => names.every(n => n.scrollWidth <= n.clientWidth)")


def test_the_steady_game_that_is_offered_keeps_everyones_looks(open_screen):
    seats = [{"name": "Ola", "animal": "koala", "colour": "green"}, {"bot": "easy", "colour": "red"}]
    screen = open_screen(webgl=False).sit(record=tower(), seats=seats)
    first = screen.table_id
    screen.press(screen.page.locator(".hands-offer button").last)
    screen.page.wait_for_url(lambda url: first not in url)
    person, bot = looks(screen.settle())
    assert (person[:2], bot[1]) == (("koala", "green"), "red")


def test_choosing_by_hand_leaves_the_flat_view(open_screen):
    screen = open_screen()
    screen.store("flat", True)
    set_up(screen.home(), "stacko")
    screen.page.get_by_text("More", exact=True).click()
    expect(screen.page.get_by_role("dialog")).to_contain_text("turns the flat view off")
    pick(screen, "By hand")
    screen.button("Start")
    assert screen.settle()["options"]["mode"] == "hands"
    expect(screen.page.locator(".stage > canvas")).to_be_visible()


def test_without_3d_by_hand_is_not_offered_and_the_options_say_why(open_screen):
    screen = open_screen(webgl=False).sit(record=record(TOWER))
    screen.page.get_by_role("link", name="First screen").click()
    set_up(screen, "stacko")
    screen.page.get_by_text("More", exact=True).click()
    expect(screen.page.get_by_role("dialog")).to_contain_text("this device cannot show it")
    expect(screen.page.get_by_role("radio", name="By hand")).to_have_count(0)


def test_a_saved_game_keeps_the_clock_the_owed_block_the_bots_and_the_looks(open_screen):
    seats = [{"name": "Ola", "animal": "koala", "colour": "green", "help": True}, {"bot": "easy", "colour": "red"}]
    screen = open_screen(webgl=False).sit(record=tower(), seats=seats, clock=180, turn={"drawn": "2a"})
    before = screen.view()
    screen.button("Menu")
    with screen.page.expect_download() as download:
        screen.button("Save the game")
    upload(screen.home(), "game.json", download.value.path().read_bytes())
    after = screen.settle()
    assert after["id"] != before["id"]
    assert (after["seats"], after["players"], after["board"]) == (before["seats"], before["players"], before["board"])
    assert (after["clock"]["seconds"], after["board"]["hands"]["drawn"]) == (180, "2a")


def test_a_file_that_is_no_saved_game_is_told_apart(open_screen):
    screen = open_screen().home()
    backup = json.dumps({"format": "Teeter backup 1", "values": {}, "rows": {}})
    for name, data, kind, sentence in [
        ("cat.png", PICTURE, "image/png", "cat.png is a picture, not a saved game."),
        ("notes.zip", b"PK\x03\x04\xff", "application/zip", "notes.zip is not a saved game."),
        ("all.json", backup.encode("utf-16"), "application/json", "all.json is a Teeter backup, not one game."),
    ]:
        upload(screen, name, data, kind)
        expect(screen.page.get_by_role("alert")).to_contain_text(sentence)
    screen.page.get_by_role("button", name="Backup", exact=True).click()
    picture = {"name": "cat.png", "mimeType": "image/png", "buffer": PICTURE}
    screen.page.locator("dialog input[type=file]").set_input_files(picture)
    expect(screen.page.get_by_role("dialog")).to_contain_text("This file is not a Teeter backup.")


def test_an_earlier_game_has_its_own_building_plan(open_screen):
    game = teeter.new("angles", players=2, seed=1)
    screen = open_screen(webgl=False).sit(record=game.play(game.legal_moves()[0]).record())
    resign_and_rematch(screen)
    screen.page.goto(f"{screen.url}/#/table/{screen.table_id}/game/1")
    expect(screen.page.locator(".prompt.ended")).to_be_visible()
    screen.button("Menu")
    screen.page.get_by_role("dialog").get_by_role("link", name="Building plan").click()
    with screen.page.expect_download() as download:
        screen.page.locator("main .primary").first.click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_the_menu_leads_to_earlier_games_and_namesakes_keep_their_numbers(open_screen):
    seats = [{"name": "Mira"}, {"name": "Mira"}]
    screen = open_screen(webgl=False).sit(record=record(TOWER, ["1a-a"]), seats=seats)
    page = screen.page
    resign_and_rematch(screen)
    expect(page.locator(".seats bdi")).to_have_text(["Mira 2", "Mira 1"])
    screen.button("Menu")
    page.get_by_role("link", name="Game 1").click()
    expect(page.locator(".seats bdi")).to_have_text(["Mira 1", "Mira 2"])
    screen.button("Menu")
    with page.expect_download() as download:
        screen.button("Save the game")
    assert teeter.load(download.value.path()).record()["moves"] == ["1a-a"]
