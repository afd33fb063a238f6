"""A table is a game and its seats. It never changes: each action gives a new table, one version on."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

import teeter
from teeter.core import Game

# Whoever is behind one token. A holder may have several seats, as a family on one device does.
Holder = int

FULL_SET_LEVELS = 15


class Denial(StrEnum):
    NOT_YOUR_SEAT = "not-your-seat"
    NO_SUCH_SEAT = "no-such-seat"
    GAME_OVER = "game-over"
    NOT_OVER = "not-over"
    NO_TAKEBACK = "no-takeback"


class Denied(Exception):
    """The table does not allow this, whatever the rules of its game say."""

    def __init__(self, reason: Denial, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    holder: Holder | None = None
    bot: str | None = None


@dataclass(frozen=True, slots=True)
class Table:
    game: Game
    seats: tuple[Seat, ...]
    version: int = 0
    game_number: int = 1

    def seats_of(self, holder: Holder | None) -> list[int]:
        return [] if holder is None else [number for number, seat in enumerate(self.seats) if seat.holder == holder]

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot whose turn it is, if it is a bot's."""
        return None if self.game.to_move is None else self.seats[self.game.to_move].bot

    def play(self, holder: Holder, move: str) -> Self:
        # Once the game is over nobody is to move, and the rules refuse the move themselves.
        if self.game.to_move is not None:
            self._check_holds(holder, self.game.to_move)
        return self._with(self.game.play(move))

    def play_bot(self, seed: int) -> Self:
        level = self.bot_to_move
        if level is None:
            raise Denied(Denial.NOT_YOUR_SEAT, "It is no bot's turn.")
        move = teeter.bot(level, seed=seed).choose(self.game.view(self.game.to_move))
        return self._with(self.game.play(move))

    def can_take_back(self, holder: Holder | None) -> bool:
        return self._ply_to_go_back_to(holder) is not None

    def take_back(self, holder: Holder) -> Self:
        """Undoes the holder's resignation, or else their latest move and all that followed it."""
        ply = self._ply_to_go_back_to(holder)
        if ply is None:
            why = "A pile game allows no take-back." if self.game.hidden else "You have no move to take back."
            raise Denied(Denial.NO_TAKEBACK, why)
        return self._with(self.game.at(ply))

    def resign(self, holder: Holder, seat: int | None = None) -> Self:
        """The seat defaults to the holder's seat to move, else their first. Asking again changes nothing."""
        own = self.seats_of(holder)
        if seat is not None:
            self._check_holds(holder, seat)
        elif not own:
            raise Denied(Denial.NOT_YOUR_SEAT, "Your token holds no seat.")
        if self.game.end is not None and self.game.end["seat"] in (own if seat is None else [seat]):
            return self
        if self.game.to_move is None:
            raise Denied(Denial.GAME_OVER, "The game is over.")
        if seat is None:
            seat = self.game.to_move if self.game.to_move in own else own[0]
        return self._with(self.game.resign(seat))

    def rematch(self, seed: int, first: int = 0) -> Self:
        """Deals the next game, with the seats turned so that `first` starts. Asking again changes nothing."""
        self._check_exists(first)
        if not self.game.over:
            if self.game_number > 1 and all(self.seats[mover].bot for mover in self.game.movers):
                return self
            raise Denied(Denial.NOT_OVER, "A rematch starts once this game is over.")
        seats = self.seats[first:] + self.seats[:first]
        game = teeter.new(self.game.name, players=[seat.name for seat in seats], seed=seed, **self._deal_options())
        return replace(self._with(game), seats=seats, game_number=self.game_number + 1)

    def _deal_options(self) -> dict[str, Any]:
        options: dict[str, Any] = self.game.options
        if self.game.name == "stacko":
            levels = len(self.game.record()["setup"]["tower"])
            # A record may hold a taller tower than the coloured set can build.
            options["levels"] = levels if options["match"] == "off" else min(levels, FULL_SET_LEVELS)
        return options

    def _ply_to_go_back_to(self, holder: Holder | None) -> int | None:
        # What was seen of a pile cannot be unseen.
        if self.game.hidden:
            return None
        own = self.seats_of(holder)
        if self.game.end is not None and self.game.end["seat"] in own:
            return len(self.game.moves)
        return max((ply for ply, mover in enumerate(self.game.movers) if mover in own), default=None)

    def _check_exists(self, seat: int) -> None:
        if not 0 <= seat < len(self.seats):
            raise Denied(Denial.NO_SUCH_SEAT, f"There is no seat {seat}: they run from 0 to {len(self.seats) - 1}.")

    def _check_holds(self, holder: Holder, seat: int) -> None:
        self._check_exists(seat)
        if self.seats[seat].holder != holder:
            raise Denied(Denial.NOT_YOUR_SEAT, f"Your token does not hold seat {seat}.")

    def _with(self, game: Game) -> Self:
        return replace(self, game=game, version=self.version + 1)
