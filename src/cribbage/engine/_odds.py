"""Odds: a list of the chance of each number of points, from 0 up."""

from collections.abc import Iterable, Sequence
from math import exp, log

Odds = Sequence[float]

NO_POINTS: Odds = (1.0,)


def odds_of(weighted: Iterable[tuple[int, float]]) -> list[float]:
    """Make odds from numbers of points, each with a weight."""
    weights: list[float] = []
    for points, weight in weighted:
        if points >= len(weights):
            weights += [0.0] * (points + 1 - len(weights))
        weights[points] += weight
    whole = sum(weights)
    return [weight / whole for weight in weights]


def exactly(points: int) -> Odds:
    return [0.0] * points + [1.0]


def added(one: Odds, other: Odds) -> Odds:
    """Return the odds of the sum of two independent scores."""
    total = [0.0] * (len(one) + len(other) - 1)
    for points, chance in enumerate(one):
        if chance:
            for together, also in enumerate(other, points):
                total[together] += chance * also
    return total


def tilt_to(odds: Odds, mean: float) -> list[float]:
    """Return a factor for each number of points, by which to weigh the odds to get this mean.

    Sliding the odds along would be simpler, but would make certain what is only likely.
    """
    low, high = 0.1, 2.0
    for _ in range(12):
        ratio = (low + high) / 2
        factors = [ratio**points for points in range(len(odds))]
        excess = sum([(n - mean) * odds[n] * factors[n] for n in range(len(odds))])
        low, high = (low, ratio) if excess > 0 else (ratio, high)
    return factors


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-300), 1 - 1e-15)
    return log(chance / (1 - chance))


def from_log_odds(value: float) -> float:
    return 1 / (1 + exp(min(-value, 700)))


def tidied(chance: float) -> float:
    """Drop the last digits, which are rounding error, but keep a tiny chance apart from none."""
    return min(1.0, max(0.0, float(f"{chance:.11e}")))
