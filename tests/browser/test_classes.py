"""Two weeks of one class, on a server and on the static site with no network. Both end in the same report."""

import base64
import json
import re
import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from teeter.learn.classes.work import CHECK
from teeter.learn.course import make_task
from teeter.service.classes import links
from tests.browser import learner
from tests.browser.classroom import SWITCHES, Tablet, Teacher, press, type_code
from tests.browser.device import ROWS
from tests.browser.screens import NO_WEBGL

ADA, BEN, CORA = "Agnieszka", "Bartosz", "Conceição"
PRIVATE = re.compile("Agnieszka|Bartosz|Concei|Robins")
WEEK_TWO = datetime.now().replace(hour=10, minute=0) - timedelta(days=1)
WEEK_ONE = WEEK_TWO - timedelta(days=7)


class Way:
    """The devices of a class, and everything that leaves them."""

    def __init__(self):
        self.sent, self.links = [], []

    def device(self, size):
        screen = self.open(size)
        context = screen.page.context
        context.on("request", lambda request: self.sent.append(f"{request.url} {request.headers} {request.post_data}"))
        return screen.home()

    def second_tab(self, tablet):
        screen = type(tablet.screen)(tablet.page.context, tablet.screen.url, touch=True)
        screen.errors = tablet.screen.errors
        screen.page.goto(f"{screen.url}/#/class")
        return Tablet(screen)


class OnServer(Way):
    def __init__(self, request):
        super().__init__()
        self.server, self._open = request.getfixturevalue("server"), request.getfixturevalue("open_screen")

    def open(self, size):
        return self._open(size, webgl=False)

    @contextmanager
    def link_cut(self, tablet):
        tablet.page.route("**/answers", lambda route: route.abort())
        yield
        tablet.page.unroute("**/answers")

    def hand_in(self, tablet):
        tablet.has_unsent(0)

    @contextmanager
    def forgetting(self):
        """Afterwards, the server's database is as it was before."""
        with (
            closing(sqlite3.connect(self.server.database)) as database,
            closing(sqlite3.connect(":memory:")) as earlier,
        ):
            database.backup(earlier)
            yield
            earlier.backup(database)


class OnDevices(Way):
    server = None

    def __init__(self, request):
        super().__init__()
        self._open = request.getfixturevalue("open_device")

    def open(self, size):
        screen = self._open(size)
        screen.page.context.add_init_script(NO_WEBGL)
        return screen

    @contextmanager
    def link_cut(self, tablet):
        assert not tablet.page.evaluate("navigator.onLine")
        yield

    def hand_in(self, tablet, **how):
        link, photo = tablet.hand_in(**how)
        self.links.append(link)
        return link, photo

    @contextmanager
    def forgetting(self):
        yield


@pytest.fixture(params=[OnServer, OnDevices], ids=["server", "static"])
def way(request):
    return request.param(request)


