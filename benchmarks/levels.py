"""Whether each level beats the one below: with two to four players, with piles, and against an earlier release."""

import random
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import teeter
from benchmarks import baseline
from teeter.bots import search
from teeter.jit.threads import thread_count
from teeter.matches.match import win_rate

MARK = 0.65
MEDIUM_AT_MOST = 0.9  # It must stay within a beginner's reach.
SEER, RELEASED = "seer", "released"
SEER_SECONDS = 1

_BASELINE = """
import teeter
def answer(record, level, seed):
    return teeter.bot(level, seed).choose(teeter.load(record))
"""


class Pairing(NamedTuple):
    """One seat has `ours`, and every other has `theirs`. Each deal is played with `ours` in each seat."""

    game: str
    ours: str
    theirs: str  # RELEASED is the same level, of the earlier release.
    games: int
    players: int = 2
    pile: bool = False

    def __str__(self) -> str:
        return f"{self.game}_{'piles' if self.pile else self.players}_{self.ours}_against_{self.theirs}"

    def met_by(self, wins: int) -> bool:
        if self.theirs == RELEASED:
            return bool(win_rate(wins, self.games)["high"] >= 0.5)
        if self.players > 2 or self.pile:
            return True
        return MARK <= wins / self.games <= (MEDIUM_AT_MOST if self.ours == "medium" else 1)


def _both(ours: str, theirs: str, games: int, players: int = 2) -> list[Pairing]:
    return [Pairing(game, ours, theirs, games, players) for game in ("stacko", "angles")]


PAIRINGS = [
    *_both("expert", "hard", 60),
    *_both("hard", "medium", 100),
    *_both("medium", "easy", 100),
    *_both("easy", "random", 1000),
    *_both("hard", RELEASED, 100),
    *_both("expert", RELEASED, 30),
    Pairing("angles", "medium", "easy", 2000, pile=True),
    Pairing("angles", "hard", "medium", 2000, pile=True),
    Pairing("angles", "expert", "medium", 2000, pile=True),
    Pairing("angles", "expert", "hard", 400, pile=True),
    Pairing("angles", SEER, "hard", 40, pile=True),
    *_both("hard", "medium", 300, players=3),
    *_both("hard", "medium", 300, players=4),
    Pairing("stacko", "expert", "hard", 600, players=3),
    Pairing("stacko", "expert", "hard", 1600, players=4),
    Pairing("angles", "expert", "hard", 150, players=3),
    Pairing("angles", "expert", "hard", 200, players=4),
]


def measure(seed: int) -> dict[str, object]:
    """It takes long, so each score also goes to standard error as soon as it is known."""
    figures: dict[str, object] = {}
    met = True
    for game in "angles", "stacko":
        search.warm_up(game)
    with ProcessPoolExecutor(thread_count()) as pool:
        for pairing, wins in zip(PAIRINGS, pool.map(_wins, PAIRINGS, [seed] * len(PAIRINGS)), strict=True):
            score = figures[str(pairing)] = {"games": pairing.games, **win_rate(wins, pairing.games)}
            print(pairing, score, file=sys.stderr, flush=True)
            met &= pairing.met_by(wins)
    return figures | {"met": met}


def _wins(pairing: Pairing, seed: int) -> int:
    rng, wins = random.Random(f"{seed} {pairing}"), 0
    with baseline.running(_BASELINE) as ask:

        def chooser(name: str) -> Callable[[teeter.Game], str]:
            if name == RELEASED:
                return lambda game: ask(game.record(), pairing.ours, rng.getrandbits(64))
            if name != SEER:
                return teeter.bot(name, rng.getrandbits(64)).choose
            # It sees the piles, and plays a proved win if it finds one.
            return lambda game: teeter.solve(game, SEER_SECONDS).best or chooser("expert")(game)

        for _ in range(pairing.games // pairing.players):
            options = {"hand": "pile"} if pairing.pile else {}
            deal = teeter.new(pairing.game, pairing.players, rng.getrandbits(64), **options)
            for our_seat in range(pairing.players):
                game, ours, theirs = deal, chooser(pairing.ours), chooser(pairing.theirs)
                while not game.over:
                    game = game.play((ours if game.to_move == our_seat else theirs)(game))
                wins += our_seat in game.winners
    return wins
