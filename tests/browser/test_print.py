"""The page gives every kind of file."""

import json

import httpx
from playwright.sync_api import expect

import teeter
from teeter.learn.course import LESSONS, Switches
from teeter.printing.kit import kit
from teeter.printing.plan import plan
from teeter.printing.stl import block_stl
from teeter.printing.worksheet import worksheet
from tests.printing.reading import read


def test_each_thing_is_downloaded_as_it_was_set(open_screen, tmp_path):
    screen = open_screen("phone", webgl=False, locale="pl-PL")
    page = screen.page
    page.goto(f"{screen.url}/#/print")

    def saved(action):
        with page.expect_download() as download:
            action()
        expect(page.get_by_text(f"Gotowe: {download.value.suggested_filename}")).to_be_visible()
        return download.value.path().read_bytes()

    page.get_by_label("Letter").check(force=True)
    page.get_by_label("Krawędź sześcianu").first.fill("25.4")
    assert saved(lambda: screen.button("Pobierz zestaw")) == kit("pl", "letter", 25.4)
    expect(page.get_by_label("Krawędź sześcianu").last).to_have_value("20")
    page.get_by_label("Krawędź sześcianu").last.fill("50")
    assert saved(lambda: screen.button("Pobierz plik STL")) == block_stl(50)
    expect(page.get_by_label("Krawędź sześcianu").first).to_have_value("25.4")

    page.route("**/api/print/kit*", lambda route: route.abort(), times=1)
    screen.button("Pobierz zestaw")
    expect(page.get_by_role("alert")).to_contain_text("Brak połączenia, więc plik nie powstał")
    assert saved(lambda: screen.button("Pobierz zestaw")) == kit("pl", "letter", 25.4)

    sheets = page.get_by_role("form", name="Karty pracy")
    sheets.get_by_role("checkbox").first.uncheck()
    screen.press(sheets.get_by_text("Więcej ustawień"))
    sheets.get_by_label("Liczba zadań").fill("2")
    sheets.get_by_label("Tylko płaskie karty").check()
    sheets.get_by_label("Numer zestawu").fill("12")
    expected = worksheet(12, "pl", "letter", LESSONS[1:], 1, Switches(flat=True, tasks=2))
    assert saved(lambda: screen.button("Pobierz karty pracy")) == expected

    assert "24 bloki" in read(saved(lambda: screen.button("Pobierz wieżę doskonałą")))[0].text
    game, file = teeter.new("angles", seed=1, hand="pile"), tmp_path / "game.json"
    file.write_text(json.dumps(game.record()))
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("nie położono jeszcze")
    screen.check_access()
    game = game.play(game.legal_moves()[0])
    file.write_text(json.dumps(game.record()))
    expected = plan(game.view(None), "pl", "letter")
    assert saved(lambda: page.locator("input[type=file]").set_input_files(file)) == expected

    table = httpx.post(f"{screen.server_url}/api/tables", json={"record": game.record()}, timeout=30).json()
    page.goto(f"{screen.url}/#/print/plan/{table['id']}")
    assert saved(lambda: screen.button("Pobierz plan")) == expected
    screen.check_access()
