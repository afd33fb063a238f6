"""A pupil who meets a replaced card, a wrong code or a damaged link, in a class whose language is not the device's."""

import re

import httpx
from playwright.sync_api import expect

from teeter.service.memory import MemoryStore
from tests.browser import learner
from tests.browser.classroom import Tablet, paste, type_code
from tests.service.school import School

WORK = {"lessons": ["naming"], "switches": {"tasks": 2}, "pairs": {}}


def test_an_answer_outlasts_a_replaced_card_and_the_class_only_lends_its_language(open_screen, server):
    made = httpx.post(f"{server.url}/api/rosters", json={"pupils": 1, "language": "pl"}).json()
    room, key = f"{server.url}/api/classes/{made['id']}", {"Authorization": f"Bearer {made['token']}"}

    def teacher(path, **body):
        return httpx.post(f"{room}/{path}", json=body, headers=key).json()["roster"]["pupils"]

    fox = teacher("assignments", number=1, work=WORK, give=True)[0]["card"]
    screen = open_screen("phone", webgl=False)
    page, me = screen.page, screen.page.locator(".pupil-me")
    screen.home().page.get_by_label("Table, class or card code").fill(fox.lower())
    screen.button("Join")
    expect(me).to_contain_text("Lisek 1")
    expect(page).to_have_url(re.compile("#/class$"))
    screen.check_access()

    learner.open_lesson(screen, "naming")
    page.route("**/answers", lambda route: route.abort())
    Tablet(screen).answer()
    expect(me).to_have_attribute("data-unsent", "1")
    fox = teacher("pupils/1/card")[0]["card"]
    page.unroute("**/answers")
    expect(page.get_by_role("alert")).to_contain_text("Twoja karta już nie działa")
    screen.check_access()
    type_code(page, fox)
    expect(me).to_have_attribute("data-unsent", "0")
    pupils = httpx.get(f"{room}/overview", headers=key).json()["roster"]["pupils"]
    assert pupils[0]["figures"]["tally"]["score"] == {"tasks": 1, "right": 1}

    screen.press(page.locator("[data-lesson=pairs]"))
    type_code(page, fox)
    expect(page.get_by_role("alert")).to_contain_text("To twoja karta")

    page.goto(f"{screen.url}/#/class/{made['id']}")
    type_code(page, fox)
    expect(me).to_contain_text("Lisek 1")
    screen.press(page.locator(".section > header a"))
    expect(page.locator("html")).to_have_attribute("lang", "en")
    screen.press(page.get_by_role("link", name="My class"))
    expect(me).to_contain_text("Lisek 1")


def test_with_no_server_the_card_may_come_before_the_work(open_device):
    school = School(MemoryStore(), work=WORK)
    link = school.roster()["link"]
    screen = open_device()
    page, me = screen.page, screen.page.locator(".pupil-me")
    page.goto(f"{screen.url}#/class/work/{link[:-3]}")
    expect(page.get_by_role("alert")).to_contain_text("broken or cut short")
    type_code(page, school.pupil(2)["card"])
    expect(page.get_by_role("heading", name="Now scan")).to_be_visible()
    paste(page, f"{screen.url}#/class/work/{link}")
    expect(me).to_contain_text("Sowa 2")

    page.goto(f"{screen.url}#/class/work/{link}")
    type_code(page, "BBBB BBBB BBBA")
    expect(page.get_by_role("alert")).to_contain_text("z innej klasy")