def test_two_weeks_of_a_class(way, files, tmp_path):
    screens = [way.device(size) for size in ("desktop", "phone", "phone")]
    if not way.server:
        for screen in screens:
            expect(screen.page.locator(".kept")).to_have_attribute("data-kept", "yes")
            screen.page.context.set_offline(True)
        files.stop()
    teacher, red, blue = Teacher(screens[0]), Tablet(screens[1]), Tablet(screens[2])
    cards = teacher.start_class("Robins", f"Name\n1. {ADA}\n\n2. {BEN}\n3. {CORA}\n")
    assert list(cards) == [ADA, BEN, CORA]

    def start_week(day, *activities):
        way.links.append(teacher.give(*activities))
        for tablet in (red, blue):
            tablet.page.clock.set_system_time(day)
            tablet.page.goto(way.links[-1])

    # Ada errs in both tasks. In the second the link is cut, and she closes the lesson and the page.
    start_week(WEEK_ONE, "check", "naming")
    red.sign_in(cards[ADA], "Fox 1")
    learner.open_lesson(red.screen, "naming")
    first_mistake = red.answer("swapped")
    red.answer()
    with way.link_cut(red):
        red.answer("opposite")
        red.close()
        red.page.reload()
        learner.open_lesson(red.screen, "naming")
        red.is_at(tried=1)
        expect(red.me).not_to_have_attribute("data-unsent", "0")
    red.answer()
    red.close()
    late = way.hand_in(red)

    # Ben gets the same tablet, and does one go in two tabs.
    red.pass_on(cards[BEN], "Owl 2")
    expect(red.page.locator("[data-finished]")).to_have_count(0)
    learner.open_lesson(red.screen, "naming")
    red.answer("reversed")
    tab = way.second_tab(red)
    learner.open_lesson(tab.screen, "naming")
    tab.is_at(tried=1)
    tab.answer()
    red.is_at(tried=0)
    red.answer()
    tab.page.close()
    red.close()
    if handed := way.hand_in(red):
        teacher.scan(handed[1], f"Owl 2 ({BEN}) has handed in. 3 new answers.")
        teacher.collect(handed[0], "No new answers.")

    # Cora does the 12 puzzles: two rightly and one with the edges swapped, and she passes over the others.
    blue.sign_in(cards[CORA], "Panda 3")
    blue.screen.press(blue.page.locator("[data-lesson=check]"))
    for number, given in enumerate([None, None, *"????", make_task(*CHECK[6], SWITCHES).solution[::-1], *"?????"]):
        learner.do_fixed_task(blue.screen, number, given)
    blue.close()

    # A week later Ada has the other tablet, and makes no mistake in the lesson. Ben is away.
    start_week(WEEK_TWO, "naming", "pairs")
    blue.sign_in(cards[ADA], "Fox 1")
    with way.forgetting():
        learner.open_lesson(blue.screen, "naming")
        blue.answer()
        blue.answer()
        if way.server:
            blue.has_unsent(0)
            expect(teacher.row(ADA)).to_contain_text("Parts finished: 1 of 2")
    if way.server:
        expect(teacher.row(ADA)).to_contain_text("Not started")
    blue.close()
    if way.server:
        expect(teacher.row(ADA)).to_contain_text("Parts finished: 1 of 2")

    blue.screen.press(blue.page.locator("[data-lesson=pairs]"))
    type_code(blue.page, cards[CORA])
    blue.play("reversed")
    blue.play()
    blue.screen.button("Back")
    if handed := way.hand_in(blue):
        teacher.collect(handed[0], f"Fox 1 ({ADA}) has handed in. 3 new answers.")
        teacher.page.goto(late[0])
        teacher.hears(f"Fox 1 ({ADA}) has handed in. 4 new answers.")
        assert "/in/" not in teacher.page.url
        blue.pass_on(cards[CORA], "Panda 3")
        teacher.scan(way.hand_in(blue)[1], f"Panda 3 ({CORA}) has handed in. 13 new answers.")

    check_report(teacher)
    check_parents_page(teacher)
    check_spreadsheets(teacher, tmp_path, first_mistake)
    check_privacy(way, teacher, [red, blue])


def day(when):
    return f"{when:%b} {when.day}"


def check_report(teacher):
    page = teacher.page
    expect(teacher.row(CORA)).to_contain_text(re.compile("2 of 12.*First round.*Parts finished: 1 of 2"))
    expect(teacher.row(BEN)).to_contain_text(re.compile("1 of 2.*First round.*Not started"))
    then_and_now = f"Then 0 of 2 {day(WEEK_ONE)}.*Now 2 of 2 {day(WEEK_TWO)}"
    expect(teacher.row(ADA)).to_contain_text(re.compile(f"{then_and_now}.*More right.*Finished"))
    expect(page.locator(".report .report-finished")).to_have_text("Assignment 2: 1 of 3 finished")
    expect(page.locator(".report .report-improved b")).to_have_text("1 of 1")
    total = page.locator(".report-total")
    expect(total).to_contain_text("All lessons so far 3 of 6")
    mistakes = ["Both directions reversed 1", "One direction reversed 1", "Edges swapped 1"]
    expect(total.locator(".report-mistakes li")).to_have_text(mistakes)
    expect(total.locator(".report-pairs li")).to_have_text(
        ["Placed as the card says 1", "Missed 1", "One direction reversed 1"]
    )


