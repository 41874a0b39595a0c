"""The mean of the crib for many hands at once.

It is a second copy of the weighting in ``CribOdds``, kept equal to it by a test. Each throw by the
opponent, with each starter, has a weight in proportion to its chance. Here a *discard* is our two
cards and a *throw* is the ranks of theirs.

Every weight and sum is a whole number below 2**53, which a float holds exactly, so the two copies
agree to the last bit.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cribbage.batch._cards import KIND_OF_CARD, KINDS, Array, hands_by_kind, rank_index
from cribbage.batch._points import rank_table, suit_table
from cribbage.cards import Rank, Suit
from cribbage.models import ONE, Opponent, others_throws
from cribbage.rules import STANDARD
from cribbage.scoring import rank_sets, suit_points

_RANKS, _SUITS, _JACK = len(Rank), len(Suit), Rank.JACK - 1
# By throw: its lower rank and its higher, from 0 for an ace.
_LOW, _HIGH = np.array(rank_sets(STANDARD.discarded)).T - 1
# By throw and rank: how many cards of that rank it has.
_IN_THROW = np.eye(_RANKS, dtype=np.int64)[[_LOW, _HIGH]].sum(axis=0)


class ThrowArrays(NamedTuple):
    """How the opponent throws, as in ``ThrowRates``."""

    rates: Array  # by throw: how readily it is made
    absent: Array  # by rank and throw: the factor on that rate, if a card of the rank is elsewhere
    # By the bit mask of a suit's unseen ranks, and by throw: what to multiply its rate by, for the
    # weight of the cribs in which the throw and the starter are all of that suit.
    of_one_suit: Array


@cache
def their_throws(opponent: Opponent, *, dealer: bool) -> ThrowArrays:
    """Return how the opponent throws, when we are the dealer or when we are not."""
    throws, _ = others_throws(STANDARD, opponent, dealer=dealer)
    absent = np.array(throws.absent, np.int64).T
    unseen = np.arange(1 << _RANKS)[:, None] >> np.arange(_RANKS) & 1  # by bit mask and rank
    can_throw = unseen[:, _LOW] * unseen[:, _HIGH] * (_LOW != _HIGH)
    starters = unseen @ np.where(_IN_THROW.T, 0, absent)
    return ThrowArrays(
        np.array(throws.rates, np.int64), absent, (can_throw * starters).astype(np.int32)
    )


class _RankWeights(NamedTuple):
    """The weights that depend only on the ranks dealt. The first axis of each is the hand."""

    rates: Array  # by throw: how readily it is made, given our cards
    starters: Array  # by rank: the weight of the cribs with such a starter
    with_a_jack: Array  # the same, with each crib's weight times the jacks in their throw
    points: Array  # by our discard: the weighted sum of the fifteens, pairs and runs


def crib_means(hands: Array, discards: Array, unseen: Array, theirs: ThrowArrays) -> Array:
    """Return the mean of the crib, by hand and discard. It is quicker if hands share their ranks.

    Args:
        hands: Rows of sorted cards.
        discards: For each discard, the indexes in a hand of its two cards.
        unseen: By hand, rank and suit: 1 for a card that is not in the hand.
        theirs: How the opponent throws.
    """
    ranks, left = rank_index(hands), unseen.sum(axis=2)
    # Weigh each different set of ranks once. Its key is the cards left of each rank, in base 5.
    keys = left @ (_SUITS + 1) ** np.arange(_RANKS, dtype=np.int64)
    _, first, alike = np.unique(keys, return_index=True, return_inverse=True)
    shared = _rank_weights(ranks[first], discards, left[first], theirs)
    weights = _RankWeights(*[each[alike] for each in shared])
    by_suit = _suit_points(KIND_OF_CARD[hands][:, discards], unseen, left, weights, theirs)
    means: Array = (weights.points + by_suit) / weights.starters.sum(axis=1, keepdims=True)
    return means


def _rank_weights(ranks: Array, discards: Array, left: Array, theirs: ThrowArrays) -> _RankWeights:
    """Weigh each throw by the opponent with each rank of starter, and return the weighted sums.

    A weight is the number of ways to pick those cards, times how readily the throw is made.

    Args:
        ranks: A row for each of our hands.
        discards: For each discard, the indexes in a hand of its two cards.
        left: By hand and rank: how many cards are not in the hand.
        theirs: How the opponent throws.
    """
    rates = _rates(ranks, theirs)
    low, high = left[:, _LOW], left[:, _HIGH]  # the cards left of each throw's two ranks
    ways_to_throw = np.where(_LOW == _HIGH, low * (low - 1) // 2, low * high)
    # The weights are by hand, throw and rank of starter, in floats since those multiply faster.
    # They begin as the starters left after the throw.
    weights = left[:, None].astype(np.float64) - _IN_THROW.astype(np.float64)
    # The opponent cannot have held the starter, which makes some throws likelier.
    weights *= theirs.absent.T.astype(np.float64, order="C")
    weights *= (ways_to_throw * rates).astype(np.float64)[:, :, None]
    points = weights.reshape(len(ranks), -1) @ _crib_rank_points()  # for any two ranks of ours
    ours = _throw_indexes()[ranks[:, discards[:, 0]], ranks[:, discards[:, 1]]]
    return _RankWeights(
        rates,
        starters=(np.ones(len(_LOW)) @ weights).astype(np.int64),
        with_a_jack=(_IN_THROW[:, _JACK].astype(np.float64) @ weights).astype(np.int64),
        points=np.take_along_axis(points, ours, axis=1),
    )


def _rates(ranks: Array, theirs: ThrowArrays) -> Array:
    """Return how readily each throw is made, for each row of ``ranks`` that we hold."""
    factors = theirs.absent[ranks].prod(axis=1)
    # This is rates * ONE * factors // ONE**6, in two parts because that product passes 64 bits.
    high, low = np.divmod(factors, ONE**3)
    rates: Array = (theirs.rates * high + theirs.rates * low // ONE**3) // ONE**2
    return rates


def _suit_points(
    kinds: Array, unseen: Array, left: Array, weights: _RankWeights, theirs: ThrowArrays
) -> Array:
    """Return the weighted sum of flush and nobs, by hand and discard.

    Args:
        kinds: By hand and discard: the kinds of our two cards.
        unseen: By hand, rank and suit: 1 for a card that is not in the hand.
        left: The same, summed over the suits.
    """
    # The letters stand for hand, discard, rank, suit and throw.
    starters = np.einsum("hr,hrs->hs", weights.starters // left.clip(1), unseen)
    unseen_bits = np.einsum("r,hrs->hs", 1 << np.arange(_RANKS), unseen)
    flushes = np.einsum("ht,hst->hs", weights.rates, theirs.of_one_suit[unseen_bits])
    for_nobs, for_flush = (table[kinds[..., 0], kinds[..., 1]] for table in _crib_suit_points())
    points: Array = (
        np.einsum("hds,hs->hd", for_nobs, starters)
        + np.einsum("hds,hs->hd", for_flush, flushes)
        + _their_nobs(unseen, left, weights)[:, None]
    )
    return points


def _their_nobs(unseen: Array, left: Array, weights: _RankWeights) -> Array:
    """Return, by hand, the weighted sum of nobs from the jacks that the opponent throws.

    ``unseen`` is 1 for each card not in the hand, by rank and suit, and ``left`` sums it by rank.
    """
    for_nobs, _ = _crib_suit_points()
    by_suit = unseen[:, _JACK] @ for_nobs[_SUITS:, 0]  # each jack, beside a plain card
    nobs = np.einsum("hrs,hs->hr", unseen, by_suit)
    nobs[:, _JACK] = 0  # a starter that is a jack leaves none of its suit to throw
    points: Array = (weights.with_a_jack * nobs // (left * left[:, [_JACK]]).clip(1)).sum(axis=1)
    return points


@cache
def _throw_indexes() -> Array:
    """Return the index of each throw, by its lower rank and its higher."""
    indexes = np.zeros((_RANKS, _RANKS), np.intp)
    indexes[_LOW, _HIGH] = np.arange(len(_LOW))
    return indexes


@cache
def _crib_rank_points() -> Array:
    """Return a crib's points for fifteens, pairs and runs, as a matrix.

    It has a row for each of their throws with each rank of starter, and a column for each two ranks
    that we may discard.
    """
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
