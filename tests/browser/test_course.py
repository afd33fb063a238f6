"""The course at `#/learn`: every lesson is finished, by touch, by mouse in 3D and by keyboard."""

import json
from dataclasses import asdict
from itertools import pairwise
from time import time

from playwright.sync_api import expect

from teeter.learn.course import LESSONS, Switches
from tests.browser.learner import OPPOSITE, answer, current_task, do_fixed_task, go_on, keys_between, open_lesson, put
from tests.browser.screens import HTTP, Screen

VOICE = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voice = { lang: "en-GB", localService: true };
const synthesis = { getVoices: () => [voice], cancel() {}, speak: ({ text }) => said.push(text) };
Object.defineProperty(window, "speechSynthesis", { value: synthesis });
"""


def begin(screen, **switches):
    screen.store("learn.switches", asdict(chosen := Switches(**switches)))
    screen.store("learn.seed", 5)
    screen.page.goto(f"{screen.url}/#/learn")
    return chosen


def stored_attempts(page):
    return json.loads(page.evaluate("localStorage['teeter.learn.attempts']"))


def leave(screen):
    expect(screen.page.locator(".learn-end")).to_contain_text("Well done!")
    screen.press(screen.page.get_by_role("button", name="All lessons").first)


def test_every_lesson_is_finished_by_touch_then_exported_erased_and_loaded(open_screen):
    screen = open_screen("phone", webgl=False)
    page, switches = screen.page, begin(screen, tasks=1)
    for lesson in LESSONS:
        open_lesson(screen, lesson)
        task = current_task(screen, switches)
        if lesson == "stand":
            answer(screen, task, next(move for move in task.choices if move != task.solution))
            expect(page.locator(".learn-wrong")).to_contain_text("The block tips off")
        if lesson == "views":
            answer(screen, task, "EN@a1.1 WS@d2.1")
            expect(page.locator("[data-differs]").first).to_be_visible()
        if lesson in ("compass", "naming", "stand", "views"):
            screen.check_access()
        answer(screen, task, task.solution)
        go_on(screen)
        leave(screen)
    page.reload()
    expect(page.locator("[data-finished]")).to_have_count(len(LESSONS))
    screen.check_access()

    with page.expect_download() as download:
        screen.button("Export progress")
    attempts = json.loads(download.value.path().read_text())["attempts"]
    assert [each["lesson"] for each in attempts if not each["mistake"]] == list(LESSONS)
    assert [each["mistake"] for each in attempts if each["mistake"]] == ["overhang", "outline"]
    screen.button("Erase progress")
    screen.button("Yes, erase")
    expect(page.locator("[data-finished]")).to_have_count(0)
    assert page.evaluate("localStorage['teeter.learn.attempts']") == "[]"

    def load(content):
        page.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": content})

    page.locator(".learn-options summary").click()
    page.get_by_label("Tasks in a lesson").select_option("8")
    saved = download.value.path().read_bytes()
    load(saved[:-20])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    for news in ("New answers: 10.", "no new answers"):
        load(saved)
        expect(page.locator(".learn-keeping [role=status]")).to_contain_text(news)
        expect(page.locator("[data-finished]")).to_have_count(len(LESSONS))
    assert stored_attempts(page) == attempts


def test_a_mistake_gets_a_retry_then_a_hint_and_outlives_a_reload_and_a_cut(open_screen):
    screen = open_screen(webgl=False)
    page = screen.page
    page.add_init_script(VOICE)
    switches = begin(screen, tasks=1, compass=False, fixed_camera=True)
    open_lesson(screen, "words")
    task = current_task(screen, switches)
    long, short = task.solution
    expect(page.locator(".learn-stage :is(text, button)")).to_have_count(0)
    screen.button("Read aloud")
    assert page.evaluate("said")[0].endswith(page.locator(".learn-figure").get_attribute("aria-label"))

    answer(screen, task, long + OPPOSITE[short])
    for _ in range(2):
        expect(page.locator(".learn-wrong")).to_contain_text("One direction reversed. The long edge is right.")
        expect(page.locator(".learn-differs")).to_have_count(1)
        expect(page.locator(".learn-help")).to_have_count(0)
        assert current_task(screen, switches) == task
        page.reload()
    answer(screen, task, short + long)
    expect(page.locator(".learn-wrong")).to_contain_text("Edges swapped")
    expect(page.locator("[data-help=hint]")).to_contain_text("The long edge goes")
    screen.check_access()
    answer(screen, task, OPPOSITE[short] + OPPOSITE[long])
    expect(page.locator("[data-help=solution]")).to_be_visible()
    for _ in keys_between(OPPOSITE[short] + OPPOSITE[long], task.solution):
        page.locator(".turn-pad [data-hinted]").click()

    page.context.set_offline(True)
    screen.button("Check")
    expect(page.get_by_role("alert")).to_contain_text("Nothing is lost")
    page.context.set_offline(False)
    go_on(screen)
    attempts = stored_attempts(page)
    assert [(each["try"], each["mistake"]) for each in attempts] == [*enumerate(["reversed", "swapped", "axis", None])]


def test_two_tabs_a_cut_link_and_new_options_lose_no_answer(open_screen):
    screen = open_screen(webgl=False)
    page, switches = screen.page, begin(screen, tasks=3)
    open_lesson(screen, "naming")
    other = Screen(page.context, screen.url, touch=False)
    other.page.goto(f"{screen.url}/#/learn")
    open_lesson(other, "naming")
    # A tab in the background draws one frame a second, and a click waits for two.
    page.bring_to_front()
    task = current_task(screen, switches)
    answer(screen, task, task.solution)
    go_on(screen)
    expect(other.page.locator(".learn-task")).to_have_attribute("data-number", "1")

    task = current_task(screen, switches)
    long, short = task.solution
    page.context.set_offline(True)
    for tab, wrong in ((other, OPPOSITE[long] + short), (screen, short + long)):
        tab.page.bring_to_front()
        put(tab, task, wrong)
        tab.button("Check")
        expect(tab.page.get_by_role("alert")).to_contain_text("Nothing is lost")
    screen.button("All lessons")
    page.locator(".learn-options summary").click()
    page.get_by_label("Tasks in a lesson").select_option("2")
    page.get_by_label("Show the compass").uncheck()
    page.locator("[data-lesson=naming]").click()
    page.context.set_offline(False)
    for tab in (screen, other):
        expect(tab.page.locator(".learn-task")).to_have_attribute("data-tried", "2")
    for _ in range(2):
        task = current_task(screen, switches)
        answer(screen, task, task.solution)
        go_on(screen)
    for tab in (screen, other):
        expect(tab.page.locator(".learn-end")).to_contain_text("Right first time: 2 of 3.")
    attempts = stored_attempts(page)
    assert [(each["number"], each["try"]) for each in attempts] == [(0, 0), (1, 0), (1, 1), (1, 2), (2, 0)]
    assert {each["mistake"] for each in attempts} == {None, "swapped", "reversed"}
    assert all(each["switches"] == asdict(switches) and abs(each["at"] - time()) < 600 for each in attempts)
    assert other.errors == []


def test_a_hint_is_about_what_is_wrong_and_the_views_stay_beside_it(open_screen):
    screen = open_screen("phone", webgl=False)
    page, switches = screen.page, begin(screen, tasks=1)
    page.set_viewport_size({"width": 320, "height": 568})
    open_lesson(screen, "words")
    task = current_task(screen, switches)
    long, short = task.solution
    for wrong in (long + "U", long + OPPOSITE[short]):
        answer(screen, task, wrong)
    name = {"N": "north", "E": "east", "S": "south", "W": "west"}[short]
    expect(page.locator(".learn-help")).to_have_text(f"The short edge goes like this: {name}.")
    screen.button("All lessons")
    open_lesson(screen, "views")
    task = current_task(screen, switches)
    for wrong in ("EN@a1.1 WS@d2.1", "EN@a2.1 WS@d3.1"):
        answer(screen, task, wrong, lambda selector: page.locator(selector).dispatch_event("click"))
        for part in (".learn-views", ".learn-verdict", ".learn-go"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        views, verdict = (page.locator(part).bounding_box() for part in (".learn-views", ".learn-verdict"))
        assert views["y"] + views["height"] <= verdict["y"]


def test_the_fixed_tasks_take_one_answer_each_and_not_knowing_is_a_wrong_one(open_screen, server):
    made = HTTP.post(f"{server.url}/api/rosters", json={"pupils": 1}).json()
    room, key = f"{server.url}/api/classes/{made['id']}", {"Authorization": f"Bearer {made['token']}"}
    given = HTTP.post(f"{room}/assignments", json={"number": 1, "work": {"check": True}, "give": True}, headers=key)
    screen = open_screen("phone", webgl=False)
    page = screen.page
    page.goto(f"{screen.url}/#/class/card/{made['id']}/{given.json()['roster']['pupils'][0]['card']}")
    screen.press(page.locator("[data-lesson=check]"))
    passed, solutions = {1, 2, 6, 8, 10, 11}, []
    for number in range(12):
        solutions.append(do_fixed_task(screen, number, "?" if number in passed else None).solution)
        expect(page.locator(".learn-verdict")).to_have_count(0)
        if number == 4:
            page.reload()
    expect(page.locator(".learn-end")).to_contain_text("Thank you!")
    screen.button("Go on")
    expect(page.locator("[data-lesson=check][data-finished]")).to_be_visible()
    expect(page.locator("[data-unsent]")).to_have_attribute("data-unsent", "0")
    answers = HTTP.get(f"{room}/backup", headers=key).json()["pupils"][0]["answers"]
    assert sorted(each["number"] for each in answers) == [*range(12)]
    assert {each["number"] for each in answers if each["mistake"] == "skipped"} == passed
    assert all(earlier != later for earlier, later in pairwise(solutions))


def test_a_short_phone_keeps_the_button_and_polish_words_in_sight(open_screen):
    screen = open_screen("phone", webgl=False, locale="pl")
    page, switches = screen.page, begin(screen, tasks=1)
    page.set_viewport_size({"width": 390, "height": 660})
    open_lesson(screen, "camera")
    task = current_task(screen, switches)
    cut = """svg => [...svg.querySelectorAll("text")].filter(word => {
      const { width } = word.previousSibling.getBBox(), frame = svg.viewBox.baseVal;
      const middle = word.parentNode.transform.baseVal[0].matrix.e;
      return middle - width / 200 < frame.x || middle + width / 200 > frame.x + frame.width;
    }).map(word => word.textContent)"""
    expect(page.locator(".learn-flat text")).to_have_count(4)
    assert page.locator(".learn-flat svg").evaluate(cut) == []
    long, short = task.solution
    for wrong in ("U" + short, long + "U"):
        answer(screen, task, wrong, lambda selector: page.locator(selector).dispatch_event("click"))
    for part in (".learn-figure", ".learn-help", ".learn-go"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
    answer(screen, task, task.solution)
    go_on(screen)
    expect(page.locator(".learn-end")).to_contain_text("Następnym razem zajmij się najpierw długą krawędzią")


def test_a_lesson_by_keyboard_gets_harder(open_screen):
    screen = open_screen(webgl=False)
    page, switches = screen.page, begin(screen, tasks=3)

    def press(selector):
        control = page.locator(selector)
        for _ in range(40):
            if control.evaluate("control => control === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {selector}")

    press(".learn-list [data-lesson=updown]")
    press(".learn-go")
    levels = []
    for _ in range(3):
        task = current_task(screen, switches)
        expect(page.locator(".learn-asked h3")).to_be_focused()
        levels.append(task.level)
        answer(screen, task, task.solution, press)
        page.keyboard.press("Enter")
    expect(page.locator(".learn-end")).to_contain_text("Right first time: 3 of 3.")
    assert levels == [1, 1, 2]


def test_a_block_is_swiped_and_put_down_in_3d(open_screen):
    screen = open_screen("phone")
    page, switches = screen.page, begin(screen, tasks=1, flat=True)
    for lesson in ("picture", "views"):
        open_lesson(screen, lesson)
        task = current_task(screen, switches)
        page.locator(".stage > canvas").wait_for()
        for key in keys_between(page.locator("[data-held]").get_attribute("data-held"), task.solution[:2]):
            screen.still()
            x, y = screen.locate("block")
            # The keys that tip the block sideways have no swipe.
            if swipe := {"NW": (60, 0), "NE": (-60, 0), "UN": (0, -60), "US": (0, 60)}.get(key):
                screen.drag((x, y), (x + swipe[0], y + swipe[1]))
            else:
                screen.press(page.locator(f"[data-turn={key}]"))
        if lesson == "views":
            screen.still()
            screen.tap(screen.locate(task.solution[3:]))
        screen.button("Check")
        go_on(screen)
        leave(screen)
