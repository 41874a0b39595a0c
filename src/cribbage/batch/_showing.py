"""The show in arrays of games, where a hand is a bit mask of three, four or five cards.

``_points.py`` scores rows of five cards, which is quicker but suits only the standard game.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from cribbage.batch._cards import KINDS, Array, hands_by_kind, lowest_card, rank_index, suit_index
from cribbage.cards import DECK, Rank, Suit
from cribbage.scoring import rank_points, suit_points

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
