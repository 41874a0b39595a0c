"""Score millions of hands at once."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cribbage.batch._cards import KIND_OF_CARD, KINDS, hands_by_kind, rank_index
from cribbage.batch._checking import as_rows, checked_columns
from cribbage.cards import Rank
from cribbage.scoring import rank_points, rank_sets, suit_points

_CARDS = 5
_ROWS = 1 << 14  # at a time: this fits the processor's cache, and bounds the memory used


def hand_points(cards: ArrayLike) -> NDArray[np.int64]:
    """Return the total of each hand of the standard game.

    >>> from cribbage import batch
    >>> row = [Card(name).index for name in "5H 5D 5S JC 5C".split()]
    >>> batch.hand_points([row, [0, 1, 2, 3, 51]]).tolist()
    [29, 12]

    Args:
        cards: An ``(n, 5)`` integer array of :attr:`cribbage.Card.index`, the starter last.

    Raises:
        HandError: The shape is wrong, or a row has an index outside 0 to 51 or a card twice.
            The message names the first bad row, counting from 0.
    """
    return _points(cards, crib=False)


def crib_points(cards: ArrayLike) -> NDArray[np.int64]:
    """Return the total of each crib, as :func:`hand_points` does for hands.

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
