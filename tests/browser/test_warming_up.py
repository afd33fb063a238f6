"""The notice of a server that is still compiling. That takes minutes, so the tests supply the progress."""

from playwright.sync_api import expect

NOTICE = "Teeter is warming up"


def compiling(page, **games):
    page.route("**/api/compiling", lambda route: route.fulfill(json={"games": games}))


def test_a_puzzle_shows_the_progress_and_then_opens(open_screen):
    screen, held = open_screen("phone", webgl=False), []
    screen.page.route("**/api/puzzles/*", lambda route: held.append(route))
    for done in (2, 5):
        compiling(screen.page, angles={"done": done, "total": 18, "awaited": True})
        screen.page.goto(f"{screen.url}/#/puzzles/angles-1-7")
        expect(screen.page.get_by_role("progressbar", name=NOTICE)).to_have_js_property("position", done / 18)
    screen.check_access()
    held[0].continue_()
    screen.page.locator(".puzzle[data-ready=true]").wait_for()
    expect(screen.page.get_by_text(NOTICE)).to_have_count(0)


def test_a_hint_shows_the_progress_of_its_own_game(open_screen):
    screen = open_screen("phone", webgl=False).sit(game="angles", seats=[{"name": "Ada"}, {"bot": "easy"}])
    screen.page.route("**/hint", lambda _route: None)
    compiling(
        screen.page, stacko={"done": 1, "total": 4, "awaited": True}, angles={"done": 9, "total": 18, "awaited": True}
    )
    screen.page.locator("#ask-hint").click()
    expect(screen.page.get_by_role("progressbar", name=NOTICE)).to_have_js_property("position", 0.5)
