"""The probability distribution of a score, and arithmetic on such distributions."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp
from operator import mul

# A probability distribution of points: odds[n] is the chance of scoring exactly n.
Odds = tuple[float, ...]

NO_POINTS: Odds = (1.0,)  # sure to score 0
CERTAIN = 50  # the log odds that stand for a certainty in a table
_STEEPEST_TILT = 4.0
_BISECTIONS = 16


def odds_of(weighted: Iterable[tuple[int, float]]) -> Odds:
    """Return the odds given by pairs of (points, weight). The weights may have any sum."""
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
    """Return ``odds`` reweighted so that their mean is ``mean``, by exponential tilting.

    The chance of n points is multiplied by ``ratio ** n``, and the ratio is found by bisection.
    Shifting the odds along would be simpler, but would make certain what is only likely.
    """
    low, high = 0.0, _STEEPEST_TILT
    for _ in range(_BISECTIONS):
        ratio = (low + high) / 2
        weights = [chance * ratio**points for points, chance in enumerate(odds)]
        if sum(map(mul, weights, range(len(odds)))) > mean * sum(weights):
            high = ratio
        else:
            low = ratio
    return odds_of(enumerate(weights))


def chance_of(log_odds: float) -> float:
    """Return the chance that has these log odds."""
    return 0.0 if log_odds <= -CERTAIN else 1 / (1 + exp(-log_odds))
