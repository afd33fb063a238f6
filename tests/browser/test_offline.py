"""After one visit the app works with no network, and a new release is taken whole, at the first screen."""

import gzip
import random
import re
import shutil

import pypdfium2
import pytest
from playwright.sync_api import expect

from teeter.site.folder import Folder
from teeter.site.page import INDEX, PAGE, SERVICE_WORKER, added_files, built_files
from teeter.texts import text
from tests.browser.device import SUB_PATH, DeviceScreen, FileServer
from tests.browser.screens import NAME
from tests.browser.stacko_player import choose, dealt, play_flat, play_out

SETTINGS = "JSON.parse(document.querySelector('meta[name=teeter]').content)"
CACHED = """async () => {
  const keys = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return keys.flat().map((request) => request.url);
}"""
# Looks for a new release, and gives the state in which its download ends.
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker.state === "installing") await new Promise((changed) => worker.addEventListener("statechange", changed));
  return worker.state;
}"""


def kept(screen, state="yes"):
    expect(screen.page.locator(".kept")).to_have_attribute("data-kept", state)
    return screen


def release(screen):
    return screen.page.evaluate(SETTINGS)["release"]


def wait_for_release(screen, name):
    """A new service worker waits for the old one to stop, and Chromium may keep one running while it is debugged."""
    settings = screen.page.locator("meta[name=teeter]")
    try:
        expect(settings).to_have_attribute("content", re.compile(name), timeout=15_000)
    except AssertionError:
        tools = screen.page.context.new_cdp_session(screen.page)
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")
        expect(settings).to_have_attribute("content", re.compile(name))


def flat_game(screen):
    screen.store("flat", True)
    screen.page.reload()
    return screen.open_record(dealt(seed=3, levels=4))


class Host:
    """A file server with a site of its own, on which a test can publish releases."""

    def __init__(self, root):
        self.root, self.site = root, root / SUB_PATH
        self.server = FileServer(root)
        self.publish(1)

    def publish(self, number):
        """Each release has a file that no other has. Returns the release's name."""
        files = built_files(PAGE) | {f"assets/only-{number}.txt": b"whole"}
        files |= added_files(files, {"server": False})
        Folder(self.site).replace_files(files)
        return re.search(r'"name": "(\w+)"', files[SERVICE_WORKER].decode())[1]


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path)
    yield host
    host.server.stop()


def test_the_app_is_at_most_14_mb_compressed_and_has_its_licences(site_root):
    files = built_files(site_root / SUB_PATH)
    assert sum(len(gzip.compress(content, 6)) for name, content in files.items() if not name.endswith(".pdf")) < 14e6
    assert b"Mozilla Public License" in files["licenses.md"]
    assert b"PYTHON SOFTWARE FOUNDATION LICENSE" in files["licenses.md"]
    assert b"## ZXing-C++" in files["licenses.md"]


