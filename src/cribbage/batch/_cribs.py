"""The mean of the crib for many hands at once.

It is a second copy of the weighting in ``CribOdds``, kept equal to it by a test. The points come
from the scoring tables, and the rates from the model. Every weight and sum is a whole number below
2**53, which a float holds exactly, so the means are equal to the last bit.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cribbage.batch._lookups import KINDS, Array, hands_by_kind
from cribbage.batch._points import KIND, rank_table, suit_table
from cribbage.cards import Rank, Suit
from cribbage.models import ONE, Opponent, others_throws
from cribbage.rules import STANDARD
from cribbage.scoring import rank_sets, suit_points

_RANKS, _SUITS, _JACK = len(Rank), len(Suit), Rank.JACK - 1
# The ranks of each throw that the opponent can make, and how many of each rank that is.
_LOW, _HIGH = np.array(rank_sets(STANDARD.discarded)).T - 1
_IN_THROW = np.eye(_RANKS, dtype=np.int64)[[_LOW, _HIGH]].sum(axis=0)


class Habits(NamedTuple):
    """How the opponent throws, as in ``ThrowRates``."""

    rates: Array  # by throw
    absent: Array  # by rank and throw
    # By the bits of a suit's unseen ranks, and throw: the factor on its rate for the throw and
    # the starter to be all of that suit.
    of_one_suit: Array


@cache
def habits_against(opponent: Opponent, *, dealer: bool) -> Habits:
    """Return how the opponent throws, when we are the dealer or when we are not."""
    throws, _ = others_throws(STANDARD, opponent, dealer=dealer)
    absent = np.array(throws.absent, np.int64).T
    unseen = np.arange(1 << _RANKS)[:, None] >> np.arange(_RANKS) & 1
    can_throw = unseen[:, _LOW] * unseen[:, _HIGH] * (_LOW != _HIGH)
    starters = unseen @ np.where(_IN_THROW.T, 0, absent)
    return Habits(np.array(throws.rates, np.int64), absent, (can_throw * starters).astype(np.int32))


class _RankOdds(NamedTuple):
    """What depends only on the ranks dealt. The first axis of each is the hand."""

    rates: Array  # by the opponent's throw
    starters: Array  # by rank: the weight of those starters
    with_a_jack: Array  # the same, times the jacks that the opponent throws
    points: Array  # by our discard: the weighted sum of the fifteens, pairs and runs


def crib_means(hands: Array, discards: Array, unseen: Array, habits: Habits) -> Array:
    """Return the mean of the crib, by hand and discard. It is quicker if hands share their ranks.

    Args:
        hands: Rows of sorted cards.
        discards: The two places in a hand of each discard.
        unseen: By hand, rank and suit: 1 for a card that is not in the hand.
        habits: How the opponent throws.
    """
    ranks, left = hands >> 2, unseen.sum(axis=2)
    keys = left @ (_SUITS + 1) ** np.arange(_RANKS, dtype=np.int64)
    _, first, alike = np.unique(keys, return_index=True, return_inverse=True)
    shared = _rank_odds(ranks[first], discards, left[first], habits)
    odds = _RankOdds(*[each[alike] for each in shared])
    by_suit = _suit_points(KIND[hands][:, discards], unseen, left, odds, habits)
    means: Array = (odds.points + by_suit) / odds.starters.sum(axis=1, keepdims=True)
    return means


def _rank_odds(ranks: Array, discards: Array, left: Array, habits: Habits) -> _RankOdds:
    rates = _rates(ranks, habits)
    low, high = left[:, _LOW], left[:, _HIGH]
    ways = np.where(_LOW == _HIGH, low * (low - 1) // 2, low * high)
    # By hand, throw and rank of starter. They are floats because NumPy multiplies those faster.
    weights = left[:, None].astype(np.float64) - _IN_THROW.astype(np.float64)
    weights *= habits.absent.T.astype(np.float64, order="C")
    weights *= (ways * rates).astype(np.float64)[:, :, None]
    points = weights.reshape(len(ranks), -1) @ _crib_rank_points()
    ours = _throw_places()[ranks[:, discards[:, 0]], ranks[:, discards[:, 1]]]
    return _RankOdds(
        rates,
        starters=(np.ones(len(_LOW)) @ weights).astype(np.int64),
        with_a_jack=(_IN_THROW[:, _JACK].astype(np.float64) @ weights).astype(np.int64),
        points=np.take_along_axis(points, ours, axis=1),
    )


def _rates(ranks: Array, habits: Habits) -> Array:
    """Return how readily each throw is made, given that we hold these ranks."""
    factors = habits.absent[ranks].prod(axis=1)
    # This is rates * ONE * factors // ONE**6, in two parts because that product passes 64 bits.
    high, low = np.divmod(factors, ONE**3)
    rates: Array = (habits.rates * high + habits.rates * low // ONE**3) // ONE**2
    return rates


def _suit_points(
    kinds: Array, unseen: Array, left: Array, odds: _RankOdds, habits: Habits
) -> Array:
    """Return the weighted sum of flush and nobs, by hand and discard."""
    # The axes are hand, discard, rank, suit and throw.
    starters = np.einsum("hr,hrs->hs", odds.starters // left.clip(1), unseen)
    unseen_bits = np.einsum("r,hrs->hs", 1 << np.arange(_RANKS), unseen)
    flushes = np.einsum("ht,hst->hs", odds.rates, habits.of_one_suit[unseen_bits])
    for_nobs, for_flush = (table[kinds[..., 0], kinds[..., 1]] for table in _crib_suit_points())
    points: Array = (
        np.einsum("hds,hs->hd", for_nobs, starters)
        + np.einsum("hds,hs->hd", for_flush, flushes)
        + _their_nobs(unseen, left, odds)[:, None]
    )
    return points


def _their_nobs(unseen: Array, left: Array, odds: _RankOdds) -> Array:
    """Return the weighted sum of nobs from the jacks that the opponent throws."""
    for_nobs, _ = _crib_suit_points()
    by_suit = unseen[:, _JACK] @ for_nobs[_SUITS:, 0]  # each jack, beside a plain card
    nobs = np.einsum("hrs,hs->hr", unseen, by_suit)
    nobs[:, _JACK] = 0  # a starter that is a jack leaves none of its suit to throw
    points: Array = (odds.with_a_jack * nobs // (left * left[:, [_JACK]]).clip(1)).sum(axis=1)
    return points


@cache
def _throw_places() -> Array:
    """Return the place among the throws of a lower and a higher rank."""
    places = np.zeros((_RANKS, _RANKS), np.intp)
    places[_LOW, _HIGH] = np.arange(len(_LOW))
    return places


@cache
def _crib_rank_points() -> Array:
    """Return a row for each of their throws with each rank of starter, and a column for ours."""
    points: Array = rank_table()[_LOW, _HIGH][:, :, _LOW, _HIGH]
    return points.reshape(-1, len(_LOW)).astype(np.float64)


@cache
def _crib_suit_points() -> tuple[Array, Array]:
    """Return our discard's points for nobs, and for a flush if the rest have the starter's suit.

    Each is by the kinds of our two cards and the starter's suit.
    """
    for_nobs = np.zeros((KINDS, KINDS, _SUITS), np.int64)
    for kinds, discard in hands_by_kind(product(range(KINDS), repeat=2)):
        for_nobs[kinds] = suit_points(discard, True)
    suits = np.arange(_SUITS)
    return for_nobs, suit_table(True)[:, :, suits, suits, suits] - for_nobs
