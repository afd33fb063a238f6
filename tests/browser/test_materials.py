"""The lesson plans and the guide print on one page each, and the projector board shows any card."""

import re

from playwright.sync_api import expect

from teeter.texts import LANGUAGES, text
from tests.printing.reading import read


def printed(screen, address, pages):
    """Yields the language and each page's text, in every language and on both papers."""
    page = screen.page
    page.goto(f"{screen.url.rstrip('/')}/#/teach/{address}")
    if pages > 1:
        page.get_by_label("All six").check()
    for lang in reversed(LANGUAGES):
        page.locator(".section > header select").select_option(lang)
        expect(page.locator(".handout > .note")).to_contain_text([text(lang, "unit.foot")] * pages)
        assert not re.search(
            r"[{}]|\b[a-z]+\.[a-z]+\b", " ".join(page.locator(".handout :is(h3, p)").all_inner_texts())
        )
        for paper in ("A4", "Letter"):
            sheets = [" ".join(sheet.text.split()) for sheet in read(page.pdf(format=paper))]
            assert len(sheets) == pages, (lang, paper)
            yield lang, sheets


def test_the_guide_to_a_server_prints_on_one_page(open_screen):
    for lang, (sheet,) in printed(open_screen(webgl=False), "guide", 1):
        assert text(lang, "guide.way.server") in sheet


def test_the_plans_the_guide_and_the_board_with_no_server(open_device):
    """The plans are longer here than with a server, by a sentence."""
    screen = open_device("desktop")
    page = screen.page
    for lang, sheets in printed(screen, "unit", 6):
        assert all(text(lang, f"unit.{week}.title") in sheet for week, sheet in enumerate(sheets, 1))
    page.get_by_label("4", exact=True).check()
    (sheet,) = read(page.pdf(format="Letter"))
    assert "Week 4 of 6" in sheet.text
    for lang, (sheet,) in printed(screen, "guide", 1):
        assert text(lang, "guide.way.device") in sheet

    page.goto(f"{screen.url.rstrip('/')}/#/teach/board")
    status, card, block = (
        page.locator(".projected-say"),
        page.locator(".projected-card"),
        page.get_by_text("Your block"),
    )
    screen.button("Choose a card")
    expect(page.locator(".projected-cards button")).to_have_count(24)
    screen.button("three sky, two east")
    expect(card).to_have_accessible_name("three sky, two east")
    screen.button("Show the answer")
    expect(status).to_have_text("Here is the answer.")
    expect(block).to_contain_text("three sky, two east")
    page.keyboard.press("ArrowUp")
    expect(block).to_contain_text("three north, two east")
    expect(status).to_have_text("Turn the block as the card says.")
    page.locator("[data-turn=US]").click()
    page.keyboard.press("a")
    expect(status).to_have_text("That's right!")

    screen.button("Hidden")
    expect(card).to_have_text("?")
    page.keyboard.press("q")
    page.keyboard.press("a")
    expect(card).to_have_accessible_name("three sky, two south")
    screen.check_access()
