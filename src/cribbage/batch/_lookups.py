"""The rules as arrays to look things up in. Each is filled by calling the readable rule."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cribbage.cards import DECK, MAX_COUNT, Hand, Rank, Suit, card_index, cards_that_fit, hand_of
from cribbage.scoring import (
    heels,
    peg_count,
    peg_go,
    peg_pairs,
    peg_run,
    rank_points,
    score_of,
    suit_points,
)

Array: TypeAlias = NDArray[Any]

LONGEST_RUN = 7  # ace to seven makes 28, and an eighth card would pass 31


class PlayTables(NamedTuple):
    pips: Array  # by card
    fitting: Array  # by count: the bits of the cards that fit
    for_count: Array  # by count: the points for making it
    for_go: Array  # by count: the points for ending on it
    for_alike: Array  # by how many cards of one rank came last
    for_run: Array  # by the bits of some ranks: the points for laying them together
    for_heels: Array  # by starter


@cache
def play_tables() -> PlayTables:
    counts, in_order = range(MAX_COUNT + 1), DECK[:: len(Suit)]
    for_run = np.zeros(1 << len(Rank), np.int8)
    for low in range(len(Rank)):
        for high in range(low + 1, len(Rank) + 1):
            for_run[(1 << high) - (1 << low)] = score_of(peg_run(in_order[low:high])).total
    return PlayTables(
        np.array([card.pips for card in DECK], np.int8),
        np.array([cards_that_fit(total) for total in counts], np.int64),
        np.array([score_of(peg_count((), total)).total for total in counts], np.int8),
        np.array([peg_go((), total, last_card=False).total for total in counts], np.int8),
        np.array(
            [score_of(peg_pairs(DECK[:alike])).total for alike in range(len(Suit) + 1)], np.int8
        ),
        for_run,
        np.array([heels(card).total for card in DECK], np.int8),
    )


def lowest_card(bits: Array) -> Array:
    """Return the index of each set's lowest card. A float's exponent is its top bit's place."""
    index: Array = ((bits & -bits).astype(np.float64).view(np.int64) >> 52) - 1023
    return index


# Summed over a hand, these tell its suits and jacks.
_SUIT_KEYS = np.array(
    [16 * 6**card.suit + ((card.rank is Rank.JACK) << card.suit) for card in DECK], np.int32
)


def show_points(bits: Array, size: int, starter: Array, *, crib: bool) -> Array:
    """Count hands of so many cards, each given as bits."""
    places, suit_keys = (starter >> 2).astype(np.intp), np.zeros(len(bits), np.int32)
    for _ in range(size):
        card = lowest_card(bits)
        places = places * len(Rank) + (card >> 2)
        suit_keys += _SUIT_KEYS.take(card)
        bits = bits & (bits - 1)
    by_suit = _suit_table(size, crib).take(suit_keys * 4 + (starter & 3))
    points: Array = _by_rank(places, size + 1) + by_suit
    return points


def _by_rank(places: Array, size: int) -> Array:
    """Fill in only the places that come up, since six cards have over 18,000 sets of ranks."""
    table = _rank_table(size)
    points: Array = table.take(places)
    if points.min() < 0:
        new = np.unique(places[points < 0])
        ranks = np.transpose(np.unravel_index(new, table.shape)) + 1
        table.put(new, [rank_points(each) for each in ranks.tolist()])
        points = table.take(places)
    return points


@cache
def _rank_table(size: int) -> Array:
    """Return a table with an axis for each card's rank. It holds -1 until it is filled in."""
    return np.full((len(Rank),) * size, -1, np.int8)


@cache
def _suit_table(size: int, crib: bool) -> Array:
    table = np.zeros((16 * 6 ** len(Suit), len(Suit)), np.int8)
    for _, cards in hands_by_kind(combinations_with_replacement(range(KINDS), size)):
        table[sum([_SUIT_KEYS[card.index] for card in cards])] = suit_points(cards, crib)
    return table.ravel()


# Flush and nobs tell only eight kinds of card apart: each suit, jack or not.
KINDS = 8


def hands_by_kind(all_kinds: Iterable[tuple[int, ...]]) -> Iterator[tuple[tuple[int, ...], Hand]]:
    """Yield a real hand for each row of kinds that one pack can make."""
    for kinds in all_kinds:
        cards = [
            DECK[card_index(Rank.JACK if kind >= len(Suit) else place, kind % len(Suit))]
            for place, kind in enumerate(kinds, 1)
        ]
        if len(set(cards)) == len(cards):
            yield kinds, hand_of(cards)
