"""Turn deals of self-play into a variant's table. ``_models/_model.py`` explains each part."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from cribbage import DECK, Rank, Rules, Suit
from cribbage._models import ONE, Ranks, set_indexes, ways
from cribbage._models._model import CERTAIN
from cribbage.scoring import rank_points, rank_sets

DEALER, PONE = 0, 1
ROLES = {"dealer": DEALER, "pone": PONE}
CLOSE_FINISH = 10  # with more holes to go than this, it is very rare for both to peg out
RARE = 1_000  # the highest scores, which come less than once in this many deals, are dropped
NEVER = 99  # an index later than that of any award in a deal

Floats = NDArray[np.float64]


@attrs.define
class PlayedDeal:
    """What was noted of one deal of self-play. The dealer is seat 0."""

    keeps: list[Ranks]  # by seat
    throws: list[Ranks]  # by seat
    flushes: list[bool]  # by seat: whether the cards kept were of one suit
    pegs: list[int] = attrs.Factory(lambda: [0, 0])  # by seat, in the play
    # By seat: the net pegging that it expected at its first card. It is steadier than the result.
    forecasts: dict[int, float] = attrs.Factory(dict)
    shows: list[int] = attrs.Factory(list)  # the pone's hand, the dealer's, the crib
    awards: list[tuple[int, int]] = attrs.Factory(list)  # each (seat, points), in order


def fit_discards(deals: list[PlayedDeal], rules: Rules) -> dict[str, Any]:
    """Return how each seat keeps and throws, and what each keep pegs."""
    tables: dict[str, Any] = {}
    for role, seat in ROLES.items():
        keeps = _fit_keeps([deal.keeps[seat] for deal in deals])
        flushes = sum(deal.flushes[seat] for deal in deals) / len(deals)
        tables |= {
            f"{role}_throws": _fit_throws([deal.throws[seat] for deal in deals], rules),
            f"{role}_absent": [],  # there are too few deals to measure it
            f"{role}_keeps": keeps,
            f"{role}_flush": flush_rate(keeps, rules.kept, flushes),
            f"{role}_pegs_by_keep": _fit_pegging(deals, seat),
        }
    return tables


def flush_rate(keeps: Sequence[int], size: int, share: float) -> int:
    """Return what to add to a keep's rate if it is a flush, so that ``share`` of hands are.

    ``keeps`` has the keep rate of each set of ``size`` ranks.
    """
    # Only a keep whose ranks all differ can be a flush.
    rates = [r for r, ranks in zip(keeps, rank_sets(size), strict=True) if len(set(ranks)) == size]
    by_chance = len(Suit) * comb(len(Rank), size) / comb(len(DECK), size)
    return round(ONE * share / by_chance - sum(rates) / len(rates))


def _fit_pegging(deals: list[PlayedDeal], seat: int) -> list[list[int]]:
    """Return, for each set of ranks that ``seat`` may keep, its mean pegging and the other's.

    Both are in thousandths. They come from ridge regressions with a term for each pair of ranks
    kept: one for the difference between the two seats, and one for their sum.
    """
    deals = [deal for deal in deals if seat in deal.forecasts]
    size, indexes = len(deals[0].keeps[seat]), set_indexes(2)
    every_keep = np.zeros((len(rank_sets(size)), len(indexes)))
    # By keep and pair of ranks: how many times the keep has that pair.
    for row, keep in zip(every_keep, rank_sets(size), strict=True):
        for pair in combinations(keep, 2):
            row[indexes[pair]] += 1
    pairs = every_keep[[set_indexes(size)[deal.keeps[seat]] for deal in deals]]

    def fit(values: list[float], mean: float, ridge: float) -> Floats:
        """Return each keep's fitted value, from one value for each deal, centred on ``mean``."""
        gram = pairs.T @ pairs + ridge * np.eye(len(indexes))
        found: Floats = np.linalg.solve(gram, pairs.T @ (np.array(values) - np.mean(values)))
        return every_keep @ found + mean

    both = [float(sum(deal.pegs)) for deal in deals]
    lead = np.mean([deal.pegs[seat] - deal.pegs[1 - seat] for deal in deals])
    net = fit([deal.forecasts[seat] for deal in deals], float(lead), ridge=10)
    together = fit(both, float(np.mean(both)), ridge=100)
    means = np.stack([together + net, together - net], axis=1) / 2
    rows: list[list[int]] = (means.clip(0).round(2) * ONE).round().astype(int).tolist()
    return rows


def _fit_keeps(keeps: list[Ranks]) -> list[int]:
    """Return the keep rate of each set of ranks, given the hands that were kept.

    There are too few deals to measure each set alone. So first fit a factor for a set's points and
    one for each rank, by iterative proportional fitting. Then smooth each set's own rate towards
    that.
    """
    sets = rank_sets(len(keeps[0]))
    seen, chance = _seen_and_expected(keeps)
    groupings = [np.array([min(rank_points(ranks), 12) for ranks in sets])]
    groupings += [np.array([min(ranks.count(rank), 2) for ranks in sets]) for rank in Rank]
    rates = np.ones(len(sets))
    for _ in range(5):
        for groups in groupings:
            factors = (np.bincount(groups, seen) + 1) / (np.bincount(groups, chance * rates) + 1)
            rates *= factors[groups]
    return _rates((seen + 4) / (chance + 4 / rates))


