"""Random cards for each game. They come from its 64-bit key alone, so no game affects another."""

import numpy as np

from cribbage.batch._cards import Array
from cribbage.cards import DECK

# The constants of SplitMix64 (Steele, Lea and Flood, 2014; Stafford's mix 13).
_GOLDEN, _FIRST, _SECOND = map(
    np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
)


def first_keys(n: int, seed: int) -> Array:
    """Return a key for each of ``n`` games, from a seed of 64 bits."""
    return _mixed(np.arange(n, dtype=np.uint64) * _GOLDEN + np.uint64(seed))


def next_keys(keys: Array) -> Array:
    """Return the key of the new game that replaces each of these when it is restarted."""
    return _mixed(keys + _GOLDEN)  # no shuffle uses this, since deals are numbered from 1


def first_dealers(keys: Array) -> Array:
    """Return the seat that deals first in each game."""
    return (keys >> np.uint64(63)).astype(np.int8)


def shuffled(keys: Array, deals: Array, wanted: int) -> Array:
    """Return the top ``wanted`` cards of a shuffled pack, with a column for each game.

    The shuffle depends only on the game's entry in ``keys``, and its deal's number in ``deals``.
    """
    n, games = len(keys), np.arange(len(keys))
    counters = keys + deals.astype(np.uint64) * np.uint64(len(DECK)) * _GOLDEN
    pack = np.arange(len(DECK), dtype=np.int8)[:, None].repeat(n, axis=1)
    cards = pack.ravel()  # a flat view of the same memory
    top = np.empty((wanted, n), np.int8)
    for place in range(wanted):  # the first steps of a Fisher-Yates shuffle
        draws = (_mixed(counters) >> np.uint64(16)).view(np.int64)  # 48 random bits
        # A row from this place to the bottom of the pack, as an index into the flat view.
        picked = ((draws * (len(DECK) - place) >> 48) + place) * n + games
        top[place] = cards.take(picked)
        cards[picked] = pack[place].copy()
        counters += _GOLDEN
    return top


def _mixed(numbers: Array) -> Array:
    """Return SplitMix64's hash of each number, which serves as 64 random bits."""
    numbers = (numbers ^ numbers >> np.uint64(30)) * _FIRST
    numbers = (numbers ^ numbers >> np.uint64(27)) * _SECOND
    mixed: Array = numbers ^ numbers >> np.uint64(31)
    return mixed
