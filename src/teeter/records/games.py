"""The table of games, and dealing a new one."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, overload

from teeter.angles import AnglesGame
from teeter.core.arguments import choice, seat_names, seeded
from teeter.core.errors import BadArgument, quote
from teeter.core.history import BaseGame
from teeter.core.protocol import Game
from teeter.stacko import HandsGame, StackoGame

GAMES: dict[str, type[BaseGame[Any]]] = {"angles": AnglesGame, "stacko": StackoGame}


def game_named(name: object) -> type[BaseGame[Any]]:
    return GAMES[choice("game", name, list(GAMES))]


def in_mode(
    kind: type[BaseGame[Any]], options: Mapping[str, str], by_hand: type[HandsGame] = HandsGame
) -> type[BaseGame[Any]]:
    """The class that plays this game with these options."""
    return by_hand if options.get("mode") == "hands" else kind


def check_option_names(kind: type[BaseGame[Any]], options: Mapping[str, object]) -> None:
    known = [*kind._OPTIONS, *kind._DEAL_OPTIONS]
    for option in options:
        if option not in known:
            raise BadArgument("unknown-option", value=quote(option), choices=", ".join(known))


@overload
def new(
    game: Literal["angles"], players: int | Sequence[str] = 2, seed: int | None = None, **options: object
) -> AnglesGame: ...
@overload
def new(
    game: Literal["stacko"], players: int | Sequence[str] = 2, seed: int | None = None, **options: object
) -> StackoGame: ...
@overload
def new(game: str, players: int | Sequence[str] = 2, seed: int | None = None, **options: object) -> Game: ...
def new(game: str, players: int | Sequence[str] = 2, seed: int | None = None, **options: object) -> Game:
    """Deals a game of `angles` or `stacko`. `players` is a count or the names.

    The same seed gives the same deal. Raises BadArgument.
    """
    kind = game_named(game)
    check_option_names(kind, options)
    filled = kind._read_options(options)
    kind = in_mode(kind, filled)
    names, rng = seat_names(players, kind._PLAYERS), seeded(seed)
    return kind(names, filled, kind._deal(len(names), {**options, **filled}, rng))._deal_more(rng)


def deal_again(game: Game, players: Sequence[str], seed: int) -> Game:
    """A new game with the options of this one."""
    assert isinstance(game, BaseGame)
    return new(game.name, players, seed, **game.options, **game._deal_options())


def warm_up() -> None:
    """Compiles or loads every kernel, so that no later move, refusal or bot's turn waits for it."""
    for kind in GAMES.values():
        kind._warm_up()