def _fit_throws(throws: list[Ranks], rules: Rules) -> list[int]:
    """Return the rate of each set of ranks that one seat's throw and the pack put in the crib."""
    seen, chance = _seen_and_expected(throws)
    rates = (seen + 2) / (chance + 2)  # smoothed towards 1, which steadies the rare throws
    indexes = set_indexes(rules.discarded)
    # Any of a set's cards may be the one from the pack, so average over which were thrown.
    means = [
        np.mean([rates[indexes[thrown]] for thrown in combinations(ranks, rules.discarded)])
        for ranks in rank_sets(rules.crib_size - rules.discarded)
    ]
    return _rates(np.array(means))


def _seen_and_expected(found: list[Ranks]) -> tuple[Floats, Floats]:
    """Return how often each set of ranks is in ``found``, and how often it would be by chance."""
    size, times = len(found[0]), Counter(found)
    seen = np.array([times[ranks] for ranks in rank_sets(size)], float)
    draws = np.array(ways(size, DECK), float)
    return seen, draws * len(found) / draws.sum()


def _rates(rates: Floats) -> list[int]:
    """Return ``rates`` in thousandths, never 0. Two figures are plenty, and compress better."""
    return [max(1, int(float(f"{rate * ONE:.2g}"))) for rate in rates]


def _thousandths(values: Floats) -> list[int]:
    return [round(value * ONE) for value in values.tolist()]


def _histogram(points: Sequence[int]) -> list[int]:
    """Return how often each score from 0 up is in ``points``, without the rare highest ones."""
    most = sorted(points)[-1 - len(points) // RARE]
    times: list[int] = np.bincount([each for each in points if each <= most]).tolist()
    return times


def usual_deal(deals: list[PlayedDeal]) -> dict[str, Any]:
    """Return the odds of each part of a deal, and who is first when both would peg out."""
    tables: dict[str, Any] = {
        name: _histogram([deal.shows[index] for deal in deals])
        for index, name in enumerate(("pone_hand", "dealer_hand", "crib"))
    }
    for role, seat in ROLES.items():
        tables[f"{role}_pegs"] = _histogram([deal.pegs[seat] for deal in deals])
    when, pegs = _when(deals, CLOSE_FINISH), np.array([deal.pegs for deal in deals]).T
    tables["dealer_first"] = []
    for dealer in range(1, CLOSE_FINISH + 1):
        row = []
        for pone in range(1, CLOSE_FINISH + 1):
            both = (pegs[DEALER] >= dealer) & (pegs[PONE] >= pone)
            first = both & (when[DEALER, dealer] < when[PONE, pone])
            row.append((first.sum() + 0.5) / (both.sum() + 1))  # smoothed towards a half
        tables["dealer_first"].append(_thousandths(np.array(row)))
    return tables


def _when(deals: list[PlayedDeal], most: int) -> NDArray[np.int8]:
    """Return the index of the award with which a seat reaches each total, or else ``NEVER``.

    The axes are the seat, the total from 0 to ``most``, and the deal.
    """
    when = np.full((2, most + 1, len(deals)), NEVER, np.int8)
    for number, deal in enumerate(deals):
        totals = [0, 0]
        for index, (seat, points) in enumerate(deal.awards):
            when[seat, totals[seat] + 1 : totals[seat] + points + 1, number] = index
            totals[seat] += points
    return when


def win_table(deals: list[PlayedDeal], target: int) -> list[list[int]]:
    """Return the log odds that the dealer wins, in thousandths, by each seat's holes to go.

    It works back from the last hole, trying all the ``deals`` at each position, award by award.
    """
    when = _when(deals, target)
    totals = np.array(  # by seat and deal
        [[sum(p for s, p in deal.awards if s == seat) for deal in deals] for seat in (DEALER, PONE)]
    )
    # Each side's chance is kept, since one less a tiny chance would lose the tiny one.
    dealers, pones = np.zeros((2, target + 1, target + 1))
    for holes in range(2, 2 * target + 1):
        for dealer in range(max(1, holes - target), min(target, holes - 1) + 1):
            pone = holes - dealer
            first, second = when[DEALER, dealer], when[PONE, pone]
            on = first == second  # both are NEVER: the game goes on, and the deal passes
            later = pone - totals[PONE, on], dealer - totals[DEALER, on]
            dealers[dealer, pone] = ((first < second).sum() + pones[later].sum()) / len(deals)
            pones[dealer, pone] = ((second < first).sum() + dealers[later].sum()) / len(deals)
    with np.errstate(divide="ignore"):
        log_odds = np.log(dealers[1:, 1:]) - np.log(pones[1:, 1:])
    rows: list[list[int]] = (ONE * log_odds.clip(-CERTAIN, CERTAIN)).round().astype(int).tolist()
    return rows
