"""A teacher makes a class, looks after it, collects its work, and moves it from host to host with its file."""

import json

from playwright.sync_api import expect

from teeter.service.classes import cards, links
from tests.browser.classroom import download, paste, press
from tests.service.school import go

REGISTER = "Class 3B\n\nNo.\tSurname\tFirst name\n1\tSilva\tAna\n2\tŻak\tŁucja\n3\tSilva\tAna\n4\tLee\tBo\n"


def test_a_class_moves_from_a_server_to_a_device_and_collects_work_there(open_screen, open_device, tmp_path):
    laptop = open_screen(webgl=False)
    page = laptop.page
    page.goto(f"{laptop.url}/#/teach")
    page.get_by_label("The class's name").fill("Robins")
    page.get_by_label("The pupils' names").fill(REGISTER)
    page.get_by_label("Pupil 2", exact=True).fill("Lusia")
    press(page, "Guide for teachers")
    press(page, "Back")
    press(page, "Start the class")
    press(page, "Start the unit")
    for name in ("Lesson plan", "Projector board"):
        press(page, name)
    page.locator(".projected").get_by_role("link", name="Back").click()
    expect(page.get_by_text("Week 6 of 6")).to_be_visible()
    press(page, "Back")
    press(page, "Try it yourself")
    page.locator(".learn-list [data-lesson=check]").click()
    page.wait_for_function("() => history.state")
    page.go_back()
    expect(page.get_by_text("Your answers count for nobody")).to_be_visible()
    press(page, "Back")
    page.locator(".teach-works li", has_text="Week 2").get_by_role("button", name="Give").click()
    expect(page.get_by_text("Pupils now have: Week 2")).to_be_visible()
    early = download(page, "Save the class file", tmp_path / "early.json")
    expect(page.locator(".teach-reminder")).to_have_count(0)

    press(page, "Pupils")
    expect(page.get_by_label("Name of Panda 3")).to_have_value("Ana Silva (2)")
    press(page, "Difficulty and card of Dolphin 4 (Bo Lee)")
    press(page, "Erase for good")
    expect(page.get_by_text("This erases the name")).to_be_visible()
    page.locator("dialog dialog .primary").press("Enter")
    expect(page.locator(".teach-pupils li")).to_have_count(3)
    expect(page.locator(".teach-reminder")).to_contain_text("have changed")
    press(page, "File")
    page.locator("[type=file]").set_input_files(early)
    expect(page.get_by_text("were left out: 4")).to_be_visible()
    file = download(page, "Save the class file", tmp_path / "class.json")
    saved = json.loads(file.read_text(encoding="utf-8"))
    assert saved["names"] == {"1": "Ana Silva", "2": "Lusia", "3": "Ana Silva (2)"}

    press(page, "Pupils")
    press(page, "Print the cards")
    code = page.locator(".teach-cards li", has_text="Lusia").locator("code").inner_text()
    pupil = page.request.post(f"{laptop.url}/api/cards", data={"code": code}).json()
    answers = [answer for _ in range(16) for answer in go(pupil, "+-+-+-")]
    parts = links.pack_hand_in(saved["key"]["id"], 2, cards.key_of(code), answers, for_codes=True)
    stranger = links.pack_hand_in("0" * 20, 2, cards.key_of(code), answers, for_codes=False)[0]

    phone = open_device()
    page = phone.page
    page.goto(f"{phone.url}/#/teach/in/{parts[0]}")
    expect(page.get_by_text("paste it under Collect")).to_be_visible()
    expect(page).to_have_url(f"{phone.url}/#/teach/in")
    press(page, "Back")
    page.locator("[type=file]").set_input_files(file)
    expect(page.get_by_role("heading", name="Robins")).to_be_visible()
    page.goto(f"{phone.url}/#/teach/in/{parts[-1]}")
    expect(page.get_by_text(f"Owl 2 (Lusia): part {len(parts)} of {len(parts)}.")).to_be_visible()
    expect(page.locator("[data-handed=partly]")).to_contain_text("still missing")
    for pasted, words in [([parts[0][:-9]], "cut short"), ([stranger], "not in this browser"), (parts, "are in")]:
        paste(page, "\n".join(f"{phone.url}/#/teach/in/{each}" for each in pasted))
        expect(page.get_by_text(words)).to_be_visible()
    expect(page.locator("[data-handed=in]")).to_contain_text("Lusia")
    expect(page.locator("[data-handed=out] li")).to_have_count(2)

    page.goto(phone.url)
    press(page, "Backup")
    backup = download(page, "Save a backup", tmp_path / "backup.json")
    page = laptop.page
    page.goto(laptop.url)
    press(page, "Backup")
    page.locator("dialog [type=file]").set_input_files(backup)
    expect(page.get_by_text("The backup is restored.")).to_be_visible()
    key = {"Authorization": f"Bearer {saved['key']['token']}"}
    restored = page.request.get(f"{laptop.url}/api/classes/{saved['key']['id']}/backup", headers=key).json()
    assert [len(each["answers"]) for each in restored["pupils"]] == [0, len(answers), 0]
