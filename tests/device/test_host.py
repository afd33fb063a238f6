"""The host inside the page, over a stand-in for the browser's database. Each Device is one tab."""

import asyncio
import json

import pytest

from teeter.device import Device, host
from teeter.service.tables import Clock
from tests.library.towers import dealt, motion
from tests.service.helpers import PEOPLE, stacko
from tests.service.school import WORDS, go

AGAINST_A_BOT = [{"name": "Ada"}, {"bot": "easy"}]


class QuotaExceeded(Exception):
    name = "QuotaExceededError"


class Browser:
    """Does what web/src/host/device/database.ts does. `failures` are raised by the next writes."""

    def __init__(self):
        self.rows, self.told, self.failures = {}, [], []

    async def read(self, root, known):
        await asyncio.sleep(0)
        if known and self.rows.get(root) == known:
            return ""
        return json.dumps({key: text for key, text in self.rows.items() if key == root or key.startswith(f"{root}/")})

    async def write(self, root, expected, writes):
        await asyncio.sleep(0)
        if self.failures:
            raise self.failures.pop()
        if self.rows.get(root, "") != expected:
            return False
        self.rows = {key: text for key, text in (self.rows | json.loads(writes)).items() if text is not None}
        return True

    def changed(self, table_id):
        self.told.append(json.loads(self.rows[f"table/{table_id}"])["revision"])


async def ask(tab, path, **body):
    """The answer, or the reason of the refusal."""
    outcome = json.loads(await tab.request("POST" if body else "GET", path, json.dumps(body) if body else None))
    return outcome["answer"] if "answer" in outcome else outcome["problem"]["reason"]


async def new_table(tab, **body):
    return f"tables/{(await ask(tab, 'tables', **body))['id']}"


async def moves_reach(tab, table, count):
    while True:
        if len((view := await ask(tab, table))["moves"]) >= count:
            return view
        await asyncio.sleep(0.01)


@pytest.fixture
def run():
    async def limited(story):
        async with asyncio.timeout(60):
            await story(Browser())

    return lambda story: asyncio.run(limited(story))


def test_a_change_is_stored_before_anyone_is_told_and_a_new_tab_goes_on(run):
    async def story(browser):
        tab = Device(browser)
        table, other = await new_table(tab, record=dealt().record()), await new_table(tab, record=stacko())
        view = await ask(tab, f"{table}/moves", version=0, move="1b-a", motion=motion(dealt(), "1b-a"))
        assert (browser.told, (await ask(tab, other))["moves"]) == ([0, 0, 1], [])
        assert await ask(Device(browser), table) == view
        assert await ask(Device(browser), f"{table}/motion?ply=1") == (await ask(tab, f"{table}/record"))["motion"][0]

    run(story)


def test_two_tabs_that_race_store_one_move_and_one_reply(run):
    async def story(browser):
        tabs = Device(browser), Device(browser)
        table = await new_table(tabs[0], record=stacko(), seats=AGAINST_A_BOT)
        await ask(tabs[1], table)
        sent = (
            ask(tab, f"{table}/moves", version=0, move=move) for tab, move in zip(tabs, ("1b-a", "2b-a"), strict=True)
        )
        won, lost = await asyncio.gather(*sent)
        assert (won["moves"], lost) == (["1b-a"], "stale-version")
        first, second = await asyncio.gather(*(moves_reach(tab, table, 2) for tab in tabs))
        assert (first["movers"], first, browser.told) == ([0, 1], second, [0, 1, 2])

    run(story)


@pytest.mark.parametrize(("failure", "reason"), [(QuotaExceeded, "storage-full"), (OSError, "storage-failed")])
def test_a_write_that_fails_is_not_shown_and_can_be_sent_again(run, failure, reason):
    async def story(browser):
        tab = Device(browser)
        table = await new_table(tab, record=stacko())
        browser.failures = [failure] * 2
        assert await ask(tab, "tables", record=stacko()) == reason
        assert await ask(tab, f"{table}/moves", version=0, move="1b-a") == reason
        # The other tab's move has the revision that the lost one would have had.
        await ask(Device(browser), f"{table}/moves", version=0, move="2b-a")
        assert (await ask(tab, table))["moves"] == ["2b-a"]
        assert [(await ask(tab, f"{table}/moves", version=1, move="1b-b"))["version"] for _ in range(2)] == [2, 2]
        assert len([key for key in browser.rows if key.count("/") == 1]) == 1

    run(story)


def test_a_bot_moves_once_there_is_room_again_and_a_clock_runs_out(run, monkeypatch):
    monkeypatch.setattr(host, "_RETRY_SECONDS", 0.01)
    monkeypatch.setattr("teeter.service.tables.creating.Clock", lambda _seconds: Clock(0))

    async def story(browser):
        tab = Device(browser)
        table = await new_table(tab, record=stacko("1b-a"), seats=AGAINST_A_BOT)
        browser.failures = [QuotaExceeded] * 1000
        while await ask(tab, f"{table}/live") != "storage-full":
            assert (await ask(tab, table))["moves"] == ["1b-a"]
            await asyncio.sleep(0.05)
        browser.failures = []
        assert await moves_reach(tab, table, 2) == await ask(tab, f"{table}/live")
        assert browser.told == [0, 1]
        assert (await moves_reach(tab, await new_table(tab, record=stacko(), clock=5), 1))["movers"][0] == 0

    run(story)


