"""A pupil's screens, with a server and with links."""

import re

import httpx
from playwright.sync_api import expect

from teeter.learn.course import Switches
from teeter.service.memory import MemoryStore
from tests.browser import learner
from tests.service.school import School

WORK = {"lessons": ["naming"], "switches": {"tasks": 2}, "check": True, "pairs": {}}


def type_code(page, code):
    page.locator(".pupil-entrance input[type=text]").fill(code)
    page.keyboard.press("Enter")


def solve(screen):
    task = learner.current_task(screen, Switches(tasks=2))
    learner.answer(screen, task, task.solution)
    learner.go_on(screen)


def test_two_pupils_share_a_tablet_and_lose_no_answer(open_screen, server):
    made = httpx.post(f"{server.url}/api/rosters", json={"pupils": 2, "language": "pl"}).json()
    room, key = f"{server.url}/api/classes/{made['id']}", {"Authorization": f"Bearer {made['token']}"}

    def teacher(path, **body):
        return httpx.post(f"{room}/{path}", json=body, headers=key).json()["roster"]["pupils"]

    fox, owl = (pupil["card"] for pupil in teacher("assignments", number=1, work=WORK, give=True))
    screen = open_screen("phone", webgl=False)
    page, me = screen.page, screen.page.locator(".pupil-me")
    screen.home().page.get_by_label("Table, class or card code").fill(fox.lower())
    screen.button("Join")
    expect(me).to_contain_text("Lisek 1")
    expect(page).to_have_url(re.compile("#/class$"))
    screen.check_access()

    learner.open_lesson(screen, "naming")
    page.route("**/answers", lambda route: route.abort())
    solve(screen)
    page.reload()
    solve(screen)
    expect(me).to_have_attribute("data-unsent", "2")
    fox = teacher("pupils/1/card")[0]["card"]
    page.unroute("**/answers")
    expect(page.get_by_role("alert")).to_contain_text("Twoja karta już nie działa")
    screen.check_access()
    type_code(page, fox)
    expect(me).to_have_attribute("data-unsent", "0")
    pupils = httpx.get(f"{room}/overview", headers=key).json()["roster"]["pupils"]
    assert pupils[0]["figures"]["tally"]["score"] == {"tasks": 2, "right": 2}

    screen.press(page.locator("[data-lesson=pairs]"))
    type_code(page, fox)
    expect(page.get_by_role("alert")).to_contain_text("To twoja karta")
    type_code(page, owl)
    expect(page.get_by_text("Sowa 2").first).to_be_attached()

    page.goto(f"{screen.url}/#/class/{made['id']}")
    type_code(page, owl)
    expect(me).to_contain_text("Sowa 2")
    expect(page.locator("[data-finished]")).to_have_count(0)
    screen.press(page.locator(".section > header a"))
    expect(page.locator("html")).to_have_attribute("lang", "en")
    screen.press(page.get_by_role("link", name="My class"))
    expect(me).to_contain_text("Sowa 2")


def test_a_pupil_with_no_server_hands_in(open_device):
    school = School(MemoryStore(), work=WORK)
    link = school.roster()["link"]
    screen = open_device()
    page, me = screen.page, screen.page.locator(".pupil-me")
    page.goto(f"{screen.url}#/class/work/{link[:-3]}")
    expect(page.get_by_role("alert")).to_contain_text("broken or cut short")
    type_code(page, school.pupil(2)["card"])
    expect(page.get_by_role("heading", name="Now scan")).to_be_visible()
    page.locator(".scanner textarea").fill(f"{screen.url}#/class/work/{link}")
    screen.button("Read it")
    expect(me).to_contain_text("Sowa 2")
    learner.open_lesson(screen, "naming")
    solve(screen)

    page.goto(f"{screen.url}#/class/work/{link}")
    type_code(page, "BBBB BBBB BBBA")
    expect(page.get_by_role("alert")).to_contain_text("z innej klasy")
    type_code(page, school.pupil(2)["card"])
    expect(me).to_have_attribute("data-unsent", "1")
    screen.button("Oddaj pracę")
    handed = page.get_by_label("Link z twoimi odpowiedziami").input_value().partition("#/teach/in/")[2]
    assert school.teaching.take_hand_in(*school.key, {"link": handed})["added"] == 1
    screen.button("Nauczyciel już to ma")
    expect(me).to_have_attribute("data-unsent", "0")
