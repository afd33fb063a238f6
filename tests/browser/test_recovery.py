"""Open pages on a server that is restored from a backup, that is full, or that stands behind a password."""

import json
import subprocess
import sys
from contextlib import closing

from playwright.sync_api import expect

from tests.browser import learner, stacko_player
from tests.browser.classroom import Tablet, Teacher
from tests.browser.screens import HTTP
from tests.browser.wire import Wire
from tests.hosting.crowding import PADDING, one_of_each, stalled
from tests.hosting.forked import Forked
from tests.server.client import HOST_AND_OPEN, Sitting, stacko
from tests.servers import Caddy


def small_phone(open_screen, server, url=None):
    screen = open_screen("phone", webgl=False, url=url or server.url, server_url=server.url)
    screen.page.set_viewport_size({"width": 320, "height": 568})
    return screen


def open_table(screen, table):
    screen.store("tables", [{"id": table.id, "token": table.token}] if table.token else [])
    screen.page.goto(f"{screen.url}/#/table/{table.id}")
    screen.settle()
    return screen


def play(screen, move):
    return stacko_player.play_flat(screen, screen.view(), move)


def told(screen, words):
    expect(screen.page.get_by_role("log")).to_contain_text(words)


def back_up(server, file):
    subprocess.run([sys.executable, "-m", "teeter", "backup", "--db", server.database, file], check=True)


def restore(server, file):
    server.stop()
    subprocess.run([sys.executable, "-m", "teeter", "restore", "--db", server.database, file], check=True)
    server.start()


def test_open_tables_and_classes_catch_up_after_a_restore(open_screen, tmp_path):
    with Forked(tmp_path) as server, closing(Wire(server.port)) as wire:
        earlier, other = (Sitting(server.http, record=stacko()) for _ in range(2))
        shared = Sitting(server.http, record=stacko(), seats=HOST_AND_OPEN)
        teacher = Teacher(open_screen(webgl=False, url=server.url).home())
        card = teacher.start_class("2b", "Ola")["Ola"]
        teacher.give("naming")
        back_up(server, tmp_path / "backup")

        earlier.play("1b-a"), other.play("1b-a")
        tables = earlier, shared.guest(), Sitting(server.http, record=stacko())
        ahead, unseated, homeless = (open_table(small_phone(open_screen, server), table) for table in tables)
        cut_off = open_table(small_phone(open_screen, server, f"http://127.0.0.1:{wire.port}"), other)
        wire.cut()
        stacko_player.press_flat(cut_off, other.view(), "2b-b")
        expect(cut_off.page.get_by_role("alert")).to_contain_text("Your move will be sent")
        pupil = Tablet(small_phone(open_screen, server))
        pupil.page.clock.install()
        pupil.page.goto(f"{server.url}/#/class")
        pupil.sign_in(card, "Fox")
        learner.open_lesson(pupil.screen, "naming")
        pupil.answer()
        pupil.has_unsent(0)
        expect(row := teacher.row("Ola")).to_have_count(1)
        pupil.page.route("**/work", lambda route: route.abort())

        restore(server, tmp_path / "backup")
        told(ahead, "The game has gone back.")
        assert play(ahead, "2b-a")["moves"] == ["2b-a"]

        # The same revision with another move. The move that waits would be legal there too.
        other.play("3b-a")
        wire.mend()
        told(cut_off, "The game has gone back.")
        assert play(cut_off, "1b-b")["moves"] == ["3b-a", "1b-b"]

        expect(unseated.page.get_by_role("dialog")).to_contain_text("no longer has your seat")
        unseated.page.get_by_label("Your name").fill("Bo")
        unseated.press(unseated.page.get_by_role("dialog").get_by_role("button", name="Take a seat"))
        expect(unseated.page.get_by_role("button", name="Say something")).to_be_visible()
        expect(homeless.page.get_by_role("status")).to_contain_text("This game is not here.")

        expect(row).to_have_count(0)
        pupil.page.unroute("**/work")
        pupil.page.clock.fast_forward(15_000)
        expect(row).to_have_count(1)
        pupil.is_at(tried=0)


def test_a_page_waits_for_a_place_on_a_full_server(open_screen, tmp_path):
    with Forked(tmp_path, prepare=one_of_each) as server:
        table, screen = Sitting(server.http, record=stacko()), small_phone(open_screen, server)
        page = screen.page
        page.clock.install()
        with table.live("null") as watcher:
            watcher.recv()
            open_table(screen, table.with_token(None))
            expect(page.get_by_role("alert")).to_contain_text("Lots of people are here.")
            table.play("1b-a")
        page.clock.fast_forward(7500)
        screen.settle(0)
        expect(page.get_by_role("alert")).to_be_empty()

        saved = {
            "name": "game.json",
            "mimeType": "text/plain",
            "buffer": (json.dumps(stacko("2b-a")) + PADDING).encode(),
        }
        screen.home()
        with stalled(server):
            page.locator("main.home > input[type=file]").set_input_files(saved)
            expect(page.get_by_text("Your file is waiting")).to_be_visible()
        page.clock.fast_forward(6000)
        assert screen.settle()["moves"] == ["2b-a"]
        expect(page.get_by_text("Your file is waiting")).to_have_count(0)


def test_a_game_is_played_behind_a_proxy_that_asks_for_a_password(open_screen, server, tmp_path):
    with Caddy(tmp_path, server, password="secret") as proxy:
        assert HTTP.get(f"{proxy.url}/").status_code == 401
        screen = small_phone(open_screen, server, proxy.url.replace("//", "//family:secret@"))
        screen.sit(record=stacko(), seats=[{"name": "Ada"}, {"bot": "easy"}])
        assert play(screen, "1b-a")["movers"] == [0, 1]  # The bot's move came over the socket.
