import json
import re
from datetime import datetime

from playwright.sync_api import expect

from teeter.learn.puzzles import attempt, make, read_name, way_on
from tests.browser.angles_player import Player
from tests.browser.stacko_player import press_flat


class Solver:
    def __init__(self, screen, name, go=True):
        self.screen, self.page, self.puzzle, self.moves = screen, screen.page, make(read_name(name)), []
        if go:
            self.page.goto(f"{screen.url}/#/puzzles/{name}")
        self.table = self.page.locator(".puzzle[data-ready=true]")
        self.table.wait_for()

    @property
    def game(self):
        return attempt(self.puzzle, self.moves).games[-1]

    def change(self, action):
        version = int(self.table.get_attribute("data-version"))
        action()
        expect(self.table).to_have_attribute("data-version", str(version + 1))
        expect(self.table).to_have_attribute("data-status", attempt(self.puzzle, self.moves).status)

    def play(self, move):
        game, player = self.game, Player(self.screen)
        self.moves.append(move)
        if game.name == "stacko":
            return self.change(lambda: press_flat(self.screen, {"board": game.view(None).board()}, move))
        player.choose(move[:2])
        player.step_to(move[3:])
        return self.change(lambda: self.screen.press(player.confirm))

    def go_back(self, button, keep):
        del self.moves[keep:]
        self.change(lambda: self.screen.button(button))

    def go_wrong(self):
        safe = [move for move in self.game.legal_moves() if not move.endswith("!")]
        self.play(next(move for move in safe if way_on(self.puzzle, [*self.moves, move]).keep == len(self.moves)))

    def solve(self):
        for move in way_on(self.puzzle, self.moves).moves:
            self.play(move)
        self.screen.says("Solved!")


def test_a_tower_is_finished_after_getting_stuck(open_screen):
    screen = open_screen("phone", webgl=False)
    solver = Solver(screen, "tower-easy-1")
    solver.go_wrong()
    while not solver.game.over:
        solver.play(solver.game.legal_moves()[0])
    screen.says("Stuck")
    screen.button("Hint")
    expect(screen.page.locator(".advice")).to_contain_text(f"Take back {len(solver.moves)} move")
    screen.check_access()
    screen.button("Menu")
    solver.go_back("Start again", 0)
    solver.play(solver.puzzle.solution[0])
    screen.page.reload()
    expect(screen.page.locator(".puzzle-title")).to_contain_text(f"{len(solver.puzzle.solution) - 1} card")
    solver.go_back("Take back", 0)
    solver.solve()


def test_an_angles_win_after_a_wrong_move_and_hints(open_screen):
    screen = open_screen(webgl=False)
    solver = Solver(screen, "angles-2-1")
    solver.go_wrong()
    screen.says("no sure win in 2 moves")
    expect(screen.page.locator(".result")).to_be_focused()
    screen.page.keyboard.press("Tab")
    solver.moves.clear()
    solver.change(lambda: screen.page.keyboard.press("Enter"))
    expect(screen.page.locator(".spread :focus")).to_have_count(1)
    defender = solver.game.view(None).board()["hands"][1 - solver.puzzle.seat]
    screen.press(screen.page.get_by_text("The defender’s cards"))
    expect(screen.page.locator(".puzzle-defender .angles-card:visible")).to_have_count(defender["size"])
    screen.button("Hint")
    expect(screen.page.locator(".advice")).to_contain_text("Try the card")
    screen.press(screen.page.get_by_role("button", name="Hint", exact=True))
    expect(screen.page.locator(".advice")).to_have_attribute("data-move", solver.puzzle.solution[0])
    screen.check_access()
    solver.solve()


def test_a_shown_solution_does_not_count_as_solved(open_screen):
    screen = open_screen(webgl=False)
    solver = Solver(screen, "stacko-1-1")
    screen.button("Menu")
    screen.button("Solution")
    screen.says("That was the solution")
    expect(screen.page.locator(".celebration")).to_have_count(0)
    solver.go_back("Start again", 0)
    solver.solve()
    screen.says("it does not count")
    screen.page.reload()
    Solver(screen, "stacko-1-1", go=False).solve()
    screen.says("it does not count")
    screen.press(screen.page.get_by_role("link", name="All puzzles"))
    expect(screen.page.locator(".puzzle-keeping")).to_contain_text("Solved: 0.")
    screen.press(screen.page.get_by_role("region", name="Win at Stacko").get_by_role("button", name="Win in 1"))
    expect(screen.page).to_have_url(re.compile(r"#/puzzles/stacko-1-\d+$"))


def test_a_daily_puzzle_counts_after_midnight_but_not_before_its_day(open_screen):
    screen = open_screen(webgl=False)
    page, name = screen.page, "daily-2026-12-22"
    page.clock.set_fixed_time(datetime(2026, 12, 21, 12))
    Solver(screen, name).solve()
    screen.says("Solve it again on its day")

    page.clock.set_fixed_time(datetime(2026, 12, 22, 23, 55))
    screen.press(page.get_by_role("link", name="All puzzles"))
    screen.press(page.get_by_role("link", name="Play today’s puzzle"))
    page.wait_for_function("() => localStorage.getItem('teeter.puzzle-goes')?.includes('\"day\"')")
    page.clock.set_fixed_time(datetime(2026, 12, 23, 0, 3))
    page.reload()
    Solver(screen, name, go=False).solve()
    expect(page.locator(".celebration")).to_contain_text("Solved!")
    expect(page.locator(".puzzle-streak")).to_have_text("Streak: 1 day")


def test_the_daily_puzzle_is_the_same_for_two_and_its_streak_is_kept_exported_and_erased(open_screen):
    screen, other = open_screen("phone", webgl=False), open_screen(webgl=False, locale="pl")
    for each, hour in ((screen, 0), (other, 23)):
        each.page.clock.set_fixed_time(datetime(2026, 12, 22, hour, 30))
        each.page.goto(f"{each.url}/#/puzzles")
        each.press(each.page.locator(".puzzle-daily .primary"))
        each.page.locator("[data-flat]").first.wait_for()
    places = "blocks => blocks.map(block => block.dataset.flat)"
    mine, theirs = (each.page.locator("[data-flat]").evaluate_all(places) for each in (screen, other))
    assert (screen.page.url, mine) == (other.page.url, theirs)

    solver = Solver(screen, "daily-2026-12-22", go=False)
    solver.go_wrong()
    screen.says("Not that one")
    screen.page.reload()
    screen.says("Not that one")
    screen.check_access()
    solver.go_back("Try another move", 0)
    solver.solve()

    page = screen.page
    screen.press(page.get_by_role("link", name="All puzzles"))
    page.reload()
    expect(page.locator(".puzzle-streak")).to_have_text("Streak: 1 day")
    screen.check_access()
    with page.expect_download() as download:
        screen.button("Export")
    saved = json.loads(download.value.path().read_text())
    assert saved == {"streak": 1, "solved": [{"name": "daily-2026-12-22", "day": "2026-12-22"}]}
    screen.button("Erase")
    screen.button("Erase my progress")
    page.reload()
    expect(page.locator(".puzzle-streak")).to_have_text("Streak: 0 days")
    assert page.evaluate("localStorage.getItem('teeter.tables')") is None
