"""The course at `#/learn`: every lesson is finished, by touch, by mouse in 3D and by keyboard."""

import json
from dataclasses import asdict

from playwright.sync_api import expect

from teeter.learn.course import LESSONS, Switches
from tests.browser.learner import OPPOSITE, answer, current_task, go_on, keys_between, open_lesson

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


def leave(screen):
    expect(screen.page.locator(".learn-end")).to_contain_text("Well done!")
    screen.press(screen.page.get_by_role("button", name="All lessons").first)


def test_every_lesson_is_finished_by_touch_then_exported_and_erased(open_screen):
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
    expect(page.locator("[data-help=hint]")).to_be_visible()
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
    attempts = json.loads(page.evaluate("localStorage['teeter.learn.attempts']"))
    assert [(each["try"], each["mistake"]) for each in attempts] == [*enumerate(["reversed", "swapped", "axis", None])]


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