def check_parents_page(teacher):
    page = teacher.page
    teacher.row(ADA).get_by_role("button").click()
    press(page, "Print the page for a parent")
    page.emulate_media(media="print")
    printed = " ".join(page.locator("body").inner_text().split())
    page.emulate_media(media="screen")
    assert re.search(f"{ADA}.*Then 0 of 2.*Now 2 of 2.*as the card says: 0 of 1", printed), printed
    assert not re.search(f"{BEN}|{CORA}|Owl|Panda|Whole class", printed), printed
    page.keyboard.press("Escape")


def check_spreadsheets(teacher, folder, first_mistake):
    def columns(rows, *heads):
        return [tuple(row[head] for head in heads) for row in rows]

    results = teacher.table("Results (CSV)", folder)
    assert columns(results, "Name", "Then: Right", "Then: Tasks", "Now: Right", "Now: Tasks")[:3] == [
        (ADA, "0", "2", "2", "2"),
        (BEN, "1", "2", "", ""),
        (CORA, "2", "12", "", ""),
    ]
    heads = "Edges swapped", "One direction reversed", "Both directions reversed", "Play in pairs: Missed"
    assert ["".join(counts) for counts in columns(results, *heads)] == ["1011", "0100", "0000", "1111"]

    answers = teacher.table("Every answer (CSV)", folder)
    assert answers[0]["Answer"] == first_mistake
    one, two = (f"{WEEK_ONE:%F}", "Assignment 1"), (f"{WEEK_TWO:%F}", "Assignment 2")
    naming, puzzles, pairs = "Name the block", "The 12 puzzles", "Play in pairs"
    marks = ["", "", *["No answer"] * 4, "Edges swapped", *["No answer"] * 5]
    # Answers that were given within one second may come in either order.
    assert sorted(
        columns(answers, "Name", "Date", "Assignment", "Lesson", "Round", "Task", "Try", "Mistake")
    ) == sorted(
        [
            (ADA, *one, naming, "1", "1", "1", "Edges swapped"),
            (ADA, *one, naming, "1", "1", "2", ""),
            (ADA, *one, naming, "1", "2", "1", "Both directions reversed"),
            (ADA, *one, naming, "1", "2", "2", ""),
            (ADA, *two, naming, "2", "1", "1", ""),
            (ADA, *two, naming, "2", "2", "1", ""),
            (ADA, *two, pairs, "1", "1", "1", "One direction reversed"),
            (BEN, *one, naming, "1", "1", "1", "One direction reversed"),
            (BEN, *one, naming, "1", "1", "2", ""),
            (BEN, *one, naming, "1", "2", "1", ""),
            *((CORA, *one, puzzles, "1", str(task), "1", mark) for task, mark in enumerate(marks, 1)),
            (CORA, *two, pairs, "1", "2", "1", ""),
        ]
    )


def unpacked(link):
    """A link, and what is packed into it."""
    kind, _, data = link.partition("#/")[2].rpartition("/")
    contents = base64.urlsafe_b64decode(data[:-1] + "==").decode("latin-1") if kind else ""
    return f"{link} {contents} {links.read_hand_in(data).answers() if kind == 'teach/in' else ''}"


def check_privacy(way, teacher, tablets):
    """No name is in a request, a link, the class's own records or a tablet, and no pupil gets the teacher's key."""
    [mine] = json.loads(teacher.page.evaluate("localStorage['teeter.classes.taught']"))
    assert len(PRIVATE.findall(str(mine))) == 4
    for_pupils = [
        *map(unpacked, way.links),
        *(tablet.page.evaluate("JSON.stringify(localStorage)") for tablet in tablets),
    ]
    records = way.sent if way.server else teacher.page.evaluate(ROWS).values()
    assert any("naming" in text for text in records)
    assert [text for text in [*way.sent, *records, *for_pupils] if PRIVATE.search(text)] == []
    assert [text for text in for_pupils if mine["token"] in text] == []
