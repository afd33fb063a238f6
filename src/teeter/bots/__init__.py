"""Bots, by level. Each sees only the view of the seat to move."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module

from teeter.angles import AnglesGame
from teeter.bots import medium, search, uniform
from teeter.bots.assessment import Outlook
from teeter.core.arguments import choice, positive, seeded
from teeter.core.errors import BadArgument, quote
from teeter.core.history import BaseGame, BaseView
from teeter.core.protocol import Analysis, Bot, Game, View
from teeter.stacko import HandsView

__all__ = ["LEVELS", "bot"]

_POLICIES: dict[str, Callable[[View, random.Random], str]] = {
    "random": uniform.choose,
    "easy": lambda view, rng: import_module(f"teeter.bots.{view.name}.easy").choose(view, rng),
    "medium": medium.choose,
    **{level: partial(search.choose, level) for level in search.STRENGTHS},
}
LEVELS = tuple(_POLICIES)
_MOST_EFFORT = 100  # The trees of `expert` then take some hundreds of MB.


@dataclass(frozen=True, slots=True)
class _LevelBot:
    _level: str
    _rng: random.Random

    def choose(self, game: Game | View) -> str:
        return _POLICIES[self._level](_view_to_move(game), self._rng)

    def analyse(self, game: Game | View, effort: float = 1) -> Analysis:
        view, effort = _view_to_move(game), positive("effort", effort, _MOST_EFFORT)
        if self._level == "medium":
            return medium.assess(view, self._rng, effort)
        if self._level not in search.STRENGTHS:
            raise BadArgument("no-analysis", value=self._level)
        found = search.decide(self._level, view, self._rng, effort)
        if isinstance(found, Outlook):
            return Analysis(found.best, (found.blocks / AnglesGame._perfect_score(view.options),), found.proved)
        return found

    def __repr__(self) -> str:
        return f"<bot {self._level}>"


def _view_to_move(game: Game | View) -> View:
    view = game.view(game.to_move) if isinstance(game, BaseGame) else game
    if not isinstance(view, BaseView):
        raise BadArgument("not-a-game", value=quote(game))
    if isinstance(view, HandsView):
        raise BadArgument("no-hands")
    if view.over:
        raise BadArgument("nothing-to-choose")
    return view


def bot(level: str, seed: int | None = None) -> Bot:
    """A bot of one of LEVELS. With the same seed, it answers the same games in the same way."""
    return _LevelBot(choice("level", level, LEVELS), seeded(seed))
