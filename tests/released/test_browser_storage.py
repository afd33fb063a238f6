"""Today's page shows everything that a release's page left in the browser's storage."""

import json
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser import learner
from tests.browser.test_course import VOICE
from tests.released.data import assert_kept, read, serving


@pytest.fixture(scope="module")
def http(release, tmp_path_factory, searches):
    with serving(release / "browser.sql", tmp_path_factory.mktemp("released")) as http:
        yield http


@pytest.fixture
def stored(release):
    return {key.removeprefix("teeter."): json.loads(text) for key, text in read(release, "storage")}


@pytest.fixture
def screen(open_screen, http, release):
    """The first screen, with the release's storage. It opens in the stored language, and is then set to English."""
    screen = open_screen(url=str(http.base_url))
    page = screen.page
    page.add_init_script(VOICE)
    page.goto(f"{screen.url}/healthz")
    page.evaluate("items => items.forEach(item => localStorage.setItem(...item))", read(release, "storage"))
    screen.home()
    expect(page.locator("html")).to_have_attribute("lang", "pl")
    page.get_by_label("Język").select_option("en")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    return screen


def resume(screen, name):
    screen.home().press(screen.page.get_by_role("link", name=name))


def exported(screen, button):
    with screen.page.expect_download() as download:
        screen.button(button)
    return json.loads(download.value.path().read_text(encoding="utf-8"))


def test_the_games_and_the_preferences_are_there(screen):
    page = screen.page
    expect(page.locator(".resume section li")).to_have_count(4)
    expect(page.locator(".resume summary")).to_have_text("Finished games (1)")
    expect(page.get_by_role("button", name="Play Stacko")).to_contain_text("Łucja 🦊 and Rui")
    expect(page.get_by_role("button", name="Play Angles")).to_contain_text("João and Rui")
    screen.button("Turn sound on")
    for index, choices in enumerate([["Symbols too"], ["By the book", "In a pile"]]):
        screen.press(page.get_by_role("button", name="Players and options").nth(index))
        screen.press(page.get_by_text("More", exact=True))
        for choice in choices:
            expect(page.get_by_role("radio", name=choice)).to_be_checked()
        page.keyboard.press("Escape")

    resume(screen, "Angles · Ana 22 moves")
    expect(page.get_by_label("Perfect tower?")).to_be_checked()
    screen.button("Everyone's cards")
    expect(page.get_by_role("button", name="Read cards aloud")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    # The release switched tips off after any game. They come back once, for the first game by the book.
    screen.button("Menu")
    expect(page.get_by_label("Show tips")).to_be_checked()
    page.keyboard.press("Escape")

    resume(screen, "Stacko · Ola")
    expect(page.locator(".stacko-height")).to_contain_text("Your best: 6")
    screen.button("Menu")
    expect(page.get_by_label("Flat view, without 3D")).to_be_checked()
    expect(page.get_by_label("Show tips")).not_to_be_checked()


def test_an_unsent_move_and_an_unanswered_join_are_completed(screen, http, stored):
    page = screen.page
    resume(screen, "Stacko · Inês and Bo")
    screen.says("Bo, take")
    assert screen.view()["moves"] == ["1a-a"]

    with page.expect_response("**/join") as joined:
        page.goto(f"{screen.url}/#/table/{stored['joining']['id']}")
    assert joined.value.json()["seat"] == 1
    screen.settle()
    expect(screen.home().page.get_by_role("link", name="Angles · Łucja 🦊 and Zoë")).to_be_visible()

    table = http.post("/api/tables", json={"game": "stacko", "seats": [{"name": "Ada"}, {"open": True}]}).json()
    page.goto(f"{screen.url}/#/table/{table['id']}")
    expect(page.get_by_label("Your name")).to_have_value("Zoë")


def test_the_course_and_the_puzzles_keep_their_progress(screen, release, stored):
    page, exports = screen.page, dict(read(release, "exports"))
    page.clock.set_fixed_time(datetime(2026, 12, 22, 18))
    page.goto(f"{screen.url}/#/learn")
    expect(page.locator("[data-finished]")).to_have_count(1)
    screen.press(page.locator(".learn-options summary"))
    expect(page.get_by_label("Flat cards only")).to_be_checked()
    expect(page.locator(".learn-options select")).to_have_value("2")
    assert_kept(exports["course"], exported(screen, "Export progress"))
    learner.open_lesson(screen, "naming")
    expect(page.locator(".learn-task")).to_have_attribute("data-seed", exports["next seed"])

    page.goto(f"{screen.url}/#/puzzles")
    expect(page.locator(".puzzle-streak")).to_have_text("Streak: 1 day")
    assert_kept(exports["puzzles"], exported(screen, "Export"))
    with page.expect_response("**/stacko-2-7/moves") as judged:
        page.goto(f"{screen.url}/#/puzzles/stacko-2-7")
    assert judged.value.json()["positions"][0]["moves"][-1:] == stored["puzzle-goes"][0]["moves"]


def test_a_teacher_and_a_pupil_go_on_with_their_class(screen, stored):
    page, [room] = screen.page, stored["classes.taught"]
    page.goto(f"{screen.url}/#/teach/{room['id']}")
    page.get_by_role("button", name="New assignment").click()
    expect(page.locator(".class-lessons :checked")).to_have_value("naming")
    expect(page.get_by_label("Tasks in a lesson")).to_have_value("2")

    page.goto(f"{screen.url}/#/class/{room['id']}")
    expect(page.locator(".pupil-me")).to_contain_text("Fox 1")
    expect(page.locator(".pupil-me")).to_have_attribute("data-unsent", "0")
    page.goto(f"{screen.url}/#/teach/{room['id']}/pupils")
    expect(page.get_by_label("Name of Fox 1")).to_have_value("Małgosia")
    page.get_by_role("link", name="Results").click()
    expect(page.locator("[data-pupil='1']")).to_contain_text("1 of 2")
