import csv
import io
import json
import re
from collections import Counter

import httpx
from playwright.sync_api import expect

from teeter.learn.course import LESSONS, Switches, make_task
from teeter.texts import text
from tests.browser.learner import OPPOSITE, answer, current_task, go_on, open_lesson
from tests.server.client import PATIENCE, ok
from tests.server.test_classes import Room

SWITCHES = Switches(flat=True, fixed_camera=True, tasks=2)
SLIPS = {
    "swapped": lambda card: card[::-1],
    "reversed": lambda card: OPPOSITE[card[0]] + card[1],
    "axis": lambda card: card[1] + OPPOSITE[card[0]],
}


def download(screen, button):
    with screen.page.expect_download() as saved:
        screen.button(button)
    return saved.value.path().read_bytes().decode()


def confirm(screen, button):
    screen.button(button)
    screen.press(screen.page.locator("dialog .primary"))


def start(pupil, name):
    pupil.press(pupil.page.locator(".class-door .primary"))
    expect(pupil.page.locator(".class-me")).to_contain_text(name)


def all_sent(pupil):
    expect(pupil.page.locator(".class-me")).to_have_attribute("data-unsent", "0")


def test_three_pupils_mistakes_are_the_report(open_screen):
    teacher = open_screen(webgl=False).home()
    page, sent = teacher.page, []
    page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    page.get_by_role("link", name="For teachers").click()
    for lesson in LESSONS:
        page.locator(f".class-lessons [value={lesson}]").set_checked(lesson == "naming")
    page.get_by_label("Flat cards only").check()
    page.get_by_label("Fixed camera").check()
    page.get_by_label("Tasks in each lesson").select_option("2")
    page.get_by_label("The class's language").select_option("pl")
    teacher.check_access()
    teacher.button("Try it yourself")
    expect(page.locator(".learn-list li")).to_have_count(1)
    teacher.button("New class")
    teacher.button("Start the class")
    expect(page.locator(".class-warning")).to_contain_text("teeter serve --lan")
    link, code = page.get_by_label("Link for the class").input_value(), page.locator(".class-code").inner_text()

    fox, owl, panda = open_screen("phone", webgl=False), open_screen(webgl=False), open_screen(webgl=False)
    fox.home().page.locator(".code-form input").fill(code.lower())
    fox.button("Join")
    fox.page.locator(".class-door").wait_for()
    fox.check_access()
    start(fox, "Lisek 1")
    for pupil, name in ((owl, "Sowa 2"), (panda, "Panda 3")):
        pupil.page.goto(link)
        start(pupil, name)
    expect(page.locator(".class-arrivals li")).to_have_text(["🦊Fox 1", "🦉Owl 2", "🐼Panda 3"])
    teacher.check_access()
    projected = page.url + page.content()
    page.get_by_role("link", name="Results").click()

    asked, right = Counter(), Counter()

    def slip(pupil, *slips):
        task = current_task(pupil, SWITCHES)
        for each in slips:
            answer(pupil, task, SLIPS[each](task.solution))

    def solve(pupil, first_try):
        task = current_task(pupil, SWITCHES)
        asked[task.orientation] += 1
        right[task.orientation] += first_try
        answer(pupil, task, task.solution)
        go_on(pupil)

    for pupil in (fox, owl, panda):
        open_lesson(pupil, "naming")
    slip(fox, "swapped", "axis")
    expect(page.locator(".class-help")).to_have_text("May need help: Fox 1")
    solve(fox, False)
    slip(fox, "swapped")
    solve(fox, False)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    # The server gets the owl's first answer again and again, and the second only after the reload.
    owl.page.route("**/attempts", lose_the_reply)
    slip(owl, "reversed")
    solve(owl, False)
    expect(owl.page.locator(".class-warning")).to_be_visible()
    owl.page.goto("about:blank")
    owl.page.unroute_all(behavior="ignoreErrors")
    owl.page.goto(link)
    solve(owl, True)
    solve(panda, True)
    slip(panda, "axis")
    solve(panda, False)

    rows = page.locator(".class-roll tbody tr")
    expect(rows.locator(".class-where")).to_have_text(["All finished"] * 3)
    expect(page.locator(".class-score")).to_have_text(["0% 0 of 2", "50% 1 of 2", "50% 1 of 2", "33% 2 of 6"])
    planned = {"axis": ["", "", "1", "1"], "reversed": ["", "1", "", "1"], "swapped": ["2", "", "", "2"]}
    expect(page.locator("[data-mistake]")).to_have_count(12)
    for mistake, counts in planned.items():
        expect(page.locator(f"[data-mistake={mistake}]")).to_have_text(counts)
    squares = "all => all.map(square => [square.dataset.orientation, square.lastChild.textContent])"
    shown = dict(page.locator("[data-orientation]").evaluate_all(squares))
    assert shown == {card: f"{right[card]}/{asked[card]}" for card in asked}
    page.get_by_label("Your label for Fox 1").fill("Łucja; <b>")
    page.get_by_label("Your label for Owl 2").fill("=1+1")
    teacher.check_access()

    exported = json.loads(download(teacher, "Export everything"))["pupils"]
    assert [(each["label"], [given["mistake"] for given in each["attempts"]]) for each in exported] == [
        ("Łucja; <b>", ["swapped", "axis", None, "swapped", None]),
        ("=1+1", ["reversed", None, None]),
        (None, [None, "axis", None]),
    ]
    page.get_by_text("Private link", exact=True).click()
    private = page.get_by_role("textbox", name="Private link").input_value()
    secret = private.rpartition("/")[2]
    assert secret not in projected
    assert [request for request in sent if secret in request or "ucja" in request] == []

    page.get_by_label("Language").select_option("pl")
    sheet = download(teacher, "Arkusz")
    assert sheet[0] == "\ufeff"
    head, *lines = csv.reader(io.StringIO(sheet[1:]), delimiter=";")
    assert head[6:9] == [text("pl", f"learn.mistake.{mistake}") for mistake in planned]
    assert [line[:9] for line in lines] == [
        ["Lisek 1", "Łucja; <b>", "1", "2", "0", "0", "0", "0", "2"],
        ["Sowa 2", "'=1+1", "1", "2", "1", "50", "0", "1", "0"],
        ["Panda 3", "", "1", "2", "1", "50", "1", "0", "0"],
        ["Cała klasa", "", "3", "6", "2", "33,3", "1", "1", "2"],
    ]
    for card in asked:
        words = "\u2013".join(text("pl", f"angles.direction.{edge}") for edge in card)
        column = head.index(f"{words}: Zadania")
        assert lines[-1][column : column + 2] == [str(asked[card]), str(right[card])]


