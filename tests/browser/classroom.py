"""A teacher and her pupils' tablets, which work the same screens with a server and with none."""

import csv
import re

from playwright.sync_api import expect

from teeter.learn.course import Switches
from tests.browser import learner
from tests.browser.angles_player import Player
from tests.browser.photos import photograph, scan

SWITCHES = Switches(tasks=2)
# What each kind of mistake does to the right card.
MISTAKES = {
    "swapped": lambda card: card[::-1],
    "reversed": lambda card: re.sub("[NESW]", lambda edge: learner.OPPOSITE[edge[0]], card, count=1),
    "opposite": lambda card: learner.OPPOSITE[card[0]] + learner.OPPOSITE[card[1]],
}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).last.click()


def download(page, button, path):
    with page.expect_download() as saving:
        press(page, button)
    saving.value.save_as(path)
    return path


def paste(page, link):
    page.locator(".scanner textarea").fill(link)
    page.locator(".scan-paste button").click()


def type_code(page, code):
    page.locator(".pupil-entrance input[type=text]").fill(code)
    page.keyboard.press("Enter")


class Teacher:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page

    def start_class(self, name, register):
        """Gives the code on each pupil's card, by name."""
        page = self.page
        page.locator("a[href='#/teach']").click()
        page.get_by_label("The class's name").fill(name)
        page.get_by_label("The pupils' names").fill(register)
        press(page, "Start the class")
        self.open("pupils")
        press(page, "Print the cards")
        cards = page.locator(".teach-cards li")
        cards.first.wait_for()
        codes = {card.locator("> bdi").inner_text(): card.locator("code").inner_text() for card in cards.all()}
        press(page, "Back")
        return codes

    def open(self, tab):
        self.page.locator(f".teach-tabs [href$='/{tab}']").click()

    def give(self, *activities):
        """Gives a new assignment, and returns the link that the projector shows."""
        page = self.page
        self.open("work")
        press(page, "New assignment")
        page.locator(".teach-tick").first.wait_for()
        for activity in activities:
            page.locator(f".teach-tick [value={activity}]").check()
        for value in page.locator(".teach-tick :checked").evaluate_all("boxes => boxes.map(box => box.value)"):
            if value not in activities:
                page.locator(f".teach-tick [value={value}]").uncheck()
        page.locator("dialog select").select_option(str(SWITCHES.tasks))
        press(page, "Save and give")
        expect(page.locator("dialog")).to_have_count(0)
        press(page, "Show pupils how to get in")
        link = page.get_by_label("Link for the class", exact=True).input_value()
        press(page, "Back")
        return link

    def hears(self, words):
        expect(self.page.locator(".teach-columns [role=status]").first).to_contain_text(words)

    def collect(self, link, words):
        self.open("collect")
        paste(self.page, link)
        self.hears(words)

    def scan(self, photo, words):
        self.open("collect")
        scan(self.page, photo)
        self.hears(words)

    def row(self, name):
        self.open("results")
        return self.page.locator(".report .report-pupils li", has_text=name)

    def table(self, button, folder):
        with download(self.page, button, folder / "table.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


class Tablet:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self.me = self.page.locator(".pupil-me")

    def sign_in(self, code, animal):
        expect(self.page.get_by_role("heading", name="Show your card")).to_be_visible()
        type_code(self.page, code)
        expect(self.me).to_contain_text(animal)

    def pass_on(self, code, animal):
        self.screen.button("Next pupil")
        expect(self.page.locator("body")).not_to_contain_text(re.compile("Fox|Owl|Panda"))
        self.sign_in(code, animal)

    def has_unsent(self, count):
        expect(self.me).to_have_attribute("data-unsent", str(count))

    def is_at(self, *, tried):
        """Waits for an open task that has had so many wrong answers."""
        self.page.bring_to_front()
        self.page.locator(f".learn-task[data-solved=false][data-tried='{tried}']").wait_for()

    def answer(self, mistake=None):
        """Answers the open task, and goes on if that was right. Returns the answer."""
        task = learner.current_task(self.screen, SWITCHES)
        given = MISTAKES[mistake](task.solution) if mistake else task.solution
        learner.answer(self.screen, task, given)
        if not mistake:
            learner.go_on(self.screen)
        return given

    def close(self):
        """Goes back to the list of the week's work."""
        self.screen.press(self.page.locator(".learn-lesson > header button").first)
        self.page.locator(".learn-list").wait_for()

    def play(self, mistake=None):
        """Makes a move in a game in pairs."""
        player, table = Player(self.screen), self.page.locator(".table[data-ready=true]")
        version = table.get_attribute("data-version")
        card = self.page.locator(".spread [data-card]:not(.stuck)").first.get_attribute("data-card")
        player.choose(card)
        player.turn_to(MISTAKES[mistake](card) if mistake else card)
        self.screen.press(self.page.locator(".next-spot"))
        self.screen.press(player.confirm)
        expect(table).not_to_have_attribute("data-version", version)

    def hand_in(self, *, everything=False):
        """Returns the link, and a poor photo of the QR code."""
        self.screen.button("Hand in")
        if everything:
            self.screen.button("Hand in everything again")
        link = self.page.get_by_label("Link with your answers", exact=True).input_value()
        expect(self.page.locator(".pupil-codes")).to_have_attribute("data-parts", "1")
        photo = photograph(self.page.locator(".pupil-codes .qr"))
        self.screen.button("My teacher has it")
        self.has_unsent(0)
        return link, photo
