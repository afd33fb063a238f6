"""How strong `expert` is against `random` and a standard search, and how long it thinks."""

import json
import random
import resource
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from statistics import fmean
from time import perf_counter, process_time

import teeter
from teeter.bots import search

GAMES = 200
AGAINST_RANDOM = {"angles": 0.97, "stacko": 0.92}
AGAINST_UCT = 0.7
TIMED_GAMES = 4
LONGEST_SECONDS = 3
MEGABYTES = 500
_PROBE_PLAYOUTS = 300

Chooser = Callable[[teeter.View], str]


@dataclass
class Pairing:
    """Each deal is played twice, with the seats swapped."""

    game: str
    ours: str
    theirs: str
    mark: float
    games: int = 0
    wins: int = 0
    # The CPU time of each move that had a choice, on all cores together.
    our_times: list[float] = field(default_factory=list)
    their_times: list[float] = field(default_factory=list)

    def play_deal(self, rng: random.Random) -> None:
        deal = teeter.new(self.game, 2, rng.getrandbits(64))
        for our_seat in (0, 1):
            ours = teeter.bot(self.ours, rng.getrandbits(64)).choose
            theirs = self._uct(rng) if self.theirs == "uct" else teeter.bot(self.theirs, rng.getrandbits(64)).choose
            game = deal
            while (seat := game.to_move) is not None:
                chooser, times = (ours, self.our_times) if seat == our_seat else (theirs, self.their_times)
                game = game.play(_timed(chooser, game.view(seat), times, process_time))
            self.games += 1
            self.wins += our_seat in game.winners

    @property
    def met(self) -> bool:
        return self.mark <= self.wins / self.games

    def figures(self) -> dict[str, object]:
        figures = {"score": round(self.wins / self.games, 3), "games": self.games, "mark": self.mark}
        if self.theirs == "uct":
            figures["uct_time_over_ours"] = round(sum(self.their_times) / sum(self.our_times), 2)
        return {f"{self.game}_{self.ours}_against_{self.theirs}": figures}

    def _uct(self, rng: random.Random) -> Chooser:
        """Plain UCT, with as many playouts as fit in our mean time for a move."""
        plain_uct = import_module(f"benchmarks.uct_{self.game}").plain_uct
        own = random.Random(rng.getrandbits(64))

        def choose(view: teeter.View) -> str:
            ours = fmean(self.our_times or [0.3])
            # A short probe misjudges the speed, so the budget makes up for what earlier moves gained or lost.
            seconds = min(max(ours + (sum(self.our_times) - sum(self.their_times)) / 20, ours / 4), ours * 4)
            started = process_time()
            plain_uct(view, _PROBE_PLAYOUTS, own)
            probe = max(process_time() - started, 1e-4)
            move: str = plain_uct(view, max(_PROBE_PLAYOUTS, round(_PROBE_PLAYOUTS * seconds / probe)), own)
            return move

        return choose


def measure(seed: int) -> dict[str, object]:
    # Memory comes first: it is read as the process's peak.
    parts = [thinking_figures(seed), match_figures(seed)]
    return {key: value for part in parts for key, value in part.items()} | {"met": all(part["met"] for part in parts)}


def thinking_figures(seed: int) -> dict[str, object]:
    figures: dict[str, object] = {}
    rng, longest = random.Random(seed), 0.0
    for name in AGAINST_RANDOM:
        search.warm_up(name)
        times: list[float] = []
        for _ in range(TIMED_GAMES):
            game, expert = teeter.new(name, 2, rng.getrandbits(64)), teeter.bot("expert", rng.getrandbits(64))
            while not game.over:
                game = game.play(_timed(expert.choose, game.view(game.to_move), times, perf_counter))
        figures[f"{name}_expert_seconds"] = {"mean": round(fmean(times), 2), "longest": round(max(times), 2)}
        longest = max(longest, *times)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return figures | {"expert_megabytes": round(peak), "met": longest <= LONGEST_SECONDS and peak < MEGABYTES}


def match_figures(seed: int) -> dict[str, object]:
    """Takes long, so the scores so far go to standard error now and then."""
    pairings = []
    for game, mark in AGAINST_RANDOM.items():
        search.warm_up(game)
        import_module(f"benchmarks.uct_{game}").plain_uct(teeter.new(game).view(0), 1, random.Random(0))
        pairings += [Pairing(game, "expert", "random", mark), Pairing(game, "expert", "uct", AGAINST_UCT)]
    rng = random.Random(seed)
    figures: dict[str, object] = {}
    for deal in range(1, GAMES // 2 + 1):
        for pairing in pairings:
            pairing.play_deal(rng)
            figures |= pairing.figures()
        if deal % 5 == 0:
            print(json.dumps(figures), file=sys.stderr, flush=True)
    return figures | {"met": all(pairing.met for pairing in pairings)}


def _timed(choose: Chooser, view: teeter.View, times: list[float], clock: Callable[[], float]) -> str:
    if len(moves := view.legal_moves()) == 1:
        return moves[0]
    started = clock()
    move = choose(view)
    times.append(clock() - started)
    return move
