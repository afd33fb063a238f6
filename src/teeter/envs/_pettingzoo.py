"""Either game as a PettingZoo environment."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from teeter.core.arguments import seeded
from teeter.envs._encoding import Bytes, returns
from teeter.envs._episodes import RENDER_FPS, RENDER_MODES, Episodes
from teeter.envs._extra import research_extra

with research_extra():
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.env_logger import EnvLogger  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]


class TeeterEnv(Episodes, AECEnv):  # type: ignore[misc]  # PettingZoo has no types.
    def __init__(
        self, game: str, players: int | Sequence[str], render_mode: str | None, options: Mapping[str, object]
    ) -> None:
        super().__init__(game, players, render_mode, options)
        self.metadata = {
            "name": f"teeter_{self.game.name}_v0",
            "render_modes": list(RENDER_MODES),
            "render_fps": RENDER_FPS,
            "is_parallelizable": False,
        }
        self._seats = {f"player_{seat}": seat for seat in range(len(self.game.players))}
        self.possible_agents = list(self._seats)
        actions = self._encoding.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict({"observation": self._box(), "action_mask": spaces.Box(0, 1, (actions,), np.int8)})
            for agent in self._seats
        }
        self._seeds = random.Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        if seed is None:
            seed = self._seeds.getrandbits(63)
        else:
            self._seeds = seeded(seed)
        self._deal(seed)
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.to_move or 0]
        self._skip_agent_selection = None

    def observe(self, agent: str) -> dict[str, Bytes]:
        seat, encoding, game = self._seats[agent], self._encoding, self.game
        mask = encoding.mask(game) if seat == game.to_move else np.zeros(encoding.actions, np.int8)
        return {"observation": encoding.observe(game, seat), "action_mask": mask}

    def step(self, action: object) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if refusal := self._play(action):
            EnvLogger.warn_on_illegal_move()
            self.infos[agent] = {"illegal": refusal.reason.value}
        seat, alone = self.game.to_move, len(self.agents) == 1
        if alone or seat is None:  # Otherwise every reward is still 0.
            rewards = [0.0 if refusal else 1.0] if alone else returns(self.game)
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self._cumulative_rewards = dict(self.rewards)
        if seat is None:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.agents[seat]


class InOrder(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's own checks, without the slow way round by `__getattr__` for what every step reads."""

    @property
    def agents(self) -> Any:
        return self.env.agents

    @property
    def agent_selection(self) -> Any:
        return self.env.agent_selection

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


def make(game: str, players: int | Sequence[str], render_mode: str | None, options: Mapping[str, object]) -> Any:
    return InOrder(TeeterEnv(game, players, render_mode, options))
