"""Odds: the chance of each number of points, from 0 up."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp
from operator import mul

Odds = tuple[float, ...]

NO_POINTS: Odds = (1.0,)
CERTAIN = 50  # log odds: nothing is surer


def odds_of(weighted: Iterable[tuple[int, float]]) -> Odds:
    """Make odds from numbers of points, each with a weight."""
    weights: list[float] = []
    for points, weight in weighted:
        if points >= len(weights):
            weights += [0.0] * (points + 1 - len(weights))
        weights[points] += weight
    whole = sum(weights)
    return tuple([weight / whole for weight in weights])


def mean_of(odds: Odds) -> float:
    """Return the mean number of points."""
    return sum([points * chance for points, chance in enumerate(odds)])


@lru_cache(maxsize=256)  # a search adds the same hand and crib again and again
def added(one: Odds, other: Odds) -> Odds:
    """Return the odds of the sum of two independent scores."""
    if NO_POINTS in (one, other):
        return other if one == NO_POINTS else one
    total = [0.0] * (len(one) + len(other) - 1)
    for points, chance in enumerate(one):
        if chance:
            for together, also in enumerate(other, points):
                total[together] += chance * also
    return tuple(total)


@lru_cache(maxsize=2_048)
def tilted(odds: Odds, mean: float) -> Odds:
    """Return the odds nearest to these that have this mean.

    Each further point is made likelier, or less likely, by one ratio. Sliding the odds along would
    be simpler, but would make certain what is only likely.
    """
    low, high = 0.0, 4.0
    for _ in range(16):
        ratio = (low + high) / 2
        weights = [chance * ratio**points for points, chance in enumerate(odds)]
        too_high = sum(map(mul, weights, range(len(odds)))) > mean * sum(weights)
        low, high = (low, ratio) if too_high else (ratio, high)
    return odds_of(enumerate(weights))


def chance_of(log_odds: float) -> float:
    """Return the chance that has these log odds."""
    return 0.0 if log_odds <= -CERTAIN else 1 / (1 + exp(-log_odds))
