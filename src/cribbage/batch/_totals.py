"""Score millions of hands at once: rows of five cards, or bit masks of any size."""

from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cribbage.batch._arguments import as_rows, checked_columns
from cribbage.batch._arrays import (
    KIND_OF_CARD,
    KINDS,
    Array,
    hands_by_kind,
    lowest_card,
    rank_index,
    suit_index,
)
from cribbage.cards import DECK, Rank, Suit
from cribbage.scoring import rank_points, rank_sets, suit_points

_CARDS = 5
_ROWS = 1 << 14  # at a time: this fits the processor's cache, and bounds the memory used

# A hand's suit key is the sum of its cards' keys, and says all that flush and nobs depend on. Its
# lowest four bits say which jacks are held. Above those, a base-6 digit for each suit says how many
# cards of that suit are.
_JACK_SETS, _BASE = 1 << len(Suit), 6
_SUIT_KEYS = np.array(
    [
        _JACK_SETS * _BASE**card.suit + (1 << card.suit if card.rank is Rank.JACK else 0)
        for card in DECK
    ],
    np.int32,
)


def hand_points(cards: ArrayLike) -> NDArray[np.int64]:
    """Return the total of each hand of the standard game.

    Our numbers go **rank by rank**: 0 to 3 are the aces. If yours go suit by suit, as OpenSpiel's
    do, with 0 to 12 for the ace to king of one suit, convert them first. Otherwise most totals
    will be wrong, since no number shows its order. See :ref:`other numberings <card-numbers>`.

    >>> import numpy as np
    >>> from cribbage import batch
    >>> by_suit = np.array([[30, 17, 43, 10, 4]])  # 5H 5D 5S JC with 5C
    >>> batch.hand_points(by_suit % 13 * 4 + by_suit // 13).tolist()
    [29]
    >>> batch.hand_points([[Card(name).index for name in "5H 5D 5S JC 5C".split()]]).tolist()
    [29]

    Args:
        cards: An ``(n, 5)`` integer array of :attr:`cribbage.Card.index`, the starter last.

    Raises:
        HandError: The shape is wrong, or a row has an index outside 0 to 51 or a card twice.
            The message names the first bad row, counting from 0.
    """
    return _points(cards, crib=False)


def crib_points(cards: ArrayLike) -> NDArray[np.int64]:
    """Return the total of each crib, as :func:`hand_points` does for hands.

    The cards are numbered :ref:`rank by rank <card-numbers>`.

    >>> from cribbage import batch
    >>> batch.crib_points([[Card(name).index for name in "2H 4H 6H 8H KS".split()]]).tolist()
    [0]

    Raises:
        HandError: As for :func:`hand_points`.
    """
    return _points(cards, crib=True)


def _points(cards: ArrayLike, *, crib: bool) -> NDArray[np.int64]:
    """Return the score of each row of five ``cards``, as a hand or as a ``crib``."""
    rows = as_rows(cards, _CARDS)
    points = np.empty(len(rows), np.int64)
    for start in range(0, len(rows), _ROWS):
        columns = checked_columns(rows[start : start + _ROWS], start)
        by_rank = rank_table().take(flat_indexes(rank_index(columns), len(Rank)))
        by_suit = suit_table(crib).take(flat_indexes(KIND_OF_CARD.take(columns), KINDS))
        points[start : start + _ROWS] = by_rank + by_suit
    return points


def flat_indexes(digits: NDArray[np.integer], base: int) -> NDArray[np.int32]:
    """Return indexes into a flattened table whose axes are all ``base`` long.

    ``digits`` has a row for each axis, with the indexes along that axis.
    """
    indexes: NDArray[np.int32] = digits[0].astype(np.int32)
    for digit in digits[1:]:
        indexes *= base
        indexes += digit
    return indexes


@cache
def rank_table() -> NDArray[np.uint8]:
    """Return the points for fifteens, pairs and runs, with an axis for each card's rank."""
    in_order = np.zeros((len(Rank),) * _CARDS, np.uint8)
    for ranks in rank_sets(_CARDS):
        in_order[tuple(rank - 1 for rank in ranks)] = rank_points(ranks)
    # Only sorted ranks were scored, so give every other order the points of its sorted form.
    any_order = np.indices(in_order.shape, np.uint8).reshape(_CARDS, -1)
    return in_order.take(flat_indexes(np.sort(any_order, axis=0), len(Rank))).reshape(
        in_order.shape
    )


@cache
def suit_table(crib: bool) -> NDArray[np.uint8]:
    """Return the points for flush and nobs, with an axis for each card's kind, the starter last."""
    table = np.zeros((KINDS,) * _CARDS, np.uint8)
    for kinds, hand in hands_by_kind(product(range(KINDS), repeat=_CARDS - 1)):
        by_starters_suit = suit_points(hand, crib)
        table[kinds] = by_starters_suit + by_starters_suit  # a jack starter is like any other
    return table


def show_points(bits: Array, size: int, starter: Array, *, crib: bool) -> Array:
    """Return the score of each hand with its ``starter``. ``bits`` has ``size`` cards for each."""
    rank_keys = rank_index(starter).astype(np.intp)
    suit_keys = np.zeros(len(bits), np.int32)
    for _ in range(size):
        card = lowest_card(bits)
        rank_keys = rank_keys * len(Rank) + rank_index(card)
        suit_keys += _SUIT_KEYS.take(card)
        bits = bits & (bits - 1)  # drop that card
    by_suit = _by_suit_key(size, crib).take(suit_keys * len(Suit) + suit_index(starter))
    points: Array = _by_rank_key(rank_keys, size + 1) + by_suit
    return points


def _by_rank_key(keys: Array, size: int) -> Array:
    """Return the points for fifteens, pairs and runs. A key is ``size`` ranks in base 13.

    Each is worked out when it first comes up, since six cards have over 18,000 sets of ranks.
    """
    known = _rank_cache(size)
    points: Array = known.take(keys)
    if points.min() < 0:
        new = np.unique(keys[points < 0])
        ranks = np.transpose(np.unravel_index(new, known.shape)) + 1
        known.put(new, [rank_points(each) for each in ranks.tolist()])
        points = known.take(keys)
    return points


@cache
def _rank_cache(size: int) -> Array:
    """Return an array with an axis for each card's rank. It holds -1 until it is filled in."""
    return np.full((len(Rank),) * size, -1, np.int8)


@cache
def _by_suit_key(size: int, crib: bool) -> Array:
    """Return the points for flush and nobs, flattened, by suit key and then the starter's suit."""
    table = np.zeros((_JACK_SETS * _BASE ** len(Suit), len(Suit)), np.int8)
    for _, cards in hands_by_kind(combinations_with_replacement(range(KINDS), size)):
        table[sum([_SUIT_KEYS[card.index] for card in cards])] = suit_points(cards, crib)
    return table.ravel()
