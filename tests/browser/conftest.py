import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from teeter.site.writing import write_site
from tests.browser.device import SUB_PATH, DeviceScreen, FileServer
from tests.browser.screens import NAME, NO_WEBGL, PATIENCE_MS, SIZES, Screen

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    """One for each file, because `asyncio.run` fails in other tests for as long as Playwright is open."""
    chromium = os.environ.get("TEETER_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        pytest.fail("The browser tests need a Chromium: use ./run test, or set TEETER_CHROMIUM.")
    with sync_playwright() as playwright:
        flags = [
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            # Otherwise the whole page goes through the software GPU too, and not only its canvas.
            "--disable-gpu-compositing",
            f"--host-resolver-rules=MAP {NAME} 127.0.0.1",
        ]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def open_screen(browser, server):
    """Opens a browser of its own, with empty storage. The test fails if the page ever throws."""
    screens = []

    def open_one(size="desktop", *, motion=False, webgl=True, pixels=False, locale="en-GB", url=None, server_url=None):
        context = browser.new_context(
            **SIZES[size], locale=locale, reduced_motion="no-preference" if motion else "reduce"
        )
        if not webgl:
            context.add_init_script(NO_WEBGL)
        screens.append(Screen(context, url or server.url, size == "phone", server_url, pixels=pixels))
        return screens[-1]

    yield open_one
    for screen in screens:
        screen.page.context.close()
    assert [error for screen in screens for error in screen.errors] == []


@pytest.fixture(scope="session")
def site_root(tmp_path_factory):
    """A folder that has the static site under SUB_PATH. Tests must not change it."""
    root = tmp_path_factory.mktemp("site")
    write_site(root / SUB_PATH, days=2, per_level=1)
    return root


@pytest.fixture
def files(site_root):
    server = FileServer(site_root)
    yield server
    server.stop()


@pytest.fixture
def open_device(browser, files):
    """Like `open_screen`, on the static site. With `beside`, it opens a second tab of that screen's browser."""
    screens = []

    def open_one(size="phone", *, beside=None, pixels=False, locale="en-GB", url=None):
        context = (
            beside.page.context
            if beside
            else browser.new_context(**SIZES[size], locale=locale, reduced_motion="reduce")
        )
        screens.append(DeviceScreen(context, url or files.url, size == "phone", pixels=pixels))
        return screens[-1]

    yield open_one
    for screen in screens:
        screen.page.context.close()
    assert [error for screen in screens for error in screen.errors] == []
