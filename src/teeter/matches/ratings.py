"""Bradley-Terry ratings on the Elo scale, with 95% intervals that count the two games on a deal as one observation."""

from collections.abc import Mapping
from math import log, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from teeter.matches.match import Z

_Floats = NDArray[np.float64]
_ELO = 400 / log(10)  # Elo points for one unit of log odds.
_TOLERANCE = 1e-6
# A pair's dispersion is drawn towards that of independent games, since a few deals say little about it.
_PRIOR_VARIANCE = 2.0


class Rating(NamedTuple):
    elo: float
    low: float
    high: float


def rate(bots: int, deals: Mapping[tuple[int, int, float], int]) -> list[Rating]:
    """Returns ratings whose mean is 0. Every pair must have played.

    `deals` counts the deals by two bots, the lower number first, and the first bot's points from the two games.
    """
    wins, dispersion = _tally(bots, deals)
    # Each bot gets one drawn game, shared among its opponents. That keeps a bot finite if it wins every game.
    wins += (1 - np.eye(bots)) / (2 * (bots - 1))
    centred = np.eye(bots) - 1 / bots
    best = _fit(wins, np.zeros(bots), centred)
    weights = _weights(wins, best)
    covariance = np.linalg.inv(_laplacian(weights) + 1 / bots) - 1 / bots
    # The sandwich estimate: what the variances are once the games on one deal are not taken as independent.
    variances = np.diag(covariance @ _laplacian(weights * dispersion) @ covariance)
    ratings = []
    for bot, variance in enumerate(variances):
        drop = Z**2 / 2 * variance / covariance[bot, bot]
        step = Z * sqrt(variance) * covariance[bot] / covariance[bot, bot]
        low, high = (_bound(wins, best, bot, sign * step, drop) for sign in (-1, 1))
        ratings.append(Rating(_ELO * float(best[bot]), _ELO * low, _ELO * high))
    return ratings


def _tally(bots: int, deals: Mapping[tuple[int, int, float], int]) -> tuple[_Floats, _Floats]:
    """Returns each bot's points against each other, and how their variance compares with that of independent games."""
    wins, squares = np.zeros((2, bots, bots))
    for (first, second, points), count in deals.items():
        for pair, won in (((first, second), points), ((second, first), 2 - points)):
            wins[pair] += count * won
            squares[pair] += count * won**2
    games = wins + wins.T + np.eye(bots)
    observed, independent = squares - 2 * wins**2 / games, wins * wins.T / games
    return wins, (observed + _PRIOR_VARIANCE) / (independent + _PRIOR_VARIANCE)


def _bound(wins: _Floats, best: _Floats, bot: int, step: _Floats, drop: float) -> float:
    """One end of a profile likelihood interval: the bot's strength at which the best fit is worse by `drop`."""
    centred = np.eye(len(best)) - 1 / len(best)
    direction = centred[bot] / centred[bot, bot]
    others = centred - np.outer(direction, centred[bot])
    target, strengths = _log_likelihood(wins, best) - drop, best
    # Newton's method converges from any first step, because the profile is concave.
    while abs(step[bot]) > _TOLERANCE:
        strengths = _fit(wins, strengths + step, others)
        step = direction * (target - _log_likelihood(wins, strengths)) / (_gradient(wins, strengths) @ direction)
    return float(strengths[bot])


def _fit(wins: _Floats, strengths: _Floats, free: _Floats) -> _Floats:
    """Maximises the likelihood by Newton's method. `free` projects onto the directions in which it may move."""
    fixed = np.eye(len(free)) - free
    for _ in range(200):
        curvature = free @ _laplacian(_weights(wins, strengths)) @ free + fixed
        step = free @ np.linalg.lstsq(curvature, free @ _gradient(wins, strengths))[0]
        size = np.abs(step).max()
        # Far from the top, a full step could overshoot. One of this length cannot.
        strengths = strengths + step * (np.log1p(2 * size) / (2 * size) if size else 0)
        if size < _TOLERANCE:
            break
    return strengths


def _log_chances(strengths: _Floats) -> _Floats:
    """For each row's bot to beat each column's."""
    return -np.logaddexp(0, strengths - strengths[:, None])


def _log_likelihood(wins: _Floats, strengths: _Floats) -> float:
    return float((wins * _log_chances(strengths)).sum())


def _gradient(wins: _Floats, strengths: _Floats) -> _Floats:
    surprises = wins * np.exp(_log_chances(strengths).T)
    return np.asarray((surprises - surprises.T).sum(axis=1))


def _weights(wins: _Floats, strengths: _Floats) -> _Floats:
    """The variance of each pair's points, if all games were independent."""
    logs = _log_chances(strengths)
    return np.asarray((wins + wins.T) * np.exp(logs + logs.T))


def _laplacian(weights: _Floats) -> _Floats:
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)
