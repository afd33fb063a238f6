"""Uses the page in Chromium until its storage holds a key of every kind."""

import json
import os
import shutil
from datetime import datetime

from playwright.sync_api import expect, sync_playwright

from teeter.learn.course import LESSONS, Switches
from tests.browser import angles_player, hands_player, learner, stacko_player
from tests.browser.screens import PATIENCE_MS, SIZES, Screen
from tests.browser.test_course import VOICE
from tests.browser.test_page import TOWER, upload
from tests.browser.test_puzzles import Solver
from tests.released.data import send
from tests.released.make.exchanges import OPEN, PEOPLE, post


def use_page(http):
    """Gives the browser's storage, and what the page exported and showed."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=os.environ.get("TEETER_CHROMIUM") or shutil.which("chromium"),
            args=["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
        )
        context = chromium.new_context(**SIZES["desktop"], locale="en-GB", reduced_motion="reduce")
        context.add_init_script(VOICE)
        screen = Screen(context, str(http.base_url), touch=False)
        build_alone(screen)
        set_up_games(screen)
        exports = take_lessons(screen)
        teach(screen)
        lose_answers(screen, http)
        exports["puzzles"] = solve_puzzles(screen)
        screen.home().button("Mute")
        screen.page.get_by_label("Language").select_option("pl")
        expect(screen.page.locator("html")).to_have_attribute("lang", "pl")
        return screen.page.evaluate("({...localStorage})"), exports


def open_record(screen, record):
    upload(screen.home(), "game.json", json.dumps(record).encode())
    return screen.settle()


def exported(screen, button):
    with screen.page.expect_download() as download:
        screen.button(button)
    return json.loads(download.value.path().read_text(encoding="utf-8"))


def leave(screen, key, text):
    """Closes the page in the middle of a request, once the page has stored it."""
    screen.page.wait_for_function("([key, text]) => localStorage[key]?.includes(text)", arg=[f"teeter.{key}", text])
    screen.page.goto("about:blank")
    screen.page.unroute_all(behavior="ignoreErrors")


def build_alone(screen):
    # WebGL is drawn in software, so a small window is much faster.
    screen.page.set_viewport_size({"width": 360, "height": 560})
    open_record(screen, hands_player.tower(levels=5, players=["Ola"]))
    hands = hands_player.Hands(screen)
    hands.take("2a")
    screen.button("Take back")
    hands.after(0)
    screen.button("Hide tips")
    screen.button("Menu")
    screen.page.get_by_label("Flat view, without 3D").check()
    screen.page.keyboard.press("Escape")
    screen.page.set_viewport_size(SIZES["desktop"]["viewport"])


def set_up_games(screen):
    page = screen.page
    for index, (name, choices) in enumerate([("Łucja 🦊", ["Symbols too"]), ("João", ["By the book", "In a pile"])]):
        screen.home().press(page.get_by_role("button", name="Players and options").nth(index))
        page.get_by_label("Name of player 1").fill(name)
        page.get_by_label("Who plays seat 2").select_option("person")
        page.get_by_label("Name of player 2").fill("Rui")
        for choice in choices:
            screen.press(page.get_by_role("radio", name=choice))
        screen.button("Start")
        screen.settle()
    for button in ("Hide tips", "Read cards aloud", "Menu", "Resign", "Rui resigns"):
        screen.button(button)
    screen.says("resigned")
    open_record(screen, angles_player.record(" ".join(angles_player.PERFECT.split()[:22])))
    page.get_by_label("Perfect tower?").check()


def solve_task(screen, switches, slip=False):
    task = learner.current_task(screen, switches)
    if slip:
        learner.answer(screen, task, task.solution[::-1])
    learner.answer(screen, task, task.solution)
    learner.go_on(screen)


def take_lessons(screen):
    page = screen.page
    page.goto(f"{screen.url}/#/learn")
    screen.press(page.locator(".learn-options summary"))
    page.get_by_label("Flat cards only").check()
    page.locator(".learn-options select").select_option("2")
    for lesson, slips in (("compass", [False, False]), ("naming", [True])):
        learner.open_lesson(screen, lesson)
        for slip in slips:
            solve_task(screen, Switches(flat=True, tasks=2), slip)
        page.goto(f"{screen.url}/#/learn")
    progress = exported(screen, "Export progress")
    learner.open_lesson(screen, "naming")
    return {"course": progress, "next seed": page.locator(".learn-task").get_attribute("data-seed")}


def teach(screen):
    """The teacher's browser is also a pupil's, whose last answer never reaches the server."""
    page = screen.page
    page.goto(f"{screen.url}/#/teach")
    for lesson in LESSONS:
        page.locator(f".class-lessons [value={lesson}]").set_checked(lesson == "naming")
    page.get_by_label("Tasks in each lesson").select_option("2")
    screen.button("Start the class")
    link = page.get_by_label("Link for the class").input_value()
    page.get_by_role("link", name="Results").click()
    results = page.url
    page.goto(link)
    screen.press(page.locator(".class-door .primary"))
    learner.open_lesson(screen, "naming")
    solve_task(screen, Switches(tasks=2), slip=True)
    expect(page.locator(".class-me")).to_have_attribute("data-unsent", "0")
    page.route("**/attempts", lambda route: route.abort())
    solve_task(screen, Switches(tasks=2))
    page.goto(results)
    page.get_by_label("Your label for Fox 1").fill("Małgosia")
    leave(screen, "classes.taught", "Małgosia")


def lose_answers(screen, http):
    """A move that never reaches the server, and a join whose answer never comes back."""
    page = screen.page
    view = open_record(screen, stacko_player.record(TOWER, players=["Inês", "Bo"]))
    page.route("**/moves", lambda route: route.abort())
    stacko_player.press_flat(screen, view, "1a-a")
    leave(screen, "outbox", "1a-a")

    table = send(http, post("/api/tables", None, {"game": "angles", "seats": [PEOPLE[0], OPEN]}))["answer"]
    page.route("**/join", lambda route: (route.fetch(), route.abort()))
    page.goto(f"{screen.url}/#/table/{table['id']}")
    page.get_by_label("Your name").fill("Zoë")
    with page.expect_event("requestfailed"):
        screen.button("Take a seat")
    leave(screen, "joining", "Zoë")


def solve_puzzles(screen):
    screen.page.clock.set_fixed_time(datetime(2026, 12, 22, 12))
    Solver(screen, "daily-2026-12-22").solve()
    screen.home()
    solver = Solver(screen, "stacko-2-7")
    solver.play(solver.puzzle.solution[0])
    screen.page.goto(f"{screen.url}/#/puzzles")
    return exported(screen, "Export")
