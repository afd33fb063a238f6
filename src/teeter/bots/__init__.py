"""Bots, by level. Each sees only the view of the seat to move."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module

from teeter.bots import medium, search, uniform
from teeter.core.arguments import choice, seeded
from teeter.core.errors import BadArgument, quote
from teeter.core.history import BaseGame, BaseView
from teeter.core.protocol import Bot, Game, View
from teeter.stacko import HandsView

__all__ = ["LEVELS", "bot"]

_POLICIES: dict[str, Callable[[View, random.Random], str]] = {
    "random": uniform.choose,
    "easy": lambda view, rng: import_module(f"teeter.bots.{view.name}.easy").choose(view, rng),
    "medium": medium.choose,
    **{level: partial(search.choose, level) for level in search.STRENGTHS},
}
LEVELS = tuple(_POLICIES)


@dataclass(frozen=True, slots=True)
class _LevelBot:
    _level: str
    _rng: random.Random

    def choose(self, game: Game | View) -> str:
        view = game.view(game.to_move) if isinstance(game, BaseGame) else game
        if not isinstance(view, BaseView):
            raise BadArgument("not-a-game", value=quote(game))
        if isinstance(view, HandsView):
            raise BadArgument("no-hands")
        if view.over:
            raise BadArgument("nothing-to-choose")
        return _POLICIES[self._level](view, self._rng)

    def __repr__(self) -> str:
        return f"<bot {self._level}>"


def bot(level: str, seed: int | None = None) -> Bot:
    """A bot of one of LEVELS. With the same seed, it answers the same games in the same way."""
    return _LevelBot(choice("level", level, LEVELS), seeded(seed))