def test_after_one_visit_it_plays_and_prints_with_the_host_gone(open_device, files):
    screen, asked = open_device(locale="pl-PL"), []
    screen.page.context.on("request", lambda request: asked.append(request.url))
    kept(screen.home()).check_access()
    manifest = screen.page.context.new_cdp_session(screen.page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{files.url}/")
    assert {icon["url"] for icon in manifest["manifest"]["icons"]} <= {
        url.partition("?")[0] for url in screen.page.evaluate(CACHED)
    }
    files.stop()
    screen.page.context.new_cdp_session(screen.page).send("Network.clearBrowserCache")

    assert play_out(flat_game(screen), play_flat, random.Random(1))["over"]
    screen.page.goto(f"{files.url}/?from=chat#/print")
    screen.press(screen.page.get_by_role("radio", name="Letter"))
    screen.check_access()
    saved = []
    for button in screen.page.locator(".paper-thing button").all():
        with screen.page.expect_download() as download:
            screen.press(button)
        saved.append(download.value)
    names = ["angles-kit-pl-letter.pdf", "angles-worksheet-pl-letter.pdf", "angles-block.stl"]
    assert [file.suggested_filename for file in saved] == names
    sheets = pypdfium2.PdfDocument(saved[1].path().read_bytes())
    assert round(sheets[0].get_width()) == 612
    assert "Klucz" in sheets[len(sheets) - 1].get_textpage().get_text_range()
    assert any(url.endswith(".wasm") for url in asked)
    assert [url for url in asked if not url.startswith((f"{files.url}/", "blob:"))] == []


def test_the_static_page_may_not_ask_another_origin(open_device, files, host):
    screen = open_device().home()
    ask = "url => fetch(url, { mode: 'no-cors' }).then(() => 'answered', () => 'refused')"
    assert screen.page.evaluate(ask, f"{files.url}/icon.svg") == "answered"
    assert screen.page.evaluate(ask, f"{host.server.url}/icon.svg") == "refused"
    screen.page.close()
    screen.errors[:] = [error for error in screen.errors if "Content Security Policy" not in error]


def test_a_new_release_waits_until_no_tab_is_in_a_game(open_device, host):
    player, rng = flat_game(kept(open_device(url=host.server.url).home())), random.Random(2)
    old, table = release(player), player.page.url
    view = play_flat(player, view := player.settle(), choose(view, rng))
    player.page.evaluate("window.neverReloaded = true")

    new = host.publish(2)
    assert player.page.evaluate(UPDATE) == "installed"
    idle = open_device(beside=player, url=host.server.url)
    idle.page.clock.install()
    kept(idle.home()).page.clock.run_for(5000)
    player.page.bring_to_front()
    view = play_flat(player, view, choose(view, rng))
    assert (release(player), release(idle), player.page.evaluate("window.neverReloaded")) == (old, old, True)

    player.page.evaluate("location.hash = '#/'")
    for screen in (player, idle):
        wait_for_release(screen, new)
    kept(player)
    assert [url.rsplit("/", 1)[1] for url in player.page.evaluate(CACHED) if "only-" in url] == ["only-2.txt"]
    host.server.stop()
    player.page.goto(table)
    assert player.settle()["moves"] == view["moves"]
    play_flat(player, view, choose(view, rng))


def test_a_broken_release_leaves_the_old_one_whole(open_device, host):
    screen = flat_game(kept(open_device(url=host.server.url).home()))
    old, old_index = release(screen), (host.site / INDEX).read_bytes()
    for number, (name, broken) in enumerate([(INDEX, old_index), ("assets/only-3.txt", b"who")], start=2):
        host.publish(number)
        whole = (host.site / name).read_bytes()
        (host.site / name).write_bytes(broken)
        assert screen.page.evaluate(UPDATE) == "redundant"
        (host.site / name).write_bytes(whole)
    host.server.stop()
    flat_game(kept(screen.home()))
    assert release(screen) == old
    play_flat(screen, view := screen.settle(), choose(view, random.Random(3)))


def test_a_first_download_that_fails_says_so_and_can_be_repeated(open_device, host):
    (missing := host.site / "assets/only-1.txt").unlink()
    screen = kept(open_device(url=host.server.url).home(), "failed")
    missing.write_bytes(b"whole")
    screen.button("Keep on this device")
    kept(screen)


def test_two_sites_on_one_origin_keep_their_files(open_device, host):
    """One lies inside the other's path, which is the harder case."""
    shutil.copytree(host.site, host.site.parent, dirs_exist_ok=True)
    inner = kept(open_device(url=host.server.url).home())
    before = set(inner.page.evaluate(CACHED))
    outer = kept(open_device(beside=inner, url=host.server.url.rpartition("/")[0]).home())
    both = set(outer.page.evaluate(CACHED))
    assert before < both
    assert len(both) == 2 * len(before)

    # Many other sites clear every cache but their own.
    outer.page.evaluate("caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))")
    inner.page.reload()
    assert set(kept(inner).page.evaluate(CACHED)) == before


def test_the_install_button_opens_the_browsers_dialog(open_device):
    screen = kept(open_device().home())
    screen.page.evaluate(
        "dispatchEvent(Object.assign(new Event('beforeinstallprompt'), { prompt: async () => (window.asked = true) }))"
    )
    screen.button("Install")
    assert screen.page.evaluate("window.asked")
    expect(screen.page.get_by_role("button", name="Install")).to_have_count(0)


def test_a_servers_page_loads_no_python_until_it_is_asked_to(open_screen, own_server):
    screen, asked = open_screen("phone", url=own_server.url), []
    screen.page.context.on("request", lambda request: asked.append(request.url))
    kept(screen.home(), "no")
    screen.sit(record=dealt(seed=3))
    assert screen.page.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0
    assert [url for url in asked if url.endswith((".wasm", ".zip", "sw.js"))] == []

    screen.home().button("Keep on this device")
    kept(screen)
    for path in ("healthz", "docs", "openapi.json"):
        assert not screen.page.goto(f"{own_server.url}/{path}").from_service_worker
    screen.sit(record=dealt(seed=4))
    assert [url for url in screen.page.evaluate(CACHED) if re.search("/(api|docs|healthz|openapi)", url)] == []

    own_server.stop()
    away = DeviceScreen(screen.page.context, own_server.url, touch=True)
    assert "frame-ancestors" in away.page.goto(own_server.url).headers["content-security-policy"]
    # Only Python can say that it has no such table.
    away.page.goto(f"{own_server.url}/#/table/device0")
    expect(away.page.get_by_text(text("en", "problem.not-on-device"))).to_be_visible()
    assert away.errors == []


def test_nothing_is_offered_over_plain_http(open_screen, server):
    screen = open_screen(url=server.url.replace("127.0.0.1", NAME), server_url=server.url).home()
    expect(screen.page.locator(".kept")).to_have_count(0)
