"""The puzzles' verbs, over the site's puzzle book."""

from collections.abc import Awaitable, Callable

from teeter.learn import puzzles
from teeter.learn.puzzles.book import Book
from teeter.learn.puzzles.names import daily_name, read_day
from teeter.service.errors import Refused
from teeter.service.puzzles import Puzzle, Puzzles
from teeter.service.searches import Job, Workers


class BookPuzzles(Puzzles):
    def __init__(self, workers: Workers, fetch_book: Callable[[], Awaitable[str]]) -> None:
        super().__init__(workers)
        self._fetch_book = fetch_book
        self._fetched: Book | None = None

    async def seeds(self) -> int:
        """How many puzzles each level has. Their seeds count up from 0."""
        return (await self._book()).seeds

    async def get(self, name: str) -> Puzzle:
        puzzle = await super().get(name)
        if (day := read_day(name)) and (stored := (await self._book()).day_for(day)) != day:
            puzzle["reused_day"] = stored.isoformat()
        return puzzle

    async def _find(self, name: puzzles.Name, written: str) -> puzzles.Puzzle:
        book = await self._book()
        if day := read_day(written):
            name = daily_name(book.day_for(day))
        if found := await self.searches.get(Job("puzzle"), book.puzzle, name, key=name):
            return found
        raise Refused("not-in-book", "This site's puzzle book does not have that puzzle. A Teeter server can make it.")

    async def _book(self) -> Book:
        if self._fetched is None:
            try:
                text = await self._fetch_book()
                self._fetched = Book.from_json(text) if text else None
            # A failed download raises a JavaScript error, and a host's error page is not JSON.
            except Exception as error:
                raise Refused("device-not-loaded", f"The puzzle book could not be loaded: {error}") from error
        if self._fetched is None:
            raise Refused("needs-server", "Puzzles need a Teeter server, because this page has no puzzle book.")
        return self._fetched
