"""Who wins a new deal with best play, in Stacko and in Angles with three floors. It has no target."""

import random
from collections import Counter

import teeter
from teeter.matches.match import win_rate

SECONDS = 60
STACKO_LEVELS, STACKO_DEALS = (2, 3, 4, 5, 15), 1000
ANGLES_DEALS = 100


def measure(seed: int) -> dict[str, object]:
    rng = random.Random(f"openings {seed}")
    figures = {f"stacko_{n}_levels": _who_wins("stacko", STACKO_DEALS, rng, levels=n) for n in STACKO_LEVELS}
    return {**figures, "angles_3_floors": _who_wins("angles", ANGLES_DEALS, rng, floors=3), "met": True}


def _who_wins(game: str, deals: int, rng: random.Random, **options: int) -> dict[str, object]:
    """The interval allows for any result of the deals that stay open."""
    new_games = (teeter.new(game, 2, rng.getrandbits(64), **options) for _ in range(deals))
    values = Counter(teeter.solve(new, SECONDS).value for new in new_games)
    low, high = win_rate(values["win"], deals)["low"], win_rate(deals - values["loss"], deals)["high"]
    return {"first": values["win"], "second": values["loss"], "open": values["unknown"], "interval": [low, high]}
