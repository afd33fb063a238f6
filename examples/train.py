"""Trains masked PPO on solo Angles, on one CPU thread, then compares it with the bot `random` on fresh seeds.

Needs teeter[research], sb3-contrib and matplotlib. See docs/programmers/environments/training.md.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean, stdev

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import TransformObservation
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import teeter
from teeter.envs import encoding_for  # The import also registers the environment.

ENVS, ROLLOUT = 32, 64  # Each update learns from this many games side by side, and this many steps of each.
GAMES = 1000  # Each player in the comparison plays this many games.
ENCODING = encoding_for(teeter.new("angles", players=1))
HIGH = ENCODING.high.astype(np.float32)


def scaled(observation: np.ndarray) -> np.ndarray:
    return observation / HIGH


def make_env() -> gymnasium.Env:
    space = gymnasium.spaces.Box(0, 1, ENCODING.shape)
    return TransformObservation(gymnasium.make("teeter/AnglesSolo-v0"), scaled, space)


def train(steps: int, seed: int) -> tuple[MaskablePPO, dict[int, float]]:
    """Returns the model and its learning curve, which maps a step to the mean score of the last 100 games."""
    model = MaskablePPO(
        "MlpPolicy",
        VecNormalize(make_vec_env(make_env, ENVS), norm_obs=False, gamma=1.0),  # Scales the rewards.
        n_steps=ROLLOUT,
        batch_size=256,
        n_epochs=4,
        learning_rate=3e-3,
        clip_range=0.4,
        policy_kwargs={"net_arch": [64]},
        gamma=1.0,  # The last block counts as much as the first.
        seed=seed,
        device="cpu",
    )
    curve = {}
    while model.num_timesteps < steps:
        model.learn(ENVS * ROLLOUT, reset_num_timesteps=False)
        score = curve[model.num_timesteps] = fmean(game["r"] for game in model.ep_info_buffer)
        print(f"{model.num_timesteps:7,} steps: {score:.2f} blocks", flush=True)
    return model, curve


def choose(model: MaskablePPO, game: teeter.Game) -> str:
    """Samples a move from the model. Always taking the likeliest move would build the same tower every time."""
    action, _ = model.predict(scaled(ENCODING.observe(game, 0)), action_masks=ENCODING.mask(game))
    return ENCODING.move(action)


def play(player: Callable[[teeter.Game], str], seed: int) -> int:
    """How many blocks the player places in one game."""
    game = teeter.new("angles", players=1, seed=seed)
    while not game.over:
        game = game.play(player(game))
    return len(game.moves)


def margin(*samples: Sequence[int]) -> float:
    """Half the 95% interval of a sample's mean, or of the difference between two independent samples' means."""
    return 1.96 * sum(stdev(sample) ** 2 / len(sample) for sample in samples) ** 0.5


def draw(curve: dict[int, float], baseline: float, path: Path) -> None:
    figure = Figure(figsize=(6.4, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.plot(list(curve), list(curve.values()), label="masked PPO, last 100 training games")
    axes.axhline(baseline, color="grey", linestyle="--", label="random")
    axes.set(xlabel="training steps", ylabel="blocks placed, of 24", xlim=(0, None), ylim=(16, 24))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper left", frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "teeter"}):
        figure.savefig(path, format="svg", metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=150_000, help="how many moves to train on (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="repeats a run (default: %(default)s)")
    parser.add_argument("--curve", type=Path, default="training.svg", help="the SVG to write (default: %(default)s)")
    args = parser.parse_args()
    if args.steps < 1 or not 0 <= args.seed < 2**31:
        parser.error("--steps must be at least 1, and --seed from 0 to 2147483647")
    if args.curve.is_dir() or not args.curve.parent.is_dir():
        parser.error("--curve must name a file in a folder that exists")
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)  # Validation is slow with 992 actions.

    start = time.process_time()
    model, curve = train(args.steps, args.seed)
    print(f"Trained in {time.process_time() - start:.0f} s of CPU")

    fresh = range(args.seed + ENVS, args.seed + ENVS + GAMES)  # Training did not use these seeds.
    torch.manual_seed(fresh.start)
    agent = [play(lambda game: choose(model, game), seed) for seed in fresh]
    random = [play(teeter.bot("random", seed).choose, seed) for seed in fresh]
    print(f"Blocks placed in {GAMES:,} games each, with 95% intervals:")
    for name, scores in ("agent", agent), ("random", random):
        print(f"{name:6} {fmean(scores):5.2f} ± {margin(scores):.2f}, from {min(scores)} to {max(scores)}")
    print(f"lead   {fmean(agent) - fmean(random):5.2f} ± {margin(agent, random):.2f}")
    draw(curve, fmean(random), args.curve)


if __name__ == "__main__":
    main()
