"""Plays Stacko by hand on the page, with real drags."""

import math

from playwright.sync_api import expect

import teeter
from tests.browser.stacko_player import come_close

# How far the pointer travels for one block's width: see web/src/games/stacko/hands/gestures.ts.
PIXELS_PER_WIDTH = 38
# These tests pace the pointer as a careful person would: the speed of a drag is part of the input.
CAREFUL_STEP_MS = 70
YANK_MS = 400


def tower(levels=8, players=("Ola", "Rui"), match="off", seed=1):
    """A record in which every side block is loose, because every middle block is thicker."""
    record = teeter.new("stacko", players=list(players), seed=seed, mode="hands", match=match, levels=levels).record()
    record["setup"]["thickness"] = [14.9, 15.1, 14.9] * levels
    return record


def yank(screen, place):
    """Drags a block hard across its length and upwards. That brings the tower down."""
    come_close(screen, place)
    (x, y), ahead = screen.locate(place), screen.locate(f"{place} 1")
    across, down = ahead[0] - x, ahead[1] - y
    scale = math.copysign(250, across) / math.hypot(across, down)
    screen.down((x, y))
    for share in (0.25, 0.5, 0.75, 1):
        screen.move((x + down * scale * share, y - across * scale * share))
    # Otherwise the hand would pull only for as long as the machine takes to deliver the moves.
    screen.page.wait_for_timeout(YANK_MS)
    screen.up()


class Hands:
    def __init__(self, screen):
        self.screen = screen
        self.page = screen.page
        self.controls = self.page.locator(".hands-controls")

    def at(self, step):
        expect(self.controls).to_have_attribute("data-step", step)

    def ready(self, step="choose"):
        self.at(step)
        expect(self.controls).to_have_attribute("data-phase", "free")
        self.screen.still()

    def feel(self, place):
        come_close(self.screen, place)
        self.screen.tap(self.screen.locate(place))
        return self.page.locator(".hands-overlay span").inner_text()

    def draw(self, place, widths):
        """Grips a block and draws it straight towards the viewer, without letting go."""
        # The camera is already close to a block that is half out.
        if self.controls.get_attribute("data-step") != "finish":
            come_close(self.screen, place)
        start, ahead = self.screen.locate(place), self.screen.locate(f"{place} 1")
        seen = math.dist(start, ahead)
        scale = max(seen, PIXELS_PER_WIDTH) / seen
        self.screen.down(start)
        steps = math.ceil(widths / 0.25)
        for step in range(1, steps + 1):
            self.screen.move([a + (b - a) * scale * widths * step / steps for a, b in zip(start, ahead, strict=True)])
            self.page.wait_for_timeout(CAREFUL_STEP_MS)

    def steer(self, slot=0):
        """Drags the hovering block over a free slot, without letting go."""
        expect(self.controls).to_have_attribute("data-phase", "hovering")
        self.screen.still()
        box = self.page.locator("canvas").bounding_box()
        at = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        self.screen.down(at)
        for _ in range(20):
            block, goal = self.screen.locate("held"), self.screen.locate(f"slot {slot}")
            if math.dist(block, goal) < 4:
                return
            at = [here + (there - now) * 0.6 for here, now, there in zip(at, block, goal, strict=True)]
            self.screen.move(at)
            self._rest(block)
        raise AssertionError("the block does not follow the pointer")

    def _rest(self, before):
        """Waits until the hovering block has left `before` and stopped, however slowly the physics runs."""
        moved = "([x, y]) => document.querySelector('canvas').locate('held').distanceTo({ x, y }) > 0.5"
        self.page.wait_for_function(moved, arg=list(before))
        while math.dist(before, now := self.screen.locate("held")) > 1:
            before = now
            self.page.wait_for_timeout(2 * CAREFUL_STEP_MS)

    def lay(self, slot=0):
        played = len(self.screen.view()["moves"])
        self.steer(slot)
        self.screen.up()
        return self.after(played + 1)

    def take(self, place, slot=0):
        self.ready()
        self.draw(place, 3.5)
        self.at("lay")
        self.screen.up()
        return self.lay(slot)

    def after(self, moves):
        """Waits until the page shows that many moves, and gives the server's view."""
        expect(self.page.locator(".moves .move-list li")).to_have_count(moves)
        return self.screen.view()
