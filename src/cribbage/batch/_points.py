"""Score millions of hands at once."""

from functools import cache
from itertools import combinations, product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cribbage.batch._lookups import KINDS, hands_by_kind
from cribbage.cards import DECK, Rank, refuse_repeats
from cribbage.errors import HandError
from cribbage.scoring import rank_points, rank_sets, suit_points

_CARDS = 5
_ROWS = 1 << 14  # at a time: this fits the processor's cache, and bounds the memory used

_KIND = np.array([card.suit + 4 * (card.rank is Rank.JACK) for card in DECK], np.uint8)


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
    rows = _as_rows(cards)
    points = np.empty(len(rows), np.int64)
    for start in range(0, len(rows), _ROWS):
        columns = _checked_columns(rows[start : start + _ROWS], start)
        by_rank = _rank_table().take(_places(columns >> 2, len(Rank)))
        by_suit = _suit_table(crib).take(_places(_KIND.take(columns), KINDS))
        points[start : start + _ROWS] = by_rank + by_suit
    return points


def as_indexes(cards: ArrayLike, if_ragged: str) -> NDArray[np.integer]:
    if np.ma.is_masked(cards):  # type: ignore[no-untyped-call, unused-ignore]
        raise HandError("some of the cards are masked")
    try:
        indexes = np.asarray(cards)
    except ValueError:
        raise HandError(if_ragged) from None
    if indexes.size and indexes.dtype.kind not in "iu":
        raise TypeError(f"cards must be integers, not {indexes.dtype}")
    return indexes


def _as_rows(cards: ArrayLike) -> NDArray[np.integer]:
    rows = as_indexes(cards, f"every row must have {_CARDS} cards")
    if rows.ndim != 2 or rows.shape[1] != _CARDS:
        raise HandError(f"cards must have the shape (n, {_CARDS}), not {rows.shape}")
    return rows


def _checked_columns(rows: NDArray[np.integer], start: int) -> NDArray[np.uint8]:
    columns = rows.T.astype(np.uint8, order="C")
    repeats = any((one == other).any() for one, other in combinations(columns, 2))
    if repeats or rows.min() < 0 or rows.max() >= len(DECK):
        for number, row in enumerate(rows.tolist(), start):
            try:
                _check_row(row)
            except HandError as error:
                raise HandError(f"row {number}: {error}") from None
    return columns


def _check_row(row: list[int]) -> None:
    for index in row:
        if not 0 <= index < len(DECK):
            raise HandError(f"{index} is not a card's index, from 0 to 51")
    refuse_repeats(DECK[index] for index in row)


def _places(digits: NDArray[np.integer], base: int) -> NDArray[np.int32]:
    places: NDArray[np.int32] = digits[0].astype(np.int32)
    for digit in digits[1:]:
        places *= base
        places += digit
    return places


@cache
def _rank_table() -> NDArray[np.uint8]:
    in_order = np.zeros((len(Rank),) * _CARDS, np.uint8)
    for ranks in rank_sets(_CARDS):
        in_order[tuple(rank - 1 for rank in ranks)] = rank_points(ranks)
    any_order = np.indices(in_order.shape, np.uint8).reshape(_CARDS, -1)
    return in_order.take(_places(np.sort(any_order, axis=0), len(Rank)))


@cache
def _suit_table(crib: bool) -> NDArray[np.uint8]:
    table = np.zeros((KINDS,) * _CARDS, np.uint8)
    for kinds, hand in hands_by_kind(product(range(KINDS), repeat=_CARDS - 1)):
        table[kinds] = suit_points(hand, crib) * 2  # a jack starter is like any other
    return table.ravel()
