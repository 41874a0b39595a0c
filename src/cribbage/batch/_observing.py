"""What a seat may see, as numbers from 0 to 1. The manual gives the layout."""

import numpy as np

from cribbage.batch._arrays import LAID_BITS, Arrays, cards_of
from cribbage.batch._lookups import Array
from cribbage.cards import DECK, MAX_COUNT, Rank
from cribbage.rules import Rules

_CARDS, _RECENT = len(DECK), 7
HAND, THROWN, STARTER, OUR_LAID, THEIR_LAID, COUNT = range(0, 6 * _CARDS, _CARDS)
NUMBERS = COUNT + _RECENT * len(Rank)
SIZE = NUMBERS + 6


def unpacked(bits: Array) -> Array:
    """Turn each set of cards into a row of 52 flags."""
    as_bytes = bits.astype("<i8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(as_bytes, axis=1, count=_CARDS, bitorder="little").view(np.bool_)


def observation(games: Arrays, rules: Rules, seat: Array) -> Array:
    """Each part is copied from a list of what is allowed, as in a view."""
    ours, rows = cards_of(games, seat), np.arange(len(seat))
    cut = games.throws == 2 * rules.discarded
    seen = np.zeros((len(seat), SIZE), np.float32)
    seen[:, HAND:THROWN] = unpacked(games.held & ours)
    seen[:, THROWN:STARTER] = unpacked(games.thrown & ours)
    seen[rows, STARTER + games.starter.astype(np.int64)] = cut
    places = range(2 * rules.kept)
    laid = [(games.laid >> LAID_BITS * back & (1 << LAID_BITS) - 1) - 1 for back in places]
    so_far = sum([cards >= 0 for cards in laid], np.zeros(len(seat), np.int64))
    theirs = np.zeros(len(seat))
    for back, all_cards in enumerate(laid):
        which = np.flatnonzero(all_cards >= 0)
        cards = all_cards[which]
        by_them = ~ours[which] >> cards & 1
        theirs[which] += by_them
        seen[which, OUR_LAID + by_them * _CARDS + cards] = (so_far[which] - back) / len(places)
        if back < _RECENT:
            seen[which, COUNT + back * len(Rank) + (cards >> 2)] = games.in_count[which] > back
    seen[:, NUMBERS:] = np.column_stack(
        [
            games.total / MAX_COUNT,
            ~cut,
            games.dealer == seat,
            games.scores[seat, rows] / rules.target,
            games.scores[1 - seat, rows] / rules.target,
            1 - theirs / rules.kept,
        ]
    )
    return seen
