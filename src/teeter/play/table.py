"""A table is a game and its seats. It never changes: each action gives a new table, one version on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

import teeter
from teeter.bots.hands import shortlist
from teeter.core import Game, IllegalMove, View
from teeter.stacko import UNTOUCHED, HandsGame, Turn, notation

# Whoever is behind one token. A holder may have several seats, as a family on one device does.
Holder = int
# A bot's shortlist, given only when the one who asks has the lease on its hand.
Picks = Sequence[str] | None

FULL_SET_LEVELS = 15


class Denial(StrEnum):
    NOT_YOUR_SEAT = "not-your-seat"
    NO_SUCH_SEAT = "no-such-seat"
    GAME_OVER = "game-over"
    NOT_OVER = "not-over"
    NO_TAKEBACK = "no-takeback"
    NO_BOT_TO_MOVE = "no-bot-to-move"
    NOT_PICKED = "not-picked"
    NOT_HANDS = "not-hands"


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
    turn: Turn = UNTOUCHED

    @property
    def by_hand(self) -> bool:
        return isinstance(self.game, HandsGame)

    def view(self) -> View:
        """What everyone sees: the game, and what has happened in this turn so far."""
        return self.game.view(None, self.turn) if isinstance(self.game, HandsGame) else self.game.view(None)

    def seats_of(self, holder: Holder | None) -> list[int]:
        return [] if holder is None else [number for number, seat in enumerate(self.seats) if seat.holder == holder]

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot whose turn it is, if it is a bot's."""
        return None if self.game.to_move is None else self.seats[self.game.to_move].bot

    @property
    def server_to_move(self) -> bool:
        """Whether a bot can move now with nobody's help. By hand, it waits for a browser."""
        return self.bot_to_move is not None and not self.by_hand

    def picks(self, seed: int) -> list[str]:
        """The shortlist of the bot that waits for a hand."""
        if self.bot_to_move is None or not self.by_hand:
            raise Denied(Denial.NO_BOT_TO_MOVE, "No bot is waiting for a hand.")
        return shortlist(self.view(), self.bot_to_move, seed)

    def play(self, holder: Holder, move: str, motion: Mapping[str, object] | None = None, picks: Picks = None) -> Self:
        self._check_turn(holder, picks)
        if self.by_hand and not self.game.over:
            parsed = notation.parse(move)
            if reason := self.turn.refusal_of(move):
                raise IllegalMove(parsed.text, reason)
            if picks is not None and parsed.slot is not None and parsed.text not in picks:
                raise Denied(Denial.NOT_PICKED, f"{parsed.text} is not on the bot's list.")
        return self._with(self.game.play(move, motion))

    def touch(
        self,
        holder: Holder,
        place: str,
        poses: object = None,
        drawn: bool = False,
        toppled: bool = False,
        picks: Picks = None,
    ) -> Self:
        """Keeps a nudge, a block drawn or the start of a fall, so that nobody can escape it."""
        if not isinstance(self.game, HandsGame):
            raise Denied(Denial.NOT_HANDS, "Only Stacko in the mode `hands` can be touched.")
        self._check_turn(holder, picks)
        turn = self.game.touch(self.turn, place, poses, drawn, toppled)
        if picks is not None and turn.drawn and not any(move.startswith(turn.drawn) for move in picks):
            raise Denied(Denial.NOT_PICKED, f"{turn.drawn} is not on the bot's list.")
        return self._with(self.game, turn)

    def play_bot(self, seed: int) -> Self:
        level = self.bot_to_move
        if level is None or self.by_hand:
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
        return self._with(self.game.resign(seat), self.turn)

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
        # Resigning and taking that back must not put a drawn block back, or a falling tower up again.
        bound = self.turn.drawn or self.turn.toppled
        if self.game.end is not None and self.game.end["seat"] in own and not bound:
            return len(self.game.moves)
        return max((ply for ply, mover in enumerate(self.game.movers) if mover in own), default=None)

    def _check_exists(self, seat: int) -> None:
        if not 0 <= seat < len(self.seats):
            raise Denied(Denial.NO_SUCH_SEAT, f"There is no seat {seat}: they run from 0 to {len(self.seats) - 1}.")

    def _check_turn(self, holder: Holder, picks: Picks) -> None:
        # Once the game is over nobody is to move, and the rules refuse the move themselves.
        if self.game.to_move is None:
            return
        if self.bot_to_move is None or not self.by_hand:
            self._check_holds(holder, self.game.to_move)
        elif picks is None:
            raise Denied(Denial.NOT_YOUR_SEAT, "Only the runner that last held the lease may act for a bot.")

    def _check_holds(self, holder: Holder, seat: int) -> None:
        self._check_exists(seat)
        if self.seats[seat].holder != holder:
            raise Denied(Denial.NOT_YOUR_SEAT, f"Your token does not hold seat {seat}.")

    def _with(self, game: Game, turn: Turn = UNTOUCHED) -> Self:
        return replace(self, game=game, version=self.version + 1, turn=turn)
