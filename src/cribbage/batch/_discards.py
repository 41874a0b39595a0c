"""The best discard of many hands at once."""

from itertools import combinations
from typing import Any, Literal, final

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from cribbage.batch._cards import KIND_OF_CARD, KINDS, Array, rank_index, suit_index
from cribbage.batch._checking import as_flags, as_rows, checked_columns
from cribbage.batch._cribs import crib_means, their_throws
from cribbage.batch._points import flat_indexes, rank_table, suit_table
from cribbage.cards import DECK, Rank, Suit
from cribbage.models import Opponent, check_opponent
from cribbage.rules import STANDARD

_ROWS = 512  # at a time, which bounds the memory used
# Each discard, and what it keeps, as indexes into a sorted hand. Of equally good discards,
# rank_discards puts first the one that comes first here.
_INDEXES = range(STANDARD.dealt)
_DISCARDS = np.array(list(combinations(_INDEXES, STANDARD.discarded)))
_KEEPS = np.array([[index for index in _INDEXES if index not in each] for each in _DISCARDS])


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
        hands: An ``(n, 6)`` integer array of :attr:`cribbage.Card.index`, each row in any order.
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
