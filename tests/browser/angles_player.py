"""Plays Angles on the page as a person would, by pointer or by keyboard."""

from collections import deque

from playwright.sync_api import expect

OPPOSITE = dict(zip("NESWUD", "SWNEDU", strict=True))
CARDS = [long + short for long in OPPOSITE for short in OPPOSITE if short not in (long, OPPOSITE[long])]
# The turning pad's quarter turns, with their keys for a player who looks north.
TURN_KEYS = {"UN": "ArrowUp", "UE": "ArrowRight", "US": "ArrowDown", "UW": "ArrowLeft", "NE": "q", "NW": "e"}

# Solo positions, each with the move that shows something off.
LIFT = ("EU@a4.1 US@b4.2 NW@d1.1", "WU@c3.1")
WALLED_IN = ("DS@d4.3 NW@b1.1 DE@a4.3 US@d2.1 UE@a1.2 ES@b4.4", "EN@b3.2")
PERFECT = (
    "NW@d1.1 SW@c4.1 US@b3.1 UN@a1.1 SD@d4.2 WN@c2.2 DN@b1.3 DS@a3.3 DE@a4.3 ND@c1.3 UW@c4.2 SU@d4.3 "
    "DW@d1.4 SE@a4.4 WU@d3.4 EU@b2.4 UE@a1.4 ES@b4.5 NE@c1.5 NU@a2.5 WD@d2.6 ED@b1.6 WS@d4.6 EN@a3.6"
)


def record(moves="", hands=(CARDS,), **options):
    return {
        "format": 1,
        "game": "angles",
        "players": ["Ana", "Bo", "Cy", "Di"][: len(hands)],
        "options": options,
        "setup": {"hands": list(hands)},
        "moves": moves.split(),
    }


def turns_to(goal, start="EN"):
    """The fewest quarter turns from one orientation to another."""
    queue = deque([(start, [])])
    while queue[0][0] != goal:
        held, turns = queue.popleft()
        for turn in TURN_KEYS:
            ring = turn + OPPOSITE[turn[0]] + OPPOSITE[turn[1]]
            queue.append((held.translate(str.maketrans(ring, ring[1:] + ring[0])), [*turns, turn]))
    return queue[0][1]


class Player:
    def __init__(self, screen):
        self.screen = screen
        self.page = screen.page
        self.confirm = self.page.locator(".confirm")
        self.notice = self.page.locator(".notice")
        self.log = self.page.get_by_role("log")

    def sit(self, style="guided", **request):
        self.screen.store("angles.style", style)
        self.screen.sit(**request)
        return self

    def choose(self, card):
        """Takes a card from the spread. A pile's top card is taken already."""
        if not self.page.locator(".pile").count():
            self.screen.press(self.page.locator(f".spread [data-card={card}]"))

    def turn_to(self, orientation, start="EN"):
        for turn in turns_to(orientation, start):
            self.screen.press(self.page.locator(f"[data-turn={turn}]"))

    def point_at(self, cell):
        """Taps the place's dot in the picture."""
        self.screen.still()
        self.screen.tap(self.screen.locate(cell))
        expect(self.confirm).to_have_attribute("data-cell", cell)

    def step_to(self, cell, step=None):
        """Goes from place to place until the block is at `cell`."""
        for _ in range(96):
            if self.confirm.get_attribute("data-cell") == cell:
                return
            (step or (lambda: self.screen.press(self.page.locator(".next-spot"))))()
        raise AssertionError(f"{cell} was never offered")

    def place(self, press=None):
        """Confirms the move, and gives the view at the next turn of a person."""
        version = self.screen.view()["version"]
        (press or (lambda: self.screen.press(self.confirm)))()
        return self.screen.settle(version)

    def focused(self, attribute):
        return self.page.evaluate("name => document.activeElement.getAttribute(name)", attribute)

    def play_by_keys(self, move, turning):
        """Starts with the focus among the cards, where the page must have left it."""
        keys = self.page.keyboard
        card, cell = move.split("@")
        assert self.focused("data-card"), "the focus is not on a card"
        keys.press("Home")
        for _ in CARDS:
            if self.focused("data-card") == card:
                break
            keys.press("ArrowRight")
        keys.press("Enter")
        expect(self.confirm).to_be_focused()
        if turning:
            for turn in turns_to(card):
                keys.press(TURN_KEYS[turn])
        self.step_to(cell, lambda: keys.press("n"))
        return self.place(lambda: keys.press("Enter"))
