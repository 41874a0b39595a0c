"""Arrays of cards. A card is its index, and a set of cards is a 52-bit mask."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cribbage.cards import DECK, Hand, Rank, Suit, card_index, hand_of

Array: TypeAlias = NDArray[Any]

# For flush and nobs there are only eight kinds of card. Kinds 0 to 3 are the cards of each suit
# other than its jack, and kinds 4 to 7 are the jacks.
KINDS = 2 * len(Suit)
KIND_OF_CARD = np.array(
    [card.suit + (len(Suit) if card.rank is Rank.JACK else 0) for card in DECK], np.uint8
)


def rank_index(cards: Array) -> Array:
    """Return each card's rank less one, from 0 for an ace to 12 for a king."""
    return cards >> 2


def suit_index(cards: Array) -> Array:
    """Return each card's suit, from 0 to 3."""
    return cards & 3


def lowest_card(bits: Array) -> Array:
    """Return the lowest card in each bit mask."""
    lowest_bit = bits & -bits
    # That is a power of two, so read the power from a float's exponent.
    index: Array = (lowest_bit.astype(np.float64).view(np.int64) >> 52) - 1023
    return index


def unpacked(bits: Array) -> Array:
    """Return a row of 52 flags for each bit mask."""
    as_bytes = bits.astype("<i8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(as_bytes, axis=1, count=len(DECK), bitorder="little").view(np.bool_)


def hands_by_kind(rows: Iterable[tuple[int, ...]]) -> Iterator[tuple[tuple[int, ...], Hand]]:
    """Yield each row of kinds with a real hand of those kinds. Rows that repeat a jack are skipped.

    The cards that are not jacks are given different low ranks.
    """
    for kinds in rows:
        cards = [
            DECK[card_index(Rank.JACK if kind >= len(Suit) else low_rank, kind % len(Suit))]
            for low_rank, kind in enumerate(kinds, 1)
        ]
        if len(set(cards)) == len(cards):
            yield kinds, hand_of(cards)
