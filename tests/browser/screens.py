"""A browser tab on a real server, with the waits and checks that every browser test needs."""

import json
import os
import time
from pathlib import Path

import httpx
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
# WebGL is drawn in software here, so a slow machine needs patience. Tests wait for states, never for times.
PATIENCE_MS = 1000 * int(os.environ.get("TEETER_PATIENCE", "60"))

# The browser takes this name to loopback, but does not trust it as it does localhost.
NAME = "teeter.test"

SIZES = {
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}

NO_WEBGL = """
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind.includes("webgl") ? null : getContext.call(this, kind, ...rest);
};
"""

# Filling pixels in software is nine tenths of the cost of a move in 3D. With this script, the page still builds its
# scene, compiles its shaders and runs every frame, but the canvas stays blank.
NO_PIXELS = """{
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, kind.includes("webgl") ? { ...options, antialias: false } : options);
  };
  for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"])
    WebGL2RenderingContext.prototype[name] = () => {};
}"""

# Making a client costs more than a request does. It keeps no connection, since a test may restart its server.
HTTP = httpx.Client(timeout=30, limits=httpx.Limits(max_keepalive_connections=0), trust_env=False)


class Screen:
    def __init__(self, context, url, touch, server_url=None, *, pixels=False):
        """`server_url` is how the test itself reaches the server, if not as the page does.

        A test that looks at the 3D picture must ask for `pixels`.
        """
        self.url = url
        self.server_url = server_url or url
        self.touch = touch
        self.errors = []
        self.page = context.new_page()
        if not pixels:
            self.page.add_init_script(NO_PIXELS)
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on("console", self._note)
        self._input = context.new_cdp_session(self.page)

    def _note(self, message):
        # The browser itself reports refused requests and missing WebGL, which tests cause on purpose.
        expected = ("Failed to load resource", "WebSocket connection", "THREE.WebGLRenderer")
        if message.type == "error" and not message.text.startswith(expected):
            self.errors.append(message.text)

    def home(self):
        self.page.goto(f"{self.url}/")
        self.page.locator(".home").wait_for()
        return self

    def store(self, key, value):
        """Sets one of the page's preferences, for the next time that it loads."""
        if not self.page.url.startswith(self.url):
            self.page.goto(f"{self.url}/healthz")
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"teeter.{key}", json.dumps(value)])

    def sit(self, **request):
        """Makes a table through the routes and opens it with its token."""
        answer = HTTP.post(f"{self.server_url}/api/tables", json=request)
        assert answer.status_code == 201, answer.text
        self.page.goto(f"{self.url}/healthz")
        self.store("tables", [answer.json()])
        self.page.goto(f"{self.url}/#/table/{answer.json()['id']}")
        self.settle()
        return self

    @property
    def table_id(self):
        self.page.wait_for_url("**/#/table/*")
        return self.page.url.rsplit("/", 1)[1]

    def view(self):
        """The table as the server has it."""
        return HTTP.get(f"{self.server_url}/api/tables/{self.table_id}").json()

    def settle(self, after=-1):
        """Waits until the page is still, past version `after`, at a person's turn or the end. Gives that view."""
        while True:
            self.page.wait_for_function(
                """after => {
                  const table = document.querySelector(".table[data-ready=true]");
                  return table && table.dataset.version > after && !document.querySelector("canvas[data-moving]");
                }""",
                arg=after,
            )
            shown = int(self.page.locator(".table").get_attribute("data-version"))
            view = self.view()
            if shown == view["version"] and not view["bot_to_move"]:
                return view
            after = shown

    def still(self):
        """Waits until nothing on the stage moves."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.wait_for_function("() => !document.querySelector('canvas[data-moving]')")

    def locate(self, landmark):
        """Where on the page a named part of the scene is."""
        point = self.page.evaluate("name => document.querySelector('.stage > canvas').locate(name)", landmark)
        return point["x"], point["y"]

    def press(self, locator):
        """A press of its own. The page would take two quick ones in one place for a double tap."""
        self.page.evaluate("dispatchEvent(new PointerEvent('pointerup', { clientX: -1000 }))")
        (locator.tap if self.touch else locator.click)()

    def button(self, name):
        self.press(self.page.get_by_role("button", name=name))

    def tap(self, point):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    def down(self, point):
        if self.touch:
            self.fingers("touchStart", point)
        else:
            self.page.mouse.move(*point)
            self.page.mouse.down()

    def move(self, point):
        if self.touch:
            self.fingers("touchMove", point)
        else:
            self.page.mouse.move(*point)

    def up(self):
        if self.touch:
            self.fingers("touchEnd")
        else:
            self.page.mouse.up()

    def lift_and_click_again(self, point):
        """Ends the mouse's click and makes a second one, with one time stamp, however slow the machine is."""
        event = {"x": point[0], "y": point[1], "button": "left", "clickCount": 1, "timestamp": time.time()}
        for kind in ("mouseReleased", "mousePressed", "mouseReleased"):
            self._input.send("Input.dispatchMouseEvent", {**event, "type": kind})

    def drag(self, start, end, steps=4):
        self.down(start)
        for step in range(1, steps + 1):
            self.move([a + (b - a) * step / steps for a, b in zip(start, end, strict=True)])
        self.up()

    def fingers(self, kind, *points):
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def says(self, text):
        expect(self.page.locator(".prompt")).to_contain_text(text)

    def check_access(self):
        """axe must find nothing serious on the page as it stands, and the page must fit the screen."""
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        violations = self.page.evaluate("axe.run().then(result => result.violations)")
        serious = {
            violation["id"]: [node["html"] for node in violation["nodes"]]
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        }
        assert not serious, serious
