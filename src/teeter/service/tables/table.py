"""A table is a game and its seats. It never changes: each action gives a new table, one revision on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from teeter.bots import hands
from teeter.core import Game, IllegalMove, View
from teeter.service.errors import Refused
from teeter.service.tables.parts import Clock, Holder, Seat, Takeback
from teeter.stacko import UNTOUCHED, HandsGame, Turn, notation

# A bot's shortlist, given only when the one who asks has the lease on its hand.
Shortlist = Sequence[str] | None

# The bot that makes the move of a person whose clock has run out.
CLOCK_LEVEL = "easy"
# A deadline that is found this late passed while no host was running, so nobody could have moved.
MISSED_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Table:
    game: Game
    seats: tuple[Seat, ...]
    # Counts the changes to the game. `revision` counts every change, so that a join makes no move stale.
    version: int = 0
    game_number: int = 1
    turn: Turn = UNTOUCHED
    revision: int = 0
    code: str = ""
    clock: Clock | None = None
    takeback: Takeback | None = None
    # Whether the latest change to the game was a take-back.
    taken_back: bool = False
    # Whether the coach may help people who play from different devices.
    hints: bool = False

    @property
    def by_hand(self) -> bool:
        return isinstance(self.game, HandsGame)

    def view(self) -> View:
        """What everyone sees: the game, and what has happened in this turn so far."""
        return self.game.view(None, self.turn) if isinstance(self.game, HandsGame) else self.game.view(None)

    def seats_of(self, holder: Holder | None) -> list[int]:
        return [] if holder is None else [number for number, seat in enumerate(self.seats) if seat.holder == holder]

    def seats_of_any(self, holders: Collection[Holder]) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.holder in holders]

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot that is to move: in its own seat, as a stand-in, or because the clock ran out."""
        if (to_move := self.game.to_move) is None:
            return None
        seat = self.seats[to_move]
        return seat.bot or seat.stand_in or (CLOCK_LEVEL if self.clock and self.clock.expired else None)

    @property
    def awaits_bot(self) -> bool:
        """Whether a bot can move now with nobody's help. By hand, it waits for a browser."""
        return self.bot_to_move is not None and not self.by_hand

    def shortlist(self, seed: int) -> list[str]:
        """The shortlist of the bot that waits for a hand."""
        if self.bot_to_move is None or not self.by_hand:
            raise Refused("no-bot-to-move", "No bot is waiting for a hand.")
        return hands.shortlist(self.view(), self.bot_to_move, seed)

    def play(
        self, holder: Holder, move: str, motion: Mapping[str, object] | None = None, listed: Shortlist = None
    ) -> Self:
        self._check_turn(holder, listed)
        if self.by_hand and not self.game.over:
            parsed = notation.parse(move)
            if reason := self.turn.refusal_of(move):
                raise IllegalMove(parsed.text, reason)
            if listed is not None and parsed.slot is not None and parsed.text not in listed:
                raise Refused("not-picked", f"{parsed.text} is not on the bot's list.")
        return self.with_game(self._with_help_noted().play(move, motion))

    def touch(
        self,
        holder: Holder,
        place: str,
        poses: object = None,
        drawn: bool = False,
        toppled: bool = False,
        listed: Shortlist = None,
    ) -> Self:
        """Keeps a nudge, a drawn block or the start of a fall, so that a reload undoes none of them."""
        if not isinstance(self.game, HandsGame):
            raise Refused("not-hands", "Only Stacko in the mode `hands` can be touched.")
        self._check_turn(holder, listed)
        turn = self.game._touch(self.turn, place, poses, drawn, toppled)
        if listed is not None and turn.drawn and not any(move.startswith(turn.drawn) for move in listed):
            raise Refused("not-picked", f"{turn.drawn} is not on the bot's list.")
        # The move is the same one, so its clock runs on.
        return replace(self.with_game(self.game, turn), clock=self.clock)

    def play_bot(self, move: str) -> Self:
        if not self.awaits_bot:
            raise Refused("not-your-seat", "It is no bot's turn.")
        return self.with_game(self.game.play(move))

    def with_clock_set(self, now: float, attended: bool = True) -> Self:
        """Starts or stops the clock, in the same revision. It runs while a person is to move at a full table."""
        if self.clock is None or self.clock.expired:
            return self
        waits = self.game.over or self.bot_to_move is not None or any(seat.open for seat in self.seats)
        deadline = (self.clock.deadline or now + self.clock.seconds) if attended and not waits else None
        return replace(self, clock=Clock(self.clock.seconds, deadline))

    def keep_time(self, now: float, attended: bool) -> Self:
        """Stops the clock at an empty table, starts it anew for somebody, or hands this one move to a bot."""
        if self.clock is None:
            return self
        if (clock := self.with_clock_set(now, attended).clock) != self.clock:
            return self.revised(clock=clock)
        if self.clock.deadline is None or now < self.clock.deadline:
            return self
        if now > self.clock.deadline + MISSED_SECONDS:
            return self.revised(clock=Clock(self.clock.seconds, now + self.clock.seconds))
        return self.revised(clock=Clock(self.clock.seconds, expired=True))

    def resign(self, holder: Holder, seat: int | None = None) -> Self:
        """The seat defaults to the holder's seat to move, else their first. Asking again changes nothing."""
        own = self.seats_of(holder)
        if seat is not None:
            self.check_holds(holder, seat)
        elif not own:
            raise Refused("not-your-seat", "Your token holds no seat.")
        if self.game.end is not None and self.game.end["seat"] in (own if seat is None else [seat]):
            return self
        if self.game.to_move is None:
            raise Refused("game-over", "The game is over.")
        if seat is None:
            seat = self.game.to_move if self.game.to_move in own else own[0]
        return self.with_game(self.game.resign(seat), self.turn)

    def seats_without_rematch(self) -> tuple[Seat, ...]:
        return tuple(seat if seat.rematch is None else replace(seat, rematch=None) for seat in self.seats)

    def revised(self, **changes: Any) -> Self:
        """A change that leaves the play as it is."""
        return replace(self, revision=self.revision + 1, **changes)

    def with_game(self, game: Game, turn: Turn = UNTOUCHED) -> Self:
        """A change to the game. It drops a waiting take-back or rematch, and sets the clock back."""
        clock = self.clock and Clock(self.clock.seconds)
        return self.revised(
            game=game,
            seats=self.seats_without_rematch(),
            version=self.version + 1,
            turn=turn,
            clock=clock,
            takeback=None,
            taken_back=False,
        )

    def check_exists(self, seat: int) -> None:
        if not 0 <= seat < len(self.seats):
            raise Refused("no-such-seat", f"There is no seat {seat}: they run from 0 to {len(self.seats) - 1}.")

    def check_version(self, asked: int) -> None:
        if asked != self.version:
            raise Refused("stale-version", f"The table is at version {self.version}, not {asked}.")

    def check_played(self, game_number: int) -> None:
        if game_number > self.game_number:
            raise Refused("no-such-game", f"This table has only reached game {self.game_number}.")

    def check_reached(self, ply: int) -> None:
        if ply > (played := len(self.game.moves)):
            raise Refused("no-such-ply", f"The game has only reached ply {played}.")

    def check_holds(self, holder: Holder, seat: int) -> None:
        self.check_exists(seat)
        if self.seats[seat].holder != holder:
            raise Refused("not-your-seat", f"Your token does not hold seat {seat}.")

    def _with_help_noted(self) -> Game:
        """The record's key `help` lists the seats that have made a move with the helping hand."""
        game, seat = self.game, self.game.to_move
        if not isinstance(game, HandsGame) or seat is None or not self.seats[seat].help or self.bot_to_move:
            return game
        noted = game._note("help")
        seats = [each for each in range(len(self.seats)) if each == seat or (isinstance(noted, list) and each in noted)]
        return game if seats == noted else game._with_note("help", seats)

    def _check_turn(self, holder: Holder, listed: Shortlist) -> None:
        # Once the game is over nobody is to move, and the rules refuse the move themselves.
        if (to_move := self.game.to_move) is None:
            return
        if self.by_hand and self.bot_to_move is not None:
            if listed is not None:
                return
            if self.seats[to_move].holder != holder:
                raise Refused("not-your-seat", "Only the runner that last held the lease may act for a bot.")
        self.check_holds(holder, to_move)
        if self.seats[to_move].stand_in:
            raise Refused("stand-in", "A bot is standing in for you: take your seat back first.")
        if self.bot_to_move is not None:
            raise Refused("out-of-time", "Your time ran out, so a bot makes this move.")
