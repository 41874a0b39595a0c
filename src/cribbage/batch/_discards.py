"""The best discard of many hands at once.

The crib's mean is a second copy of the weighting in ``CribOdds``, kept equal to it by a test. Here
a *discard* is our two cards, and a *throw* is the ranks of theirs. Every weight and sum is a whole
number below 2**53, which a float holds exactly, so the two copies agree to the last bit.
"""

from functools import cache
from itertools import combinations, product
from typing import Any, Literal, NamedTuple, final

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from cribbage._models import ONE, Opponent, check_opponent, others_throws
from cribbage.batch._arguments import as_flags, as_rows, checked_columns
from cribbage.batch._arrays import KIND_OF_CARD, KINDS, Array, hands_by_kind, rank_index, suit_index
from cribbage.batch._totals import flat_indexes, rank_table, suit_table
from cribbage.cards import DECK, Rank, Suit
from cribbage.rules import STANDARD
from cribbage.scoring import rank_sets, suit_points

_ROWS = 512  # at a time, which bounds the memory used
# Each discard, and what it keeps, as indexes into a sorted hand. Of equally good discards,
# rank_discards puts first the one that comes first here.
_INDEXES = range(STANDARD.dealt)
_DISCARDS = np.array(list(combinations(_INDEXES, STANDARD.discarded)))
_KEEPS = np.array([[index for index in _INDEXES if index not in each] for each in _DISCARDS])

_RANKS, _SUITS, _JACK = len(Rank), len(Suit), Rank.JACK - 1
# By throw: its lower rank and its higher, from 0 for an ace.
_LOW, _HIGH = np.array(rank_sets(STANDARD.discarded)).T - 1
# By throw and rank: how many cards of that rank it has.
_IN_THROW = np.eye(_RANKS, dtype=np.int64)[[_LOW, _HIGH]].sum(axis=0)


def _read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


@final
@attrs.frozen
class BestDiscards:
    """The best discard of each hand, from :func:`best_discards`. The arrays are read-only."""

    discard: NDArray[np.int64] = attrs.field(converter=_read_only, eq=np.ndarray.tobytes)
    """An ``(n, 2)`` array of the cards to throw, the lower index first."""
    hand_mean: NDArray[np.float64] = attrs.field(converter=_read_only, eq=np.ndarray.tobytes)
    """The mean of each kept hand over every unseen starter."""
    crib_mean: NDArray[np.float64] = attrs.field(converter=_read_only, eq=np.ndarray.tobytes)
    """The mean of each whole crib."""

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the constructor, so that a copy is read-only too.
        return BestDiscards, (self.discard, self.hand_mean, self.crib_mean)


def best_discards(
    hands: ArrayLike, *, dealer: ArrayLike, opponent: Literal["modelled", "random"] = "modelled"
) -> BestDiscards:
    """Return the best discard of each hand of the standard game, and its averages.

    They are exactly those of the first option from :func:`~cribbage.analysis.rank_discards`.

    >>> from cribbage import batch
    >>> row = [Card(name).index for name in "2C 5D 8H 9S JC KD".split()]
    >>> best = batch.best_discards([row, row], dealer=[True, False])
    >>> [[str(DECK[index]) for index in cards] for cards in best.discard]
    [['8H', '9S'], ['9S', 'KD']]
    >>> round(float(best.hand_mean[1]), 2)
    6.24

    Args:
        hands: An ``(n, 6)`` integer array of :attr:`cribbage.Card.index`, which goes
            :ref:`rank by rank <card-numbers>`. Each row may be in any order.
        dealer: Whether the crib is yours: one flag for all the hands, or an array of ``n``.
        opponent: ``"modelled"`` or ``"random"``, as for ``rank_discards``.

    Raises:
        HandError: A shape is wrong, or a row has an index outside 0 to 51 or a card twice.
            The message names the first bad row, counting from 0.
        RulesError: There is no such opponent.
    """
    cards = np.sort(checked_columns(as_rows(hands, STANDARD.dealt)).T, axis=1)
    n = len(cards)
    is_ours = as_flags(dealer, n, "dealer")
    opponent = check_opponent(opponent)
    discard, hand_mean, crib_mean = np.empty((n, 2), np.int64), np.empty(n), np.empty(n)
    # Hands of the same ranks share most of the work, so they are taken together.
    order = flat_indexes(rank_index(cards.T), len(Rank)).argsort()
    for is_dealer in (False, True):
        rows = order[is_ours[order] == is_dealer]
        for start in range(0, len(rows), _ROWS):
            some = rows[start : start + _ROWS]
            best = _best(cards[some], is_dealer, opponent)
            discard[some], hand_mean[some], crib_mean[some] = best
    return BestDiscards(discard, hand_mean, crib_mean)


def _best(hands: Array, dealer: bool, opponent: Opponent) -> tuple[Array, Array, Array]:
    """Return, for each sorted hand, its best discard, the mean of the rest, and the crib's mean."""
    rows = np.arange(len(hands))
    unseen = np.ones((len(hands), len(Rank), len(Suit)), np.int64)
    unseen[rows[:, None], rank_index(hands), suit_index(hands)] = 0
    hand = _hand_means(hands, unseen)
    crib = crib_means(hands, _DISCARDS, unseen, their_throws(opponent, dealer=dealer))
    best = (hand + crib if dealer else hand - crib).argmax(axis=1)
    return hands[rows[:, None], _DISCARDS[best]], hand[rows, best], crib[rows, best]


def _hand_means(hands: Array, unseen: Array) -> Array:
    """Return the mean score of the cards kept over every starter, by hand and discard.

    ``unseen`` is 1 for each card that is not in the hand, by hand, rank and suit.
    """
    kept = hands.T[_KEEPS.T]  # by card, discard and hand
    ranks = flat_indexes(rank_index(kept), len(Rank))
    kinds = flat_indexes(KIND_OF_CARD[kept], KINDS)
    # By discard, hand, and the starter's rank or kind.
    by_rank = rank_table().reshape(-1, len(Rank)).take(ranks, axis=0)
    by_suit = suit_table(False).reshape(-1, KINDS).take(kinds, axis=0)
    totals = np.einsum("dhr,hr->hd", by_rank, unseen.sum(axis=2))
    totals += np.einsum("dhs,hs->hd", by_suit[..., : len(Suit)], unseen.sum(axis=1))
    means: Array = totals / (len(DECK) - STANDARD.dealt)
    return means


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
