"""The parts of the benchmark `device` that run in Chromium."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks import pyodide

PATIENCE_MS = 180_000
_READY = ".table[data-ready=true]"

_BARE_PAGE = """<script>
new Worker("worker.js", { type: "module" }).onmessage = () => (window.readyMs = performance.now());
</script>"""
_BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));'

# Presses the game's button as soon as it exists, and notes when the table takes a move.
_START_A_GAME = """{
  localStorage.setItem("teeter.flat", "true");
  let button;
  new MutationObserver(() => {
    if (!button) (button = document.querySelector("[data-game=GAME] .primary"))?.click();
    if (document.querySelector("READY")) window.readyMs ??= performance.now();
  }).observe(document, { subtree: true, childList: true, attributes: true });
}"""


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def file_server(root: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=str(root))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def chromium(profile: Path) -> Iterator[BrowserContext]:
    """The profile is on disk, so that the browser's caches work as they do for a player."""
    program = os.environ.get("TEETER_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(profile, executable_path=program)
        context.set_default_timeout(PATIENCE_MS)
        with context:
            yield context


def write_bare_pyodide(folder: Path) -> None:
    shutil.copytree(pyodide.PACKAGE, folder)
    (folder / "index.html").write_text(_BARE_PAGE, encoding="utf-8")
    (folder / "worker.js").write_text(_BARE_WORKER, encoding="utf-8")


def first_screen_files(context: BrowserContext, site: str) -> set[str]:
    """The names of the files that the first screen loads, without those of the two workers that start behind it."""
    urls: list[str] = []
    with context.new_page() as page:
        page.add_init_script("delete Navigator.prototype.serviceWorker; Worker = class { postMessage() {} };")
        page.on("request", lambda request: urls.append(request.url))
        page.goto(site, wait_until="networkidle")
        page.locator(".home").wait_for()
    return {url.removeprefix(site) or "index.html" for url in urls}


def keep_site(context: BrowserContext, site: str) -> None:
    with context.new_page() as page:
        page.goto(site)
        page.wait_for_function("() => navigator.serviceWorker.controller")


def start_seconds(context: BrowserContext, url: str, game: str | None) -> float:
    """From the start of navigation until the game takes a move. With no game, until the bare Pyodide has started."""
    with context.new_page() as page:
        if game:
            page.add_init_script(_START_A_GAME.replace("GAME", game).replace("READY", _READY))
        page.goto(url)
        return float(page.wait_for_function("() => window.readyMs", polling=200).json_value()) / 1000


def python_loads_with_a_server(context: BrowserContext, database: Path) -> int:
    """Counts the workers, and the requests for Python's files, while a game is started on a server's page."""
    command = [sys.executable, "-m", "teeter", "serve", "--no-browser", "--port", "0", "--db", str(database)]
    urls: list[str] = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, context.new_page() as page:
        try:
            assert server.stdout
            if not (address := re.search(r"http://[^\s/]+", server.stdout.readline())):
                raise SystemExit("The server did not start.")
            page.on("request", lambda request: urls.append(request.url))
            page.goto(address[0], wait_until="networkidle")
            page.locator("[data-game=angles] .primary").click()
            page.locator(_READY).wait_for()
            return _workers(page) + sum(bool(re.search(r"pyodide|\.zip$", url)) for url in urls)
        finally:
            server.terminate()


def _workers(page: Page) -> int:
    return len(page.workers) + len(page.evaluate("navigator.serviceWorker.getRegistrations()"))
