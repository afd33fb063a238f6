"""Solo Angles as a Gymnasium environment."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from teeter.envs._encoding import Bytes
from teeter.envs._episodes import RENDER_FPS, RENDER_MODES, Episodes
from teeter.envs._extra import research_extra

with research_extra():
    import gymnasium

Info = dict[str, Any]


class AnglesSolo(Episodes, gymnasium.Env[Bytes, np.int64]):
    metadata = {"render_modes": list(RENDER_MODES), "render_fps": RENDER_FPS}  # noqa: RUF012  # Gymnasium's custom.

    def __init__(self, render_mode: str | None = None, **options: object) -> None:
        super().__init__("angles", 1, render_mode, options)
        self.action_space = gymnasium.spaces.Discrete(self._encoding.actions)
        self.observation_space = self._box()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bytes, Info]:
        super().reset(seed=seed)
        self._deal(int(self.np_random.integers(2**63)) if seed is None else seed)
        return self._encoding.observe(self.game, 0), {"action_mask": self._encoding.mask(self.game)}

    def step(self, action: np.int64) -> tuple[Bytes, float, bool, bool, Info]:
        refusal = self._play(action)
        info: Info = {"action_mask": self._encoding.mask(self.game)}
        if refusal:
            info["illegal"] = refusal.reason.value
        return self._encoding.observe(self.game, 0), 0.0 if refusal else 1.0, self.game.over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, as sb3-contrib asks for it."""
        return self._encoding.mask(self.game).view(np.bool_)
