"""Does the course's tasks in a browser, by the controls that a learner uses."""

from playwright.sync_api import expect

from teeter.learn.course import Switches, make_task

OPPOSITE = dict(zip("NESWUD", "SWNEDU", strict=True))
KEYS = ("NE", "NW", "UN", "UE", "US", "UW")


def turned(card, key):
    ring = key + OPPOSITE[key[0]] + OPPOSITE[key[1]]
    return "".join(ring[(ring.index(edge) + 1) % 4] if edge in ring else edge for edge in card)


def keys_between(start, goal):
    """The turn pad's keys that lead from one card to another."""
    ways, queue = {start: []}, [start]
    for card in queue:
        for key in KEYS:
            if (after := turned(card, key)) not in ways:
                ways[after] = [*ways[card], key]
                queue.append(after)
    return ways[goal]


def open_lesson(screen, lesson):
    """From the list of lessons to a task, past the opening if there is one."""
    page = screen.page
    screen.press(page.locator(f".learn-list [data-lesson={lesson}]"))
    if page.locator(".learn-lesson").get_attribute("data-screen") == "opening":
        screen.press(page.locator(".learn-go"))
    page.locator(".learn-task").wait_for()


def current_task(screen, switches):
    shown = screen.page.locator(".learn-task[data-solved=false]").evaluate("task => ({...task.dataset})")
    return make_task(shown["lesson"], int(shown["level"]), int(shown["seed"]), switches)


def turn_to(screen, card, press):
    held = screen.page.locator("[data-held]")
    for key in keys_between(held.get_attribute("data-held"), card):
        press(f"[data-turn={key}]")
    expect(held).to_have_attribute("data-held", card)


def presser(screen):
    return lambda selector: screen.press(screen.page.locator(selector))


def put(screen, task, given, press=None):
    """Sets an answer up without sending it, except that a lesson takes a tap on the compass at once."""
    page, press = screen.page, press or presser(screen)
    if task.kind == "point":
        press(f".learn-side[data-place='{('NESW'.index(given) - 'NESW'.index(task.facing)) % 4}']")
    elif task.kind == "turn":
        turn_to(screen, given, press)
    elif task.kind == "name":
        press(f"[data-edge=long] [data-direction={given[0]}]")
        press(f"[data-edge=short] [data-direction={given[1]}]")
    elif task.kind == "stand":
        press(f"[data-choice='{given}']")
    else:
        while page.locator("[data-act=back]").get_attribute("aria-disabled") == "false":
            press("[data-act=back]")
        for index, move in enumerate(given.split()):
            if index:
                press("[data-act=add]")
            turn_to(screen, move[:2], press)
            press(f"[data-square={move[3:5]}]")


def answer(screen, task, given, press=None):
    """Gives an answer and waits for its verdict. The page takes neither an unturned block nor the same answer twice
    running. `press` works a control, given its selector; by default it is a tap or a click."""
    page = screen.page
    press = press or presser(screen)
    tried = int(page.locator(".learn-task").get_attribute("data-tried"))
    put(screen, task, given, press)
    if task.kind != "point":
        press(".learn-go")
    page.locator(f".learn-task:is([data-solved=true], [data-tried='{tried + 1}'])").wait_for()


def go_on(screen):
    """From a solved task to the next one, or to the lesson's end."""
    screen.press(screen.page.locator(".learn-task[data-solved=true] .learn-go"))
    screen.page.locator(".learn-task[data-solved=false], .learn-end").wait_for()


def do_fixed_task(screen, number, given=None):
    """Goes past any explanation and answers one of the 12 puzzles: rightly, with `given`, or with "I don't know" if
    `given` is "?"."""
    page = screen.page
    shown = page.locator(f".learn-task[data-number='{number}']")
    onward = page.locator("[data-screen=opening] .learn-go")
    shown.or_(onward).wait_for()
    while onward.count():
        screen.press(onward)
    shown.wait_for()
    task = current_task(screen, Switches())
    if given == "?":
        page.locator(".learn-skip").press("Enter")
    else:
        put(screen, task, given or task.solution)
        screen.press(page.locator(".learn-go"))
    shown.wait_for(state="detached")
    return task
