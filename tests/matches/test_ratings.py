from collections import Counter
from itertools import combinations, product
from math import isfinite, log10

import numpy as np
import pytest
from scipy.optimize import brentq, minimize
from scipy.special import log_expit
from scipy.stats import binom, binomtest, chi2

from teeter.matches.ratings import rate

ELO = 400 / np.log(10)


def chance(lead):
    return 1 / (1 + 10 ** (-lead / 400))


def two_bots(lost, split, won):
    return rate(2, {(0, 1, 0): lost, (0, 1, 1): split, (0, 1, 2): won})


def simulate(strengths, deals, kind, rng):
    """Each game has its Elo chance. On one deal, the luck is `independent`, the `same`, or goes with the `seat`."""
    found = Counter()
    for first, second in combinations(range(len(strengths)), 2):
        luck, again = rng.random((2, deals))
        linked = {"independent": again, "same": luck, "seat": 1 - luck}[kind]
        again = np.where(rng.random(deals) < 0.8, linked, again)
        odds = chance(strengths[first] - strengths[second])
        found.update((first, second, int(points)) for points in (luck < odds) * 1 + (again < odds))
    return found


def test_two_bots_have_the_closed_form_with_half_a_game_added_to_each():
    for lost, split, won in product((0, 1, 7, 10**6), repeat=3):
        if lost + split + won:
            first, second = two_bots(lost, split, won)
            lead = 400 * log10((2 * won + split + 0.5) / (2 * lost + split + 0.5))
            assert first.elo == pytest.approx(lead / 2, abs=0.01)
            assert second == pytest.approx((-first.elo, -first.high, -first.low), abs=0.01)
            assert first.low < first.elo < first.high


def test_independent_games_get_the_likelihood_ratio_interval():
    def excess(share):
        fits = [150.5 * np.log(p) + 50.5 * np.log(1 - p) for p in (150.5 / 201, share)]
        return 2 * (fits[0] - fits[1]) - chi2.ppf(0.95, 1)

    # These are the counts that a chance of 3 in 4 gives on average.
    rating, _ = two_bots(*100 * binom.pmf(range(3), 2, 0.75))
    expected = brentq(excess, 0.5, 0.75), brentq(excess, 0.75, 0.99)
    assert (chance(2 * rating.low), chance(2 * rating.high)) == pytest.approx(expected, abs=1e-6)


def test_the_interval_depends_on_how_the_wins_fall_on_deals():
    split, mixed, doubled = (two_bots(*deals)[0].high for deals in ((0, 400, 0), (100, 200, 100), (200, 0, 200)))
    assert doubled == pytest.approx(mixed * 2**0.5, rel=0.01)
    assert 0 < split < mixed / 5


def test_a_clean_sweep_has_about_the_exact_lower_bound():
    winner, _ = two_bots(0, 0, 50)
    assert chance(2 * winner.low) == pytest.approx(binomtest(100, 100).proportion_ci().low, abs=0.005)


@pytest.mark.parametrize(("bots", "deals"), [(2, 1), (3, 1), (3, 50), (8, 50), (5, 10**9)])
def test_bots_that_always_beat_those_below_are_finite_and_in_order(bots, deals):
    ratings = rate(bots, {(*pair, 2): deals for pair in combinations(range(bots), 2)})
    assert all(isfinite(low + high) and low < elo < high for elo, low, high in ratings)
    assert sorted(ratings, reverse=True) == ratings
    assert ratings[0].low > 0 or deals == 1


def test_the_ratings_are_scipys_maximum():
    deals = simulate([300, 0, -50, -250], 10, "independent", np.random.default_rng(1))
    wins = (1 - np.eye(4)) / 6
    for (first, second, points), count in deals.items():
        wins[first, second] += count * points
        wins[second, first] += count * (2 - points)
    best = minimize(lambda x: -(wins * log_expit(x[:, None] - x)).sum(), np.zeros(4)).x
    assert [rating.elo for rating in rate(4, deals)] == pytest.approx(ELO * (best - best.mean()), abs=0.1)


def test_many_games_find_the_true_strengths():
    strengths = [400, 100, 0, -200, -300]
    ratings = rate(5, simulate(strengths, 10_000, "seat", np.random.default_rng(2)))
    assert [rating.elo for rating in ratings] == pytest.approx(strengths, abs=6)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["independent", "same", "seat"])
def test_the_intervals_hold_the_truth_95_times_in_100(kind):
    rng, held = np.random.default_rng(3), []
    for _ in range(300):
        strengths = rng.normal(0, 120, 3)
        ratings = rate(3, simulate(strengths, 50, kind, rng))
        held += [low < true < high for (_, low, high), true in zip(ratings, strengths - strengths.mean(), strict=True)]
    assert 0.925 < np.mean(held) < 0.98
