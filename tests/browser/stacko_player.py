"""Plays steady Stacko on the page as a person would."""

import re

import teeter

# A second tap that comes sooner than this, near the first, is a double tap: see web/src/ui/useTapGuard.ts.
DOUBLE_TAP_MS = 500


def record(tower, moves=(), players=("Ola", "Rui"), **options):
    setup = {"tower": tower}
    return {"format": 1, "game": "stacko", "players": players, "options": options, "setup": setup, "moves": moves}


def dealt(seed, **options):
    return teeter.new("stacko", players=["Ola", "Rui"], seed=seed, **options).record()


def parts(move):
    """The place taken from, the slot and the colour named."""
    return re.fullmatch(r"(\d+[abc])(?:!|-([abc])(?:=(.))?)", move).groups()


def choose(view, rng):
    return rng.choice([move for move in view["legal"] if not move.endswith("!")] or view["legal"])


def top_level(view):
    levels = view["board"]["levels"]
    return len(levels) + all(levels[-1])


def has_choice_of_slots(view):
    return view["board"]["levels"][-1].count(None) != 1


def end_width(screen, place):
    """How wide the end of a block is on the screen."""
    return abs(screen.locate(f"{place} 0 0.5")[0] - screen.locate(f"{place} 0 -0.5")[0])


def come_close(screen, place):
    """Gets ready to press a block. A finger first touches the tower there, which brings that part close."""
    if not screen.touch:
        return
    way_back = screen.page.get_by_role("button", name="See the whole tower")
    if way_back.is_visible():
        screen.press(way_back)
        screen.still()
    screen.tap(screen.locate(place))
    way_back.wait_for()
    screen.still()


def pull(screen, place):
    come_close(screen, place)
    screen.drag(screen.locate(place), screen.locate(f"{place} 2.4"))


def press_in_dock(screen, selector):
    """Presses a button that may have appeared under the last tap."""
    screen.page.locator(selector).wait_for()
    screen.page.wait_for_timeout(DOUBLE_TAP_MS)
    screen.press(screen.page.locator(selector))


def play_by_pointer(screen, view, move):
    """Drags the block out of the tower and taps its slot. Gives the view at the next turn of a person."""
    place, slot, colour = parts(move)
    pull(screen, place)
    if slot and has_choice_of_slots(view):
        screen.says("a free place")
        screen.still()
        screen.tap(screen.locate(f"{top_level(view)}{slot}"))
    if colour:
        press_in_dock(screen, f"[data-colour={colour}]")
    return made(screen, view, move)


def reach(page, selector, key):
    """Presses `key` until the focus is on `selector`."""
    page.locator(selector).first.wait_for()
    for _ in range(60):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {selector}")


def play_by_keys(screen, view, move):
    page = screen.page
    place, slot, colour = parts(move)
    reach(page, f"[data-place='{place}']", "ArrowRight")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    if slot and has_choice_of_slots(view):
        reach(page, f"[data-slot={slot}]", "ArrowRight")
        page.keyboard.press("Enter")
    if colour:
        reach(page, f"[data-colour={colour}]", "ArrowRight")
        page.keyboard.press("Enter")
    return made(screen, view, move)


def press_flat(screen, view, move):
    place, slot, colour = parts(move)
    screen.press(screen.page.locator(f"[data-flat='{place}']"))
    screen.press(screen.page.locator(".stacko-controls > .primary"))
    if slot and has_choice_of_slots(view):
        screen.press(screen.page.locator(f"[data-flat='{top_level(view)}{slot}']"))
    if colour:
        press_in_dock(screen, f"[data-colour={colour}]")


def play_flat(screen, view, move):
    press_flat(screen, view, move)
    return made(screen, view, move)


def made(screen, before, move):
    after = screen.settle(before["version"])
    assert after["moves"][len(before["moves"])] == move
    return after


def play_out(screen, play, rng):
    view = screen.settle()
    while not view["over"]:
        view = play(screen, view, choose(view, rng))
    return view
