"""The report of a class with known answers: on screen, on paper, and in a real spreadsheet."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from teeter.texts import text
from tests.browser.screens import HTTP
from tests.servers import found
from tests.service.school import DAY, MONDAY, WORDS, check, go

NAMES = {1: 'Łucja "Ż"; K, Jr', 2: "=1+1", 3: "Jan 2"}
# What the import dialog has ticked at first: comma, semicolon and tab. The locale is that of the user.
IMPORT = "CSV:44/59/9,34,76,1,,{}"
LOCALES = {"en": 2057, "pl": 1045, "pt": 1046}
TABLE, OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office"))


def two_weeks(url):
    """Pupil 1 gets more right, pupil 2 as many at a harder level, and pupil 3 is absent."""

    def post(route, body, token=""):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return HTTP.post(f"{url}/api/{route}", json=body, headers=headers).raise_for_status().json()

    made = post("rosters", {"language": "en", "pupils": 3})
    here = f"classes/{made['id']}"
    for week, marks, wrong in ((1, "----", range(2, 9)), (2, "++++", [2])):
        given = {"number": week, "work": WORDS | {"check": True}, "give": True}
        cards = post(f"{here}/assignments", given, made["token"])["roster"]["pupils"]
        first, second = (post("cards", {"code": pupil["card"]}) for pupil in cards[:2])
        at = MONDAY - DAY // 2 + 7 * DAY * week
        answers = check(first, wrong, at=at) + go(first, marks, at=at + 600)
        post(f"{here}/answers", {"answers": answers}, first["token"])
        post(f"{here}/answers", {"answers": go(second, "+++-", level=week, at=at)}, second["token"])
    return {"id": made["id"], "token": made["token"], "code": "ABCDEFG", "at": 1, "labels": NAMES, "name": "3b"}


def open_report(open_screen, mine, language):
    screen = open_screen(webgl=False, locale=language)
    screen.store("classes.taught", [mine])
    screen.page.goto(f"{screen.url}/#/teach/{mine['id']}/results")
    screen.page.locator(".report-pupils").wait_for()
    return screen


def imported(file, language):
    """The rows as LibreOffice reads them. A date is a tuple, so that it cannot pass for text."""
    profile = f"-env:UserInstallation={(file.parent / 'profile').as_uri()}"
    flags = ["--headless", f"--infilter={IMPORT.format(LOCALES[language])}", "--convert-to", "fods", file.name]
    subprocess.run([found("libreoffice-calc-nogui"), profile, *flags], cwd=file.parent, check=True, timeout=120)

    def values(cell):
        kind, value = cell.get(f"{OFFICE}value-type"), "".join(cell.itertext()).strip()
        assert cell.get(f"{TABLE}formula") is None
        value = float(cell.get(f"{OFFICE}value")) if kind == "float" else (value,) if kind == "date" else value
        return [value] * int(cell.get(f"{TABLE}number-columns-repeated", 1))

    rows = ElementTree.parse(file.with_suffix(".fods")).iter(f"{TABLE}table-row")
    heads, *body = ([value for cell in row for value in values(cell)] for row in rows)
    return [dict(zip(heads, row, strict=True)) for row in body]


def saved(screen, language, kind, folder):
    with screen.page.expect_download() as download:
        screen.button(text(language, f"report.csv.{kind}"))
    download.value.save_as(folder / f"{kind}.csv")
    return imported(folder / f"{kind}.csv", language)


def test_progress_shows_and_a_parent_sees_one_child(open_screen, server):
    screen = open_report(open_screen, two_weeks(server.url), "en")
    page = screen.page
    expect(page.locator("[data-pupil='1']")).to_contain_text(re.compile("5 of 12.*11 of 12.*More right.*Finished"))
    expect(page.locator("[data-pupil='2']")).to_contain_text(re.compile("level 1.*level 2.*As good, on harder tasks"))
    expect(page.locator(".report-improved b")).to_have_text("2 of 2")
    screen.check_access()
    # While its own print dialog is open, the browser makes no PDF.
    page.evaluate("() => { window.print = () => {}; }")
    screen.button("Pages for parents")
    sheet = page.locator(".report-parent").first
    expect(sheet).to_contain_text(re.compile("Łucja.*0 of 4.*4 of 4"))
    assert not re.search("=1|Jan 2|%", sheet.text_content())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="LibreOffice is looked for only on Linux.")
@pytest.mark.parametrize("language", LOCALES)
def test_the_spreadsheets_import_and_a_small_phone_shows_all(open_screen, server, tmp_path, language):
    def words(key):
        return text(language, f"report.{key}")

    screen = open_report(open_screen, two_weeks(server.url), language)
    rows = saved(screen, language, "figures", tmp_path)
    assert [row[words("csv.name")] for row in rows] == [NAMES[1], "'=1+1", "'Jan 2", ""]
    assert [row[f"{words('now')}: {words('csv.right')}"] for row in rows] == [11, 3, "", 11]
    level = f"{text(language, 'learn.lesson.words')} – {words('now')}: {words('csv.level')}"
    assert [row[level] for row in rows] == [1, 2, "", 1.5]
    assert [row[text(language, "learn.mistake.swapped")] for row in rows] == [4, 2, 0, 6]
    if language == "pl":
        *_, last = answers = saved(screen, language, "answers", tmp_path)
        assert len(answers) == 24 + 12 + 10
        assert (last["Data"], last["Zestaw"], last["Poziom"], last["Próba"]) == (("2023-11-28",), "Zestaw 2", 2, 2)
    for width in (1280, 320):
        screen.page.set_viewport_size({"width": width, "height": 800})
        assert screen.page.evaluate("document.documentElement.scrollWidth") <= width