def test_a_tablet_is_handed_on_and_everything_can_be_erased(open_screen, server):
    with httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as http:
        room = Room(http, {"lessons": ["naming"]})
    teacher, tablet = open_screen("phone", webgl=False), open_screen("phone", webgl=False)
    teacher.page.goto(f"{server.url}/#/teach/{room.id}/key/wrong")
    expect(teacher.page.get_by_role("alert")).to_contain_text("private link")
    teacher.page.goto(f"{server.url}/#/teach/{room.id}/key/{room.token}")
    expect(teacher.page).to_have_url(f"{server.url}/#/teach/{room.id}")

    tablet.page.goto(f"{server.url}/#/class/{room.id}")
    start(tablet, "Fox 1")
    open_lesson(tablet, "naming")
    task = current_task(tablet, Switches())
    answer(tablet, task, task.solution)
    all_sent(tablet)
    tablet.page.go_back()
    expect(tablet.page).to_have_url(f"{server.url}/#/class/{room.id}")
    tablet.button("Next pupil")
    start(tablet, "Owl 2")
    expect(tablet.page.get_by_role("button", name="Export progress")).to_be_disabled()
    tablet.check_access()
    names = teacher.page.locator(".class-roll tbody th")
    expect(names).to_have_text(["🦊Fox 1", "🦉Owl 2"])
    confirm(tablet, "Erase progress")
    expect(names).to_have_text(["🦊Fox 1"])

    tablet.button("Fox 1")
    tablet.button(text("en", "learn.all"))
    assert [given["answer"] for given in json.loads(download(tablet, "Export progress"))["attempts"]] == [task.solution]
    teacher.button("Fox 1")
    expect(teacher.page.locator("dialog [data-orientation]")).to_have_attribute("data-orientation", task.orientation)
    teacher.check_access()
    confirm(teacher, "Remove from the class")
    expect(names).to_have_count(0)
    tablet.page.reload()
    expect(tablet.page.get_by_role("alert")).to_have_text("Fox 1 is no longer in this class.")
    start(tablet, "Panda 3")
    confirm(teacher, "Erase the class")
    teacher.page.locator(".class-plan").wait_for()
    assert room.token not in teacher.page.evaluate("JSON.stringify(localStorage)")
    tablet.page.reload()
    expect(tablet.page.get_by_role("alert")).to_contain_text("no such class")
    confirm(tablet, "Erase progress")
    expect(tablet.page.get_by_role("button", name="Erase progress")).to_have_count(0)
    assert tablet.page.evaluate("key => localStorage[key]", f"teeter.class.{room.id}.pupils") == "[]"


def test_a_class_of_35_prints_on_one_page(open_screen, server):
    with httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as http:
        room = Room(http, {})
        for seed in range(35):
            # Enough to fill the grid of orientations, and the first pupil adds every lesson.
            tasks = [make_task(lesson, 3, seed, Switches()) for lesson in (("camera", "updown") if seed else LESSONS)]
            given = [(task.lesson, task.solution[::-1] if task.kind == "turn" else task.solution) for task in tasks]
            place = {"run": 0, "number": 0, "try": 0, "level": 3, "seed": seed}
            ok(room.send(room.join(), *(place | {"lesson": lesson, "answer": said} for lesson, said in given)))
    page = open_screen(webgl=False, locale="pl").page
    page.goto(f"{server.url}/#/teach/{room.id}/key/{room.token}")
    page.locator(".class-roll input").last.fill("Małgorzata Brzęczyszczykiewicz-Źdźbło")
    page.emulate_media(media="print")
    expect(page.locator(".class-roll bdi").last).to_be_visible()
    expect(page.locator("summary")).to_be_hidden()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
