"""Puzzles on the static site. Its book starts today, and has one puzzle of each level."""

from datetime import date, datetime, time, timedelta

from playwright.sync_api import expect

from tests.browser.test_puzzles import Solver


def test_a_tower_with_a_hint_and_then_a_win_from_the_lobby(open_device):
    screen = open_device()
    page = screen.page
    page.goto(f"{screen.url}/#/puzzles")
    screen.button("Easy")
    solver = Solver(screen, "tower-easy-0", go=False)
    expect(page).to_have_url(f"{screen.url}/#/puzzles/tower-easy-0")
    solver.play(next(move for move in solver.game.legal_moves() if move not in solver.puzzle.solution))
    screen.button("Hint")
    expect(page.locator(".advice")).to_contain_text("The hint knows one way to finish. To follow it, take back 1 move.")
    solver.go_back("Go back there", 0)
    screen.button("Hint")
    expect(page.locator(".advice")).to_contain_text("Try the card")
    solver.solve()

    page.go_back()
    screen.press(page.get_by_role("region", name="Win at Angles").get_by_role("button", name="Win in 2"))
    solver = Solver(screen, "angles-2-0", go=False)
    solver.go_wrong()
    screen.says("no sure win in 2 moves")
    solver.go_back("Try another move", 0)
    solver.solve()


def test_a_day_after_the_book_is_reused_and_counts_but_another_seed_is_refused(open_device):
    screen = open_device()
    page = screen.page
    page.goto(f"{screen.url}/#/puzzles/tower-easy-7")
    expect(page.locator("main")).to_contain_text("This puzzle is not in this app’s puzzle book")

    monday = date.today() + timedelta(70 - date.today().weekday())
    page.clock.set_fixed_time(datetime.combine(monday, time(12)))
    screen.press(page.get_by_role("link", name="All puzzles"))
    screen.press(page.locator(".puzzle-daily .primary"))
    expect(page.locator(".puzzle-title")).to_contain_text("There is no new puzzle for this day. This one is from")
    screen.check_access()
    book_start = date.today() - timedelta(8)
    Solver(screen, f"daily-{book_start + timedelta((monday - book_start).days % 7)}", go=False).solve()
    expect(page.locator(".puzzle-streak")).to_have_text("Streak: 1 day")
