"""Drives the system's Firefox and WebKit. Playwright cannot, as it works only with its own builds of them."""

import itertools
import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

from selenium import webdriver
from selenium.webdriver.remote.command import Command
from websockets.sync.client import connect

from tests.browser.screens import PATIENCE_MS
from tests.servers import found

PATIENCE = 2 * PATIENCE_MS / 1000

FIREFOX_PREFERENCES = {
    # Firefox then cannot reach its maker's services. The tests' server has no name to look up.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # The page must come from its service worker even on a machine that has no network at all.
    "network.manage-offline-status": False,
    "ui.prefersReducedMotion": 1,
    # Firefox would refuse to draw WebGL in software.
    "webgl.force-enabled": True,
}

# The middle of an element, once a click there would reach it.
MIDDLE = """(selector) => {
  const element = document.querySelector(selector);
  if (!element || element.matches(":disabled, [aria-disabled=true]")) return null;
  element.scrollIntoView({ block: "center", behavior: "instant" });
  if (document.getAnimations().some((each) => each.playState === "running" && each.effect.target.contains(element)
      && each.effect.getComputedTiming().endTime < Infinity)) return null;
  const box = element.getBoundingClientRect();
  const point = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  return element.contains(document.elementFromPoint(...point)) ? point : null;
}"""

# The mouse's actions, as WebDriver writes them.
DOWN, UP = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))


def move_to(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}


def pause(ms):
    return {"type": "pause", "duration": ms}


def wait(ask, failure):
    """The first true answer of `ask`. `failure` gives the message if none comes."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := ask()):
        assert time.monotonic() < deadline, failure()
        time.sleep(0.1)
    return answer


class Tab:
    """A subclass supplies `goto`, `reload`, `mouse` and `evaluate`, which awaits an expression that gives text."""

    def call(self, function, *arguments):
        called = f"Promise.resolve(({function})(...{json.dumps(arguments)}))"
        return json.loads(self.evaluate(f"{called}.then((value) => JSON.stringify(value ?? null))"))

    def text(self):
        return self.call("() => document.body.innerText")

    def until(self, function, *arguments):
        def failure():
            return f"Waited in vain for {arguments}. The page says:\n{self.text()}"

        return wait(lambda: self.call(function, *arguments), failure)

    def data(self, selector):
        """Waits for an element, and gives its `data-` attributes."""
        return self.until("(s) => [...document.querySelectorAll(s)].map((each) => ({...each.dataset}))", selector)[0]

    def press(self, selector):
        self.mouse(move_to(*self.until(MIDDLE, selector)), DOWN, UP)


class FirefoxTab(Tab):
    """Speaks WebDriver BiDi, which is built into Firefox. Selenium would need geckodriver, which Debian lacks."""

    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._context, wait="complete")

    def evaluate(self, expression):
        ended = self._send(
            "script.evaluate", expression=expression, target={"context": self._context}, awaitPromise=True
        )
        assert ended["type"] == "success", ended
        return ended["result"]["value"]

    def mouse(self, *actions):
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self._send("input.performActions", context=self._context, actions=[mouse])


class WebKitTab(Tab):
    def __init__(self, driver):
        self._driver, self.goto, self.reload = driver, driver.get, driver.refresh
        driver.set_script_timeout(PATIENCE)
        driver.set_window_size(1280, 900)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def mouse(self, *actions):
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions}
        self._driver.execute(Command.W3C_ACTIONS, {"actions": [mouse]})


@contextmanager
def _running(command, environment, **how):
    """Ends the program and its children on leaving. What it prints goes to the test's output."""
    with subprocess.Popen(command, env=environment, start_new_session=True, **how) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _environment(home):
    """Keeps the browser out of the user's own folders, desktop and language."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}


@contextmanager
def _desktop(home):
    """Gives the environment of a screen in memory. A headless Firefox has no WebGL."""
    command = [found("xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with _running(command, _environment(home), stdout=subprocess.PIPE, text=True) as xvfb:
        yield _environment(home) | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}


@contextmanager
def firefox(home):
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_PREFERENCES.items())
    (home / "user.js").write_text("".join(lines))
    flags = ["--width", "1280", "--height", "900", "--no-remote", "--profile", home, "--remote-debugging-port", "0"]

    def address():
        with suppress(FileNotFoundError, json.JSONDecodeError):
            return json.loads((home / "WebDriverBiDiServer.json").read_text())

    with _desktop(home) as desktop, _running([found("firefox-esr"), *flags], desktop):
        port = wait(address, lambda: "Firefox did not start.")["ws_port"]
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=PATIENCE, ping_interval=None) as socket:
            yield FirefoxTab(socket)


@contextmanager
def webkit(home):
    with _desktop(home) as desktop:
        environment = desktop | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(str(found("webkit2gtk-driver")), env=environment)
        with webdriver.WebKitGTK(service=service) as driver:
            yield WebKitTab(driver)
