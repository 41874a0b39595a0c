"""Turn deals of self-play into a variant's table. ``_models/_model.py`` explains each part."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribbage import DECK, Rank, Rules, Suit
from cribbage._models import ONE, Ranks, set_indexes, ways
from cribbage._models._keeps import FINISHES, finish_index, keep_terms
from cribbage._models._model import CERTAIN
from cribbage.scoring import rank_points, rank_sets

DEALER, PONE = 0, 1
ROLES = {"dealer": DEALER, "pone": PONE}
CLOSE_FINISH = 10  # with more holes to go than this, it is very rare for both to peg out
RARE = 1_000  # the highest scores, which come less than once in this many deals, are dropped
PEGGING_RIDGE = 100  # imagined deals in which a pair of ranks made no difference
NEVER = 99  # an index later than that of any award in a deal

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Awards = list[tuple[int, int]]  # each (seat, points) of a deal, in order


class PlayedDeal(NamedTuple):
    """What was noted of one deal of self-play, as far as the game lasted. The dealer is seat 0."""

    laid: Ranks  # in the order laid
    pegs: list[int]  # by seat, in the play
    shows: list[int]  # the pone's hand, the dealer's, the crib
    awards: Awards


class Round(NamedTuple):
    """Many deals. The cards are sorted indexes, by seat and then by deal."""

    keeps: list[Integers]
    throws: list[Integers]
    deals: list[PlayedDeal]


def is_flush(cards: Integers) -> Integers:
    """Return 1 for each row of ``cards`` that is all of one suit, and 0 for the others."""
    suits = cards % len(Suit)
    found: Integers = (suits == suits[..., :1]).all(axis=-1).astype(np.int64)
    return found


def indexes_of_sets(cards: Integers) -> Integers:
    """Return the index in ``rank_sets`` of the ranks of each row of sorted ``cards``."""
    size = cards.shape[-1]
    digits = len(Rank) ** np.arange(size)[::-1]  # read as base 13, the sets are in rising order
    return np.searchsorted((np.array(rank_sets(size)) - 1) @ digits, (cards >> 2) @ digits)


def fit_discards(played: Round, rules: Rules) -> dict[str, Any]:
    """Return how each seat keeps and throws, and what each keep pegs."""
    tables: dict[str, Any] = {}
    pegs = np.array([deal.pegs for deal in played.deals])
    for role, seat in ROLES.items():
        kept = played.keeps[seat]
        keeps = _fit_keeps(kept)
        tables |= {
            f"{role}_throws": _fit_throws(played.throws[seat], rules),
            f"{role}_absent": [],  # there are too few deals to measure it
            f"{role}_keeps": keeps,
            f"{role}_flush": flush_rate(keeps, rules.kept, float(is_flush(kept).mean())),
            f"{role}_pegs_by_keep": _fit_pegging(kept, pegs[:, [seat, 1 - seat]]),
        }
    return tables


@cache
def term_counts(size: int) -> Floats:
    """Return how many times each term of a keep rate applies to each set of ``size`` ranks."""
    terms = keep_terms(size)
    most = max(map(max, terms)) + 1
    return np.array([np.bincount(each, minlength=most) for each in terms], float)


def pair_counts(size: int) -> Floats:
    """Return how many times each set of ``size`` ranks has each pair of ranks."""
    return term_counts(size)[:, : len(rank_sets(2))]


def flush_rate(keeps: Sequence[float], size: int, share: float) -> int:
    """Return what to add to a keep's rate if it is a flush, so that ``share`` of hands are.

    ``keeps`` has the keep rate of each set of ``size`` ranks.
    """
    # Only a keep whose ranks all differ can be a flush.
    rates = [r for r, ranks in zip(keeps, rank_sets(size), strict=True) if len(set(ranks)) == size]
    by_chance = len(Suit) * comb(len(Rank), size) / comb(len(DECK), size)
    return round(ONE * share / by_chance - sum(rates) / len(rates))


def _fit_pegging(keeps: Integers, pegs: Integers) -> list[list[int]]:
    """Return, for each set of ranks that a seat may keep, its mean pegging and the other's.

    ``pegs`` has the two for each of the ``keeps``. The means are in thousandths, and come from a
    ridge regression with a term for each pair of ranks kept.
    """
    every_keep, usual = pair_counts(keeps.shape[1]), pegs.mean(axis=0)
    pairs = every_keep[indexes_of_sets(keeps)]
    gram = pairs.T @ pairs + PEGGING_RIDGE * np.eye(pairs.shape[1])
    means = usual + every_keep @ np.linalg.solve(gram, pairs.T @ (pegs - usual))
    rows: list[list[int]] = (means.clip(0).round(2) * ONE).round().astype(int).tolist()
    return rows


def _fit_keeps(keeps: Integers) -> list[int]:
    """Return the keep rate of each set of ranks, given the hands that were kept.

    There are too few deals to measure each set alone. So first fit a factor for a set's points and
    one for each rank, by iterative proportional fitting. Then smooth each set's own rate towards
    that.
    """
    sets = rank_sets(keeps.shape[1])
    seen, chance = _seen_and_expected(keeps)
    groupings = [np.array([min(rank_points(ranks), 12) for ranks in sets])]
    groupings += [np.array([min(ranks.count(rank), 2) for ranks in sets]) for rank in Rank]
    rates = np.ones(len(sets))
    for _ in range(5):
        for groups in groupings:
            factors = (np.bincount(groups, seen) + 1) / (np.bincount(groups, chance * rates) + 1)
            rates *= factors[groups]
    return _rates((seen + 4) / (chance + 4 / rates))


def _fit_throws(throws: Integers, rules: Rules) -> list[int]:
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


def _seen_and_expected(found: Integers) -> tuple[Floats, Floats]:
    """Return how often each set of ranks is in ``found``, and how often it would be by chance."""
    size = found.shape[1]
    seen = np.bincount(indexes_of_sets(found), minlength=len(rank_sets(size))).astype(float)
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
    when, _ = _when([deal.awards for deal in deals], CLOSE_FINISH)
    pegs = np.array([deal.pegs for deal in deals]).T
    tables["dealer_first"] = []
    for dealer in range(1, CLOSE_FINISH + 1):
        row = []
        for pone in range(1, CLOSE_FINISH + 1):
            both = (pegs[DEALER] >= dealer) & (pegs[PONE] >= pone)
            first = both & (when[DEALER, dealer] < when[PONE, pone])
            row.append((first.sum() + 0.5) / (both.sum() + 1))  # smoothed towards a half
        tables["dealer_first"].append(_thousandths(np.array(row)))
    return tables


def _when(deals: list[Awards], most: int) -> tuple[NDArray[np.int8], Integers]:
    """Return the index of the award with which a seat reaches each total, and its whole total.

    The index is ``NEVER`` for a total that it does not reach. Its axes are the seat, the total from
    0 to ``most``, and the deal. The whole totals are by seat and deal.
    """
    when, wholes = np.full((2, most + 1, len(deals)), NEVER, np.int8), []
    for number, awards in enumerate(deals):
        totals = [0, 0]
        for index, (seat, points) in enumerate(awards):
            when[seat, totals[seat] + 1 : totals[seat] + points + 1, number] = index
            totals[seat] += points
        wholes.append(totals)
    return when, np.array(wholes).T


def win_table(
    deals: list[Awards], finishes: Mapping[tuple[int, int], list[Awards]], target: int
) -> list[list[int]]:
    """Return the log odds that the dealer wins, in thousandths, by each seat's holes to go.

    It works back from the last hole, trying many deals at each position, award by award. They are
    ``deals`` played for points, or where both seats are close, the ``finishes`` of the holes that
    stand for theirs.
    """
    for_points = _when(deals, target)
    for_the_game = {holes: _when(each, FINISHES[-1]) for holes, each in finishes.items()}
    # Each side's chance is kept, since one less a tiny chance would lose the tiny one.
    dealers, pones = np.zeros((2, target + 1, target + 1))
    for holes in range(2, 2 * target + 1):
        for dealer in range(max(1, holes - target), min(target, holes - 1) + 1):
            pone = holes - dealer
            when, totals = for_points
            if for_the_game and max(dealer, pone) <= FINISHES[-1]:
                nearest = FINISHES[finish_index(dealer)], FINISHES[finish_index(pone)]
                when, totals = for_the_game[nearest]
            first, second = when[DEALER, dealer], when[PONE, pone]
            on = first == second  # both are NEVER: the game goes on, and the deal passes
            later = pone - totals[PONE, on], dealer - totals[DEALER, on]
            dealers[dealer, pone] = ((first < second).sum() + pones[later].sum()) / len(on)
            pones[dealer, pone] = ((second < first).sum() + dealers[later].sum()) / len(on)
    with np.errstate(divide="ignore"):
        log_odds = np.log(dealers[1:, 1:]) - np.log(pones[1:, 1:])
    # The deals are a sample, so where a hole matters little, one more may seem to do harm.
    rising = np.maximum.accumulate(np.maximum.accumulate(log_odds[::-1])[::-1], axis=1)
    falling = np.minimum.accumulate(np.minimum.accumulate(log_odds)[:, ::-1], axis=1)[:, ::-1]
    log_odds = (rising.clip(-CERTAIN, CERTAIN) + falling.clip(-CERTAIN, CERTAIN)) / 2
    rows: list[list[int]] = (ONE * log_odds).round().astype(int).tolist()
    return rows
