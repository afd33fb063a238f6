"""What the PettingZoo and Gymnasium environments share: dealing, stepping and rendering."""

from collections.abc import Mapping, Sequence
from typing import Any

from teeter.core import Game, IllegalMove
from teeter.core.arguments import choice
from teeter.envs._encoding import encoding_for
from teeter.envs._extra import research_extra
from teeter.records import new
from teeter.records.games import check_option_names, game_named

with research_extra():
    from gymnasium import logger, spaces

RENDER_MODES = ("ansi", "human", "rgb_array")
RENDER_FPS = 2


class Episodes:
    """One game after another, all with the same players and options. `game` is the one being played."""

    def __init__(
        self, name: str, players: int | Sequence[str], render_mode: str | None, options: Mapping[str, object]
    ) -> None:
        # First, since `new` would take `seed` or `players` for its own arguments.
        check_option_names(game_named(name), options)
        self.render_mode = None if render_mode is None else choice("render_mode", render_mode, RENDER_MODES)
        self.game: Game = new(name, players, 0, **options)
        self._options, self._encoding = dict(options), encoding_for(self.game)

    def _box(self) -> spaces.Space[Any]:
        return spaces.Box(0, self._encoding.high, dtype=self._encoding.dtype.type)

    def _deal(self, seed: int) -> None:
        self.game = new(self.game.name, self.game.players, seed, **self._options)
        self._show()

    def _play(self, action: object) -> IllegalMove | None:
        """Returns the refusal if the action was illegal, and so forfeited the game."""
        before, move, refusal = self.game, self._encoding.move(action), None
        try:
            self.game = before.play(move)
        except IllegalMove as error:
            if before.to_move is None:
                raise
            self.game, refusal = before.resign(before.to_move, "forfeit"), error
        self._show()
        return refusal

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        """Returns the text picture for `ansi` and prints it for `human`. For `rgb_array`, returns an image."""
        if self.render_mode == "ansi":
            return str(self.game)
        if self.render_mode == "rgb_array":
            from teeter.envs._frames import frame

            return frame(self.game)
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        else:
            logger.warn("There is nothing to render: the environment was made without a render_mode.")
        return None

    def close(self) -> None:
        """There is nothing to release."""