def test_what_needs_a_server_is_refused_and_leaves_nothing(run):
    async def story(browser):
        tab = Device(browser)
        for seat in ({"open": True}, {"bot": "expert"}):
            assert await ask(tab, "tables", game="stacko", seats=[PEOPLE[0], seat]) == "needs-server"
        assert (await ask(tab, "codes/BBBBBB"), await ask(tab, "tables/none"), browser.rows) == (
            "needs-server",
            "no-such-table",
            {},
        )
        table = await new_table(tab, record=dealt().record(), seats=[{"bot": "expert"}, PEOPLE[0]])
        assert (await ask(tab, f"{table}/lease", runner="tab"))["level"] == "expert"
        assert await ask(tab, f"{table}/review") == "needs-server"

    run(story)


def test_a_hint_is_a_legal_move_and_never_a_proof(run):
    async def story(browser):
        tab = Device(browser)
        table = await new_table(tab, record=stacko(), seats=[PEOPLE[0], {"bot": "medium"}])
        hint = await ask(tab, f"{table}/hint", version=0)
        assert hint["proved"] is False
        await ask(tab, f"{table}/moves", version=0, move=hint["move"])
        assert (await moves_reach(tab, table, 2))["movers"] == [0, 1]

    run(story)


def test_lessons_and_saved_files_are_answered(run):
    async def story(browser):
        tab = Device(browser)
        task = await ask(tab, "lessons/task", lesson="stand")
        assert (await ask(tab, "lessons/answer", lesson="stand", answer=task["solution"]))["mistake"] is None
        read = await tab.request("POST", "records?name=gra.json&lang=pl", json.dumps(stacko("1b-a")).encode("utf-16"))
        assert json.loads(read)["answer"]["records"][0]["moves"] == ["1b-a"]
        assert "gra.json" in await tab.request("POST", "records?name=gra.json&lang=pl", b"{")

    run(story)


def test_two_tabs_take_hand_ins_into_one_class_at_once():
    async def run():
        browser = Browser()
        tabs = Device(browser), Device(browser)
        made = await ask(tabs[0], "rosters", pupils=2)

        async def teach(tab, route, body=None):
            path, sent = f"classes/{made['id']}/{route}", None if body is None else json.dumps(body)
            return json.loads(await tab.request("GET" if body is None else "POST", path, sent, made["token"]))["answer"]

        roster = (await teach(tabs[1], "assignments", {"number": 1, "work": WORDS, "give": True}))["roster"]
        tablet, links = Device(Browser()), []
        for each in roster["pupils"]:
            pupil = await ask(tablet, "links/sign-in", code=each["card"], class_id=made["id"], link=roster["link"])
            who = {key: pupil[key] for key in ("class_id", "number", "token")}
            links.append((await ask(tablet, "links/hand-in", **who, answers=go(pupil, "+-")))["link"])
        taken = await asyncio.gather(*(teach(tab, "hand-ins", {"link": link}) for tab in tabs for link in links))
        assert sum(each["added"] for each in taken) == 6
        figures = (await teach(Device(browser), "overview"))["roster"]["figures"]
        assert figures["tally"]["score"] == {"tasks": 4, "right": 2}
        assert await ask(tabs[0], f"classes/{made['id']}/overview") == "bad-token"
        await teach(tabs[0], "erase", {})
        assert browser.rows == {}

    asyncio.run(run())


@pytest.mark.parametrize("broken", ["move", "advance"])
def test_a_bug_is_a_lasting_problem_and_the_game_goes_on_without_it(run, monkeypatch, capsys, broken):
    def fail(*_):
        raise KeyError("a bug")

    async def story(browser):
        tab = Device(browser)
        table = await new_table(tab, game="stacko", seats=AGAINST_A_BOT, options={"mode": "steady", "match": "off"})
        move = next(move for move in (await ask(tab, table))["legal"] if not move.endswith("!"))
        with monkeypatch.context() as patch:
            if broken == "move":
                patch.setitem(host._CHANGES, "/moves", fail)
            else:
                patch.setattr(host.Tables, "advance", fail)
            outcome = await ask(tab, f"{table}/moves", move=move, version=0)
            while not isinstance(outcome, str):
                await asyncio.sleep(0.01)
                outcome = await ask(tab, f"{table}/live")
        assert outcome == "device-error"
        await ask(tab, f"{table}/moves", move=move, version=0)
        assert (await moves_reach(tab, table, 2))["moves"][0] == move

    run(story)
    assert "KeyError: 'a bug'" in capsys.readouterr().err
